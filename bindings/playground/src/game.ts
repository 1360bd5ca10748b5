// What happens on one map: its crowd, its crates, its doors and the clicked path. It draws nothing.

import {
  Pathfinder,
  TautError,
  World,
  type NavMap,
  type ObstacleId,
  type Path,
  type Profile,
  type Vec3,
} from 'taut-navigation';

export const maxAgents = 2000;
const stepSeconds = 1 / 60;
const speedInRadii = 10;
const leapSeconds = 0.55;

export interface Crate {
  id: ObstacleId;
  centre: Vec3;
  width: number;
}

export class Game {
  readonly profile: Profile;
  readonly world: World;
  readonly #pathfinder: Pathfinder;
  crates: Crate[] = [];
  ends: Vec3[] = [];
  /** A running mean. */
  stepMicroseconds = 0;
  #secondsOwed = 0;
  #seed = 0;

  /** A game on an earlier map of the same level carries over. */
  constructor(
    readonly map: NavMap,
    earlier?: Game,
  ) {
    this.profile = map.profile();
    this.world = new World(map, { maxAgents });
    this.#pathfinder = new Pathfinder(this.world);
    if (earlier) {
      this.world.takeOver(earlier.world);
      this.world.change('everyone', this.#body());
      this.crates = earlier.crates.filter(({ id }) => this.world.obstacles().includes(id));
      this.ends = earlier.ends.map((end) => this.nearestGround(end));
    }
    map.marks.links.forEach((_, link) => this.world.setLinkRules(link, { seconds: leapSeconds }));
  }

  get radius(): number {
    // A flat map may have been baked for a radius of 0.
    return this.profile.info.radius || Math.sqrt(this.profile.info.area) / 200;
  }

  nearestGround(point: Vec3): Vec3 {
    return this.profile.nearestPoint(point) ?? point;
  }

  advance(seconds: number): void {
    // After a long frame, the crowd falls behind. To catch up would make the next frame longer still.
    for (
      this.#secondsOwed = Math.min(this.#secondsOwed + seconds, 0.25);
      this.#secondsOwed > 0;
      this.#secondsOwed -= stepSeconds
    ) {
      const start = performance.now();
      this.world.step(stepSeconds);
      this.stepMicroseconds += (1000 * (performance.now() - start) - this.stepMicroseconds) / 100;
    }
  }

  /** A browser's clock is coarse, and its first run of any code is slow. So the time is that of some repeats. */
  findPath(from: Vec3, to: Vec3): { path: Path; microseconds: number } {
    const find = () => this.#pathfinder.find({ from, to, partial: true });
    const path = find();
    const start = performance.now();
    let repeats = 0;
    for (; performance.now() - start < 2 || repeats === 0; ++repeats) find();
    return { path, microseconds: (1000 * (performance.now() - start)) / repeats };
  }

  spawn(centre: Vec3, count: number): void {
    const { world, radius } = this;
    const wanted = Math.min(world.agentCount + count, maxAgents);
    for (let attempt = 0; attempt < 30 * count && world.agentCount < wanted; ++attempt) {
      const position = this.#pathfinder.randomPoint(
        { from: centre, within: 2 * radius * Math.sqrt(count + attempt / 4) },
        ++this.#seed,
      );
      if (position === undefined) return;
      if (world.findAgents({ points: [position], radius: 2.1 * radius }).length === 0)
        world.addAgent({ position, ...this.#body() });
    }
  }

  send(goal: Vec3): void {
    this.world.send('everyone', goal, { partial: true });
  }

  addCrate(centre: Vec3): void {
    const half = 2 * this.radius;
    const isYUp = this.profile.info.isYUp;
    const points = [
      [-half, -half],
      [half, -half],
      [half, half],
      [-half, half],
    ].map(([a, b]) => ({
      x: centre.x + a,
      y: centre.y + (isYUp ? 0 : b),
      z: centre.z + (isYUp ? b : 0),
    }));
    try {
      this.crates.push({ id: this.world.addObstacle({ points }), centre, width: 2 * half });
    } catch (error) {
      throw error instanceof TautError ? new Error(`The crate does not fit: ${error.message}`) : error;
    }
  }

  removeCrate(crate: Crate): void {
    this.world.removeObstacle(crate.id);
    this.crates = this.crates.filter((each) => each !== crate);
  }

  clear(): void {
    this.world.remove('everyone');
    for (const crate of this.crates) this.removeCrate(crate);
    this.ends = [];
  }

  dispose(): void {
    for (const resource of [this.#pathfinder, this.world, this.map]) resource.dispose();
  }

  #body() {
    return {
      radius: this.radius,
      speed: speedInRadii * this.radius,
      acceleration: 4 * speedInRadii * this.radius,
    };
  }
}
