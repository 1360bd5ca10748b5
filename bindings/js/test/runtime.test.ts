// Tests that arguments, results, callbacks and errors cross between JavaScript and the runtime.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';
import { bake, NavMap, Pathfinder, World, type Crossing, type Query } from 'taut-navigation';
import { at, flatParts } from './levels.js';

const { file } = await bake(flatParts, { radius: 0.5, profiles: { man: {}, ogre: { radius: 1 } } });
const map = await NavMap.load(file);
const westwards = { from: at(28, 17), to: at(13, 17) };

function run(world: World, seconds: number): void {
  for (let step = 0; step < 30 * seconds; ++step) world.step(1 / 30);
}

test('a map lists its marks and profiles', () => {
  const { regions, terrains, gates, links, nodes } = map.marks;
  assert.deepEqual(
    [regions[1].name, terrains[regions[1].terrain], regions[0].children],
    ['marécage', 'mud', [1]],
  );
  assert.deepEqual(gates[0], { name: 'gate', startsOpen: false });
  assert.deepEqual(
    [links[0].kind, links[0].oneWay, links[0].cost, nodes[0].required],
    ['authored', true, 9, true],
  );
  assert.equal(map.profile('OGRE').info.radius, 1);
  assert.ok(map.regionContains('marécage', at(6, 6)));
  assert.equal(map.profile().terrainAt(at(6, 6)), regions[1].terrain);
  assert.equal(map.profile().heightAt(at(99, 99)), undefined);
  assert.ok(Math.abs(map.pointOnLink(0, 0.5).x - 15.5) < 1e-3);
});

test('a query heeds its keys, costs, bars and nodes', () => {
  const pathfinder = new Pathfinder(map);
  assert.equal(pathfinder.find(westwards).status, 'unreachable');
  assert.equal(pathfinder.find({ ...westwards, partial: true }).isPartial, true);
  assert.equal(Math.round(pathfinder.find({ ...westwards, keys: ['gate'] }).length), 15);
  const eastwards = { from: at(2, 8), to: at(20, 3) };
  const path = pathfinder.find(eastwards);
  assert.deepEqual(path.links, [{ link: 0, from: 1 }]);
  assert.deepEqual(map.profile().regionsAlong(path), [0, 1, 0]);
  assert.ok(pathfinder.distance({ ...eastwards, costs: { mud: Infinity } }).cost > path.cost + 1);
  assert.equal(pathfinder.canReach({ ...eastwards, barredLinks: ['authored'] }), 'unreachable');
  const byCamp = { ...eastwards, via: ['camp', 'camp'] };
  const whole = pathfinder.find(byCamp);
  let slice = pathfinder.begin(byCamp);
  while (slice.status === 'inProgress') {
    map.profile().randomPoint(1); // This takes the scratch that the query was in.
    slice = pathfinder.advance(1);
  }
  assert.deepEqual(slice.points, whole.points);
});

test('a pathfinder answers its other questions', () => {
  const pathfinder = new Pathfinder(map);
  const reach = { from: at(20, 10) };
  assert.equal(pathfinder.raycast(westwards.from, westwards.to)?.blocked, true);
  assert.equal(pathfinder.raycast(westwards.from, westwards.to, { keys: ['gate'] })?.blocked, false);
  assert.ok(Math.abs((pathfinder.move(westwards.from, westwards.to)?.x ?? 0) - 16.5) < 0.01);
  assert.ok(Math.abs((pathfinder.nearestWall(at(18, 17))?.distance ?? 0) - 1.5) < 0.01);
  assert.deepEqual(
    pathfinder.distances(reach, [at(2, 2), at(20, 14)])?.map(({ status }) => status),
    ['unreachable', 'found'],
  );
  assert.equal(pathfinder.nearest(reach, [at(14, 10), at(28, 17)])?.index, 1);
  assert.equal(pathfinder.nearest({ ...reach, within: 1 }, [at(28, 17)]), undefined);
  assert.ok((pathfinder.randomPoint(reach, 7)?.x ?? 0) > 15);
  assert.ok((pathfinder.pointAwayFrom({ ...reach, within: 5 }, at(20, 8))?.y ?? 0) > 12);
});

test('mistakes throw, and say what they are', async () => {
  const world = new World(map);
  const agent = world.addAgent({ position: at(2, 2) });
  world.remove(agent);
  assert.throws(() => world.stateOf(agent), { name: 'TautError', code: 'staleHandle' });
  assert.throws(() => world.addAgent({ position: at(99, 99) }), { code: 'offMesh' });
  assert.throws(() => world.setOpen('gait', true), /no gate named "gait"/);
  assert.throws(() => world.setOpen(-1, true), RangeError);
  assert.throws(() => world.step(NaN), { code: 'badNumber' });
  assert.throws(() => new Pathfinder(map).find({ from: at(2, 2) } as Query), TypeError);
  await assert.rejects(NavMap.load(file.subarray(0, 99)), { code: 'cutShort' });
  world.dispose();
  assert.throws(() => world.step(1), /disposed/);
});

test('what plain JavaScript gets wrong is refused, and never taken for something else', () => {
  const world = new World(map);
  const agent = world.addAgent({ position: at(2, 2) });
  const crate = world.addObstacle({ points: [at(5, 5)], radius: 1 });
  const pathfinder = new Pathfinder(world, 'ogre');
  const mistakes = [
    () => pathfinder.find({ ...westwards, cost: { mud: 2 } } as Query),
    () => pathfinder.find({ ...westwards, costs: new Map([['mud', 2]]) as never }),
    () => pathfinder.find({ from: [2, 2, 0] as never, to: at(3, 3) }),
    () => pathfinder.raycast(at(2, 2), at(3, 3), { key: [] } as never),
    () => world.addAgent({ position: at(2, 2), maxSpeed: 3 } as never),
    () => world.send(agent, at(3, 3), { stopDistance: 1 } as never),
    () => world.send([agent] as never, at(3, 3)),
    () => world.setOpen('gate', undefined as never),
    () => world.remove(crate as number),
    () => new World(map, { maxAgent: 5 } as never),
  ];
  for (const mistake of mistakes) assert.throws(mistake, TypeError, mistake.toString());
  assert.throws(() => world.events('arrive' as never), /arrived/);
  assert.ok((new Pathfinder(map, 'ogre').nearestWall(at(18, 17))?.distance ?? 9) < 1.01);
});

test('a crowd takes orders, raises events, and is saved', () => {
  const world = new World(map, { maxAgents: 8 });
  const leader = world.addAgent({ position: westwards.from, keys: ['gate'], speed: 5 });
  const ogre = world.addAgent({ position: at(28, 13), profile: 'ogre' });
  assert.equal(world.send(leader, westwards.to), 1);
  world.setKeys(ogre, ['gate']);
  world.follow(ogre, leader, 1);
  world.change('everyone', { acceleration: 20 });
  world.step(0.1);
  assert.deepEqual([world.pathOf(ogre).leader, world.pathOf(leader).nextLink], [leader, undefined]);
  const save = world.save();
  const arrivals = [];
  for (let step = 0; step < 100; ++step) {
    world.step(0.1);
    arrivals.push(...world.events('arrived').map(({ agent }) => agent));
  }
  assert.ok(arrivals.includes(leader));
  const crowd = world.readCrowd();
  assert.deepEqual([crowd.count, crowd.ids[1], crowd.radii[1], crowd.activityAt(0)], [2, ogre, 1, 'arrived']);
  assert.equal(crowd.positions[3], world.stateOf(ogre).position.x);
  assert.deepEqual(world.findAgents({ points: [westwards.to], radius: 0.6 }), [leader]);
  assert.deepEqual(world.nearestAgents(at(30, 17), 9), [ogre, leader]);
  world.restore(save);
  assert.deepEqual(world.save(), save);
});

test("a world's pathfinder sees its obstacles, and outlives its disposal", () => {
  const world = new World(map);
  world.setOpen('gate', true);
  const pathfinder = new Pathfinder(world);
  const plug = { points: [at(16, 13), at(16, 20)], radius: 0.3 };
  assert.equal(pathfinder.canReach(westwards, plug), 'unreachable');
  const obstacle = world.addObstacle({ ...plug, pass: 'vault', vaultCost: 4 });
  assert.deepEqual(
    [world.obstacleOf(obstacle).shape.points.length, world.obstacleOf(obstacle).pass],
    [2, 'vault'],
  );
  world.dispose();
  assert.equal(Math.round(pathfinder.find(westwards).cost), 19);
});

test('a watcher may call the world, and its exception comes out of the step', () => {
  const world = new World(map);
  const agent = world.addAgent({ position: at(1, 6) });
  const heard: Crossing[] = [];
  let isWelcome = false;
  world.watch(
    { region: 'marécage' },
    {
      mayEnter: () => isWelcome,
      entered(crossing) {
        heard.push(crossing);
        world.stop(crossing.agent);
        throw new Error('alarm');
      },
    },
  );
  world.send(agent, at(7, 6));
  run(world, 2);
  assert.equal(heard.length, 0);
  isWelcome = true;
  assert.throws(() => run(world, 2), /alarm/);
  assert.deepEqual([heard[0].agent, heard[0].region, world.stateOf(agent).activity], [agent, 1, 'idle']);
});

test("the game's own test steers a tactics tree", async () => {
  const settings = `requirements.tired.limit = { default = 3 }
    tactics = [{ name = "rest?", test = "tired", yes = "rest", no = "go" },
               { name = "rest", move = "wait" }, { name = "go", move = "follow" }]`;
  const world = new World(await NavMap.load((await bake(flatParts, settings)).file));
  world.provide('tired', (agent, node) => world.stateOf(agent).position.x > (node.attribute('limit') ?? 99));
  const agent = world.addAgent({ position: at(1, 2) });
  world.send(agent, at(12, 2));
  run(world, 5);
  assert.ok(Math.abs(world.stateOf(agent).position.x - 4) < 1.5);
});

test('a painter gets the ground and the names', () => {
  let area = 0;
  const names: string[] = [];
  map.profile().paint({
    triangle: (a, b, c, ink) =>
      (area += ink === 'ground' ? ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2 : 0),
    label: (_, name) => names.push(name),
  });
  assert.ok(Math.abs(area - map.profile().info.area) < 1e-6);
  assert.ok(names.includes('marécage'));
});

test('stepping and reading a crowd make no garbage', () => {
  const world = new World(map);
  for (let seed = 0; seed < 100; ++seed) world.addAgent({ position: map.profile().randomPoint(seed) });
  const youngBytes = () =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_used_size ?? NaN;
  const bytesOf = (frames: number) => {
    const before = youngBytes();
    for (let frame = 0; frame < frames; ++frame) {
      world.step(1 / 64);
      world.readCrowd();
    }
    return youngBytes() - before;
  };
  bytesOf(5000); // V8 boxes numbers until it has compiled the code.
  // A collection would make a figure too low, so the median is taken. Asking takes a few kB itself.
  const perFrame = Array.from({ length: 5 }, () => (bytesOf(500) - bytesOf(0)) / 500).sort(
    (a, b) => a - b,
  )[2];
  assert.ok(Math.abs(perFrame) < 8, `${perFrame} bytes a frame`);
});
