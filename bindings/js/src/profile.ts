import type { Painter } from './callbacks.js';
import * as c from './interop/c-api.g.js';
import type { Handle } from './interop/handle.js';
import { paintWith, type Runtime } from './interop/runtime.js';
import {
  bitsOf,
  itemsAt,
  none,
  putItems,
  putVec3,
  readDouble,
  readUint32,
  readVec3,
  vec3Size,
  writeVec3,
  type Reader,
  type Vec3,
  type Vec3Input,
} from './interop/values.js';
import type { Marks } from './marks.js';
import { putPath, type Path } from './path.js';

/**
 * The level as baked for one size of agent. Its questions take no account of doors or obstacles,
 * and give undefined for a point that is too far from the ground.
 */
export class Profile {
  /** Its agent's size, its bounds and its counts. */
  readonly info: c.ProfileInfo;

  /** @internal */
  constructor(
    private readonly runtime: Runtime,
    private readonly map: Handle,
    readonly marks: Marks,
    readonly id: number,
  ) {
    this.info = runtime.get(c.profileInfoLayout.sizeOf, c.readProfileInfo, (info) =>
      runtime.functions.taut_profile_get_info(this.address, info),
    );
  }

  /** @internal */
  get address(): number {
    return this.runtime.functions.taut_map_profile(this.map.address, this.id);
  }

  heightAt(point: Vec3Input): number | undefined {
    return this.#at(point, readDouble, this.runtime.functions.taut_height_at);
  }

  /** Two points of one island can reach each other on foot. */
  islandAt(point: Vec3Input): number | undefined {
    return this.#at(point, readUint32, this.runtime.functions.taut_island_at);
  }

  regionAt(point: Vec3Input): number | undefined {
    return this.#at(point, readUint32, this.runtime.functions.taut_region_at);
  }

  terrainAt(point: Vec3Input): number | undefined {
    return this.#at(point, readUint32, this.runtime.functions.taut_terrain_at);
  }

  /** The nearest point of the ground, on any floor. */
  nearestPoint(point: Vec3Input, within = Infinity): Vec3 | undefined {
    return this.#at(point, readVec3, (profile, at, nearest) =>
      this.runtime.functions.taut_nearest_point(profile, at, within, nearest),
    );
  }

  /** The same whole number always gives the same point. */
  randomPoint(seed: number, island = none): Vec3 {
    return this.runtime.get(vec3Size, readVec3, (point) =>
      this.runtime.functions.taut_random_point(this.address, BigInt(seed), island, point),
    );
  }

  /** Adds points to a walk that has no links, so that it keeps to slopes and steps. */
  followGround(points: readonly Vec3Input[]): Vec3[] | undefined {
    const { heap, functions } = this.runtime;
    return this.#list(vec3Size, readVec3, (buffer, capacity, count) =>
      functions.taut_follow_ground(
        this.address,
        putItems(heap, points, vec3Size, writeVec3),
        points.length,
        buffer,
        capacity,
        count,
      ),
    );
  }

  /** How far a path leads up and down over the ground, leaving out its links. */
  lengthAlongGround(path: Path): number | undefined {
    const { heap, functions } = this.runtime;
    return this.runtime.find(8, readDouble, (length) =>
      functions.taut_length_along_ground(this.address, putPath(heap, path), length),
    );
  }

  /** The regions that a path goes through, in order. */
  regionsAlong(path: Path): number[] | undefined {
    const { heap, functions } = this.runtime;
    return this.#list(4, readUint32, (buffer, capacity, count) =>
      functions.taut_regions_along(this.address, putPath(heap, path), buffer, capacity, count),
    );
  }

  /** Draws the ground and its walls, with the layers that are named. */
  paint(painter: Painter, layers: c.Layers = ['marks']): void {
    paintWith(painter, (address) =>
      this.runtime.functions.taut_paint_level(this.address, address, bitsOf(c.layersCodes, layers)),
    );
  }

  #at<Result>(
    point: Vec3Input,
    read: Reader<Result>,
    call: (profile: number, point: number, result: number) => number,
  ): Result | undefined {
    return this.runtime.find(vec3Size, read, (result) =>
      call(this.address, putVec3(this.runtime.heap, point), result),
    );
  }

  // The first call learns how long the list is.
  #list<Item>(
    stride: number,
    read: Reader<Item>,
    call: (buffer: number, capacity: number, count: number) => number,
  ): Item[] | undefined {
    const { heap } = this.runtime;
    const count = this.runtime.find(4, readUint32, (result) => call(0, 0, result));
    if (count === undefined) return undefined;
    const buffer = heap.scratch(count * stride);
    this.runtime.check(call(buffer, count, heap.scratch(4)));
    return itemsAt(heap, buffer, count, stride, read);
  }
}
