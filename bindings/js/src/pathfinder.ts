import * as c from './interop/c-api.g.js';
import { freeing, Handle, Resource } from './interop/handle.js';
import type { Runtime } from './interop/runtime.js';
import {
  checked,
  checkedUint32,
  itemsAt,
  needed,
  put,
  putItems,
  putVec3,
  readUint32,
  readVec3,
  vec3Size,
  writeVec3,
  type Reader,
  type Vec3,
  type Vec3Input,
} from './interop/values.js';
import type { NavMap } from './map.js';
import type { Filter, Marks, NameOrId } from './marks.js';
import { PathBuffer, putQuery, readDistanceOfPath, type Path, type Query } from './path.js';
import type { Profile } from './profile.js';
import type { Shape } from './shape.js';
import { World } from './world.js';

/** The ground within a walk of a point. */
export interface Reach extends Filter {
  from: Vec3Input;
  /** The most that the walk may cost. The default is no limit. */
  within?: number;
}

/**
 * Finds paths, and answers other questions about the ground. Those give undefined if their start
 * has no free ground, or if nothing is within reach.
 */
export class Pathfinder extends Resource {
  readonly #runtime: Runtime;
  readonly #marks: Marks;
  readonly #path: PathBuffer;

  /** One that is made for a world sees that world's obstacles and gates. */
  constructor(source: NavMap | World, profile: NameOrId | Profile = 0) {
    const { runtime, marks, handle } = source;
    const { functions } = runtime;
    const map = source instanceof World ? source.map : source;
    const ground = map.profile(profile).address;
    const address = runtime.get(4, readUint32, (result) =>
      source instanceof World
        ? functions.taut_world_pathfinder_new(handle.address, ground, result)
        : functions.taut_pathfinder_new(ground, result),
    );
    const path = new PathBuffer(runtime.heap, functions.taut_pathfinder_most_corners(address));
    super(new Handle(address, freeing(functions.taut_pathfinder_free, address, path), handle));
    this.#runtime = runtime;
    this.#marks = marks;
    this.#path = path;
  }

  /** Finds the cheapest path. */
  find(query: Query): Path {
    return this.#search(query, this.#runtime.functions.taut_pathfinder_find);
  }

  /** Starts a search that `advance` carries on, over several frames. Any other query drops it. */
  begin(query: Query): Path {
    return this.#search(query, this.#runtime.functions.taut_pathfinder_begin);
  }

  /** Does about this much of the search's work, or with no budget all that is left. Its status is `inProgress` until then. */
  advance(budget?: number): Path {
    if (this.#path.address === 0) throw new Error('no search has been begun');
    if (budget === 0) throw new RangeError('a budget must be at least 1');
    this.#runtime.check(
      this.#runtime.functions.taut_pathfinder_advance(
        this.handle.address,
        checkedUint32(budget ?? 0),
        this.#path.address,
      ),
    );
    return this.#path.read();
  }

  /** A path's length and cost, without its points. */
  distance(query: Query): c.Distance {
    return this.#runtime.get(c.pathLayout.sizeOf, readDistanceOfPath, (path) =>
      this.#runtime.functions.taut_pathfinder_distance(this.handle.address, this.#putQuery(query), path),
    );
  }

  /** Gives `found` if there is a path, or would be with one more obstacle in this pathfinder's world. */
  canReach(query: Query, obstacle?: Shape): c.Status {
    const { heap, functions } = this.#runtime;
    return this.#runtime.get(4, c.readStatus, (status) =>
      obstacle
        ? functions.taut_pathfinder_can_reach_with(
            this.handle.address,
            put(heap, c.shapeLayout.sizeOf, c.writeShape, obstacle),
            this.#putQuery(query),
            status,
          )
        : functions.taut_pathfinder_can_reach(this.handle.address, this.#putQuery(query), status),
    );
  }

  /** Opens or closes a gate for this pathfinder alone. For one of a world, use the world's `setOpen`. */
  setOpen(gate: NameOrId, isOpen: boolean): void {
    this.#runtime.check(
      this.#runtime.functions.taut_pathfinder_set_open(
        this.handle.address,
        this.#marks.idOf('gate', gate),
        Number(checked(isOpen, 'boolean')),
      ),
    );
  }

  /** Goes straight until a wall, a closed door or an obstacle is in the way. */
  raycast(from: Vec3Input, to: Vec3Input, filter: Filter = {}): c.Ray | undefined {
    return this.#along(from, to, filter, c.readRay, this.#runtime.functions.taut_pathfinder_raycast);
  }

  /** Like `raycast`, but slides along whatever is in the way. */
  move(from: Vec3Input, to: Vec3Input, filter: Filter = {}): Vec3 | undefined {
    return this.#along(from, to, filter, readVec3, this.#runtime.functions.taut_pathfinder_move);
  }

  nearestWall(point: Vec3Input, within = Infinity, filter: Filter = {}): c.Wall | undefined {
    const { heap, functions } = this.#runtime;
    return this.#runtime.find(c.wallLayout.sizeOf, c.readWall, (wall) =>
      functions.taut_pathfinder_nearest_wall(
        this.handle.address,
        putVec3(heap, point),
        within,
        this.#putFilter(filter),
        wall,
      ),
    );
  }

  /** The walk to each of many goals, in one search. */
  distances(reach: Reach, goals: readonly Vec3Input[]): c.Distance[] | undefined {
    const stride = c.distanceLayout.sizeOf;
    const read: Reader<c.Distance[]> = (heap, at) => itemsAt(heap, at, goals.length, stride, c.readDistance);
    return this.#toGoals(
      reach,
      goals,
      goals.length * stride,
      read,
      this.#runtime.functions.taut_pathfinder_distances,
    );
  }

  /** The goal that is the cheapest to walk to. */
  nearest(reach: Reach, goals: readonly Vec3Input[]): c.NearestGoal | undefined {
    return this.#toGoals(
      reach,
      goals,
      c.nearestGoalLayout.sizeOf,
      c.readNearestGoal,
      this.#runtime.functions.taut_pathfinder_nearest,
    );
  }

  randomPoint(reach: Reach, seed: number): Vec3 | undefined {
    return this.#runtime.find(vec3Size, readVec3, (point) =>
      this.#runtime.functions.taut_pathfinder_random_point(
        this.handle.address,
        this.#putReach(reach),
        BigInt(seed),
        point,
      ),
    );
  }

  /** A place to flee to. */
  pointAwayFrom(reach: Reach, threat: Vec3Input): Vec3 | undefined {
    const { heap, functions } = this.#runtime;
    return this.#runtime.find(vec3Size, readVec3, (point) =>
      functions.taut_pathfinder_point_away_from(
        this.handle.address,
        this.#putReach(reach),
        putVec3(heap, threat),
        point,
      ),
    );
  }

  #search(query: Query, call: (pathfinder: number, query: number, path: number) => number): Path {
    const { address } = this.handle;
    this.#runtime.heap.begin();
    const question = this.#putQuery(query);
    this.#runtime.check(call(address, question, this.#path.prepare(question)));
    return this.#path.read();
  }

  #along<Result>(
    from: Vec3Input,
    to: Vec3Input,
    filter: Filter,
    read: Reader<Result>,
    call: (...addresses: [number, number, number, number, number]) => number,
  ): Result | undefined {
    const { heap } = this.#runtime;
    return this.#runtime.find(c.rayLayout.sizeOf, read, (result) =>
      call(this.handle.address, putVec3(heap, from), putVec3(heap, to), this.#putFilter(filter), result),
    );
  }

  #toGoals<Result>(
    reach: Reach,
    goals: readonly Vec3Input[],
    size: number,
    read: Reader<Result>,
    call: (pathfinder: number, reach: number, goals: number, count: number, result: number) => number,
  ): Result | undefined {
    const { heap } = this.#runtime;
    return this.#runtime.find(size, read, (result) =>
      call(
        this.handle.address,
        this.#putReach(reach),
        putItems(heap, goals, vec3Size, writeVec3),
        goals.length,
        result,
      ),
    );
  }

  #putQuery(query: Query): number {
    return putQuery(this.#runtime.heap, this.#marks, query);
  }

  #putFilter(filter: Filter): number {
    return put(this.#runtime.heap, c.filterLayout.sizeOf, c.writeFilter, this.#marks.filterOf(filter));
  }

  #putReach(reach: Reach): number {
    const { from, within = Infinity, ...filter } = reach;
    return put(this.#runtime.heap, c.reachLayout.sizeOf, c.writeReach, {
      from: needed(from),
      within,
      filter: this.#marks.filterOf(filter),
    });
  }
}
