// Tests the builder, on this thread and in a worker, and the reading of three.js scenes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BackgroundBuilder, bake, Builder, meshesOf, NavMap, Pathfinder, World } from 'taut-navigation';
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, Vector3 } from 'three';

function box(size: [number, number, number], centre: [number, number, number], name = ''): Mesh {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.set(...centre);
  mesh.name = name;
  return mesh;
}

const floor = { mesh: meshesOf(box([80, 1, 40], [0, -0.5, 0]))[0] };
const wall = { mesh: meshesOf(box([1, 3, 41], [0, 1.5, 0]))[0] };
const across = { from: new Vector3(-5, 0, 0), to: new Vector3(5, 0, 0) };

test('a scene is baked as it is seen', async () => {
  const pillars = new InstancedMesh(new BoxGeometry(2, 4, 2), new MeshBasicMaterial(), 2);
  pillars.setMatrixAt(0, new Matrix4().makeTranslation(-10, 2, 9));
  pillars.setMatrixAt(1, new Matrix4().makeTranslation(-10, 2, 0));
  const mirrored = new Group().add(pillars, box([80, 1, 40], [0, -0.5, 0]));
  mirrored.scale.x = -1;
  const hidden = box([1, 3, 41], [0, 1.5, 0]);
  hidden.visible = false;
  const scene = new Group().add(mirrored, hidden, box([1, 3, 41], [2, 1.5, 0], 'Curtain'));
  const fractions: number[] = [];
  const { file } = await bake(
    scene,
    { radius: 0.5, exclude: ['curt*'], leapCost: 2 },
    { onProgress: (fraction) => fractions.push(fraction) },
  );
  const path = new Pathfinder(await NavMap.load(file)).find({ from: across.from, to: new Vector3(15, 0, 0) });
  assert.equal(path.status, 'found');
  assert.ok(
    path.points.slice(1, -1).every(({ x, z }) => Math.abs(x - 10) < 2 && Math.abs(z) > 1) &&
      path.points.length > 2,
  );
  assert.ok(fractions.length > 2 && fractions.every((fraction, i) => i === 0 || fraction > fractions[i - 1]));
});

test('a wall is knocked down, and a world moves to the new map', async () => {
  const builder = await BackgroundBuilder.create({ radius: 0.5 });
  await Promise.all([builder.put(1, floor), builder.put(2, wall)]);
  const first = await builder.build();
  const old = new World(await NavMap.load(first.file));
  const agent = old.addAgent({ position: across.from });
  old.send(agent, across.to, { partial: true });
  assert.deepEqual([await builder.erase(2), await builder.erase(2)], [true, false]);
  const second = await builder.build();
  builder.dispose();
  assert.ok(second.tilesBuilt < first.tilesBuilt);
  assert.deepEqual(second.file, (await bake([floor], { radius: 0.5 })).file);
  const world = new World(await NavMap.load(second.file));
  world.takeOver(old);
  old.dispose();
  for (let step = 0; step < 100; ++step) world.step(0.1);
  assert.ok(world.stateOf(agent).position.x > 4);
});

test('chunks give the map that they were cut from', async () => {
  const [whole, streamed] = [await Builder.create(), await Builder.create()];
  whole.put(1, floor);
  for (let id = 0; id < 4; ++id)
    streamed.put(id, { chunk: whole.buildChunk(64, (id % 2) - 1, (id >> 1) - 1).file });
  assert.deepEqual(streamed.build().file, whole.build().file);
});

test('bad input is named, and the builder goes on', async () => {
  await assert.rejects(bake([floor], { radius: -1 }), { code: 'badInput', message: /radius/ });
  await assert.rejects(Builder.create({ radious: 1 } as object), /radious/);
  await assert.rejects(bake(new Group()), /nothing is walkable/);
  const builder = await BackgroundBuilder.create({ costs: { 'deep water': Infinity } });
  await assert.rejects(
    builder.put(7, { mesh: { positions: [0, 0, 0], indices: [0, 1, 2] } }),
    /part 7: triangle 0/,
  );
  await assert.rejects(builder.put(7, { mesh: { positions: [0, 0] } }), RangeError);
  await assert.rejects(builder.put(7, { ...floor, marks: {} }), /just one/);
  await assert.rejects(builder.put(7, { marks: { door: [] } as object }), /"door"/);
  await builder.put(7, floor);
  assert.ok((await builder.build()).file.length > 0);
});

test('a bake can be stopped', async () => {
  const stopper = new AbortController();
  await assert.rejects(bake([floor], {}, { signal: stopper.signal, onProgress: () => stopper.abort() }), {
    code: 'cancelled',
  });
  await assert.rejects(bake([floor], {}, { onProgress: () => assert.fail('enough') }), /enough/);
  const builder = await Builder.create();
  builder.put(1, floor);
  assert.throws(() => builder.build(() => assert.fail('enough')), /enough/);
  assert.deepEqual(builder.build().file, (await bake([floor])).file);
});
