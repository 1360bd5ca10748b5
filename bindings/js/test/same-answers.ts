// Usage: same-answers.ts hash MAP...
//        same-answers.ts bake SETTINGS LEVEL.obj OUTPUT.taut
//
// Does through the package what tests/portable/hash.cpp and bake.cpp do, so that
// scripts/check-bindings can compare the answers.

import { readFileSync, writeFileSync } from 'node:fs';
import {
  bake,
  NavMap,
  Pathfinder,
  TautError,
  World,
  type Part,
  type Profile,
  type Vec3,
} from 'taut-navigation';
import { flatParts, meshOfObj } from './levels.js';

class Hash {
  value = 0xcbf29ce484222325n;
  readonly #bits = new DataView(new ArrayBuffer(8));

  add(number: number): void {
    this.#bits.setFloat64(0, number);
    const mixed = this.value ^ this.#bits.getBigUint64(0);
    this.value = BigInt.asUintN(64, ((mixed << 29n) | (mixed >> 35n)) * 0x100000001b3n);
  }

  addPoint({ x, y, z }: Vec3): void {
    for (const number of [x, y, z]) this.add(number);
  }
}

function addPaths(hash: Hash, map: NavMap, profile: Profile): void {
  const pathfinder = new Pathfinder(map, profile);
  const lastTerrain = profile.marks.terrains[profile.marks.terrains.length - 1];
  for (let seed = 0; seed < 600; seed += 2) {
    const costs = { [lastTerrain]: seed % 4 === 0 ? 1 : 0.25 + (seed % 7) };
    const path = pathfinder.find({
      from: profile.randomPoint(seed),
      to: profile.randomPoint(seed + 1),
      partial: true,
      costs,
    });
    hash.add(path.cost);
    for (const point of path.points) hash.addPoint(point);
  }
}

// The C++ program takes no notice of an order that is refused.
function tryTo(order: () => unknown): void {
  try {
    order();
  } catch (error) {
    if (!(error instanceof TautError)) throw error;
  }
}

function addCrowd(hash: Hash, map: NavMap): void {
  const world = new World(map);
  for (let seed = 0; seed < 60; ++seed) {
    const profile = map.profile(seed % map.profiles.length);
    const agent = world.addAgent({ position: profile.randomPoint(seed), profile: profile.id });
    tryTo(() => world.send(agent, profile.randomPoint(seed + 100)));
  }
  for (let step = 0; step < 600; ++step) {
    if (step % 100 === 50) {
      const pass = (['around', 'vault', 'push'] as const)[step % 3];
      world.addObstacle({ points: [map.profile().randomPoint(step)], radius: 0.5, pass });
      hash.add(world.obstacles().length - 1); // The new obstacle's slot.
      tryTo(() => world.setOpen(0, step % 200 === 50));
    }
    hash.add(world.step(1 / 30));
    const { count, positions } = world.readCrowd();
    for (const number of positions.subarray(0, 3 * count)) hash.add(number);
  }
}

const [command, ...words] = process.argv.slice(2);
if (command === 'bake') {
  const [settings, level, output] = words;
  const parts: Part[] = level === '-' ? flatParts : [{ mesh: meshOfObj(readFileSync(level, 'utf8')) }];
  writeFileSync(output, (await bake(parts, settings)).file);
} else {
  for (const name of words) {
    const map = await NavMap.load(readFileSync(name));
    const hash = new Hash();
    for (const profile of map.profiles) addPaths(hash, map, profile);
    addCrowd(hash, map);
    console.log(hash.value.toString(16).padStart(16, '0'));
  }
}
