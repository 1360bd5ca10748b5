// Usage: npm run bench -- FOLDER [--no-bakes]
//
// Times the package beside recast-navigation, in this one process, on the levels that
// `taut-bench --export FOLDER` wrote. A lead is the peer's time over Taut's.

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { init } from 'recast-navigation';
import { Builder, NavMap, Pathfinder, World } from 'taut-navigation';
import { readCases, vec3, type Case } from './cases.js';
import { bakeWithRecast, LeanQuery, loadMesh, makeDetourCrowd } from './peer.js';

const rounded = (number: number) => Number(number.toPrecision(3));

function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

// The sides take turns, and each one's median counts. V8 has first had time to optimise them.
async function medians(rounds: number, sides: (() => number | Promise<number>)[]): Promise<number[]> {
  const warmUpMilliseconds = 1000;
  for (const side of sides) {
    for (const start = performance.now(); performance.now() - start < warmUpMilliseconds / sides.length;)
      await side();
  }
  const times = sides.map((): number[] => []);
  for (let round = 0; round < rounds; ++round) {
    for (const [i, side] of sides.entries()) times[i].push(await side());
  }
  return times.map((each) => each.sort((a, b) => a - b)[rounds >> 1]);
}

function needed(file: Buffer | undefined): Buffer {
  if (!file) throw new Error('a file of the level is missing');
  return file;
}

async function timeBakes(level: Case) {
  const file = level.file('.triangles');
  if (!file) return {};
  const positions = new Float32Array(new Uint8Array(file).buffer);
  const indices = new Uint32Array(positions.length / 3).map((_, i) => i);
  const [taut, recast] = await medians(3, [
    async () => {
      const builder = await Builder.create(level.agent);
      const time = millisecondsOf(() => {
        builder.put(0, { mesh: { positions, indices } });
        builder.build();
      });
      builder.dispose();
      return time;
    },
    () => millisecondsOf(() => bakeWithRecast(level, positions, indices)),
  ]);
  return { 'bake ms': rounded(taut), 'Recast ms': rounded(recast) };
}

async function timeQueries(level: Case, map: NavMap) {
  const pathfinder = new Pathfinder(map);
  const peer = new LeanQuery(loadMesh(needed(level.file('.query.bin'))), level.query_mesh.snap_box);
  const trips = level.queries
    .map(([from, to], i) => ({
      query: { from: vec3(from), to: vec3(to) },
      ends: level.query_mesh.queries[i],
    }))
    .filter(({ query, ends }) => pathfinder.find(query).status === 'found' && peer.find(...ends));
  const each = (find: (trip: (typeof trips)[number]) => unknown) => () =>
    (1000 * millisecondsOf(() => trips.forEach(find))) / trips.length;
  const limits = { maxPathPolys: LeanQuery.capacity, maxStraightPathPoints: 256 };
  const [taut, lean, plain] = await medians(9, [
    each(({ query }) => pathfinder.find(query)),
    each(({ ends }) => peer.find(...ends)),
    each(({ ends }) => peer.query.computePath(vec3(ends[0]), vec3(ends[1]), limits)),
  ]);
  return {
    'query µs': rounded(taut),
    'Detour µs': rounded(lean),
    'computePath µs': rounded(plain),
    lead: rounded(lean / taut),
    native: rounded(level.native.query_lead),
  };
}

async function timeCrowds(level: Case, map: NavMap) {
  const { size, steps, speed, acceleration } = level.crowd;
  const mesh = loadMesh(needed(level.file('.crowd.bin')));
  const perAgentStep = (step: () => unknown) =>
    (1000 *
      millisecondsOf(() => {
        for (let i = 0; i < steps; ++i) step();
      })) /
    (size * steps);
  const [taut, detour] = await medians(5, [
    () => {
      const world = new World(map);
      for (const [from, to] of level.queries.slice(0, size))
        world.send(world.addAgent({ position: vec3(from), speed, acceleration }), vec3(to));
      const time = perAgentStep(() => world.step(1 / 60));
      world.dispose();
      return time;
    },
    () => {
      const crowd = makeDetourCrowd(mesh, level);
      const time = perAgentStep(() => crowd.update(1 / 60));
      crowd.destroy();
      return time;
    },
  ]);
  return {
    'step µs': rounded(taut),
    'DetourCrowd µs': rounded(detour),
    'step lead': rounded(detour / taut),
    'native step': rounded(level.native.step_lead),
  };
}

await init();
const rows: Record<string, object> = {};
for (const level of readCases(resolve(process.env.INIT_CWD ?? '.', process.argv[2]))) {
  const map = await NavMap.load(needed(level.file('.taut')));
  const crowds = level.native.step_lead > 0 ? await timeCrowds(level, map) : {};
  rows[level.name] = {
    ...(await timeQueries(level, map)),
    ...crowds,
    ...(process.argv.includes('--no-bakes') ? {} : await timeBakes(level)),
  };
  map.dispose();
}
console.table(rows);

const gzippedKilobytes = (url: URL) => Math.round(gzipSync(readFileSync(url)).length / 1000);
const [ours, theirs] = [
  import.meta.resolve('taut-navigation'),
  import.meta.resolve('@recast-navigation/wasm'),
];
console.log('WebAssembly, gzipped, in kB:', {
  runtime: gzippedKilobytes(new URL('runtime.wasm', ours)),
  builder: gzippedKilobytes(new URL('builder.wasm', ours)),
  'recast-navigation': gzippedKilobytes(new URL('recast-navigation.wasm.wasm', theirs)),
});
