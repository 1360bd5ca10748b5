// A query and its answer, and the buffers that a search writes to.

import * as c from './interop/c-api.g.js';
import type { Heap } from './interop/heap.js';
import {
  itemsAt,
  needed,
  put,
  readBool,
  readDouble,
  readUint32,
  readVec3,
  vec3Size,
  writeList,
  writeUint32,
  writeVec3,
  type Vec3,
  type Vec3Input,
} from './interop/values.js';
import type { Filter, Marks, NameOrId } from './marks.js';

export interface Query extends Filter {
  from: Vec3Input;
  to: Vec3Input;
  /** If the goal cannot be reached, go as near to it as can be. */
  partial?: boolean;
  /** The path may cost up to 1 + `slack` times the best. Among obstacles and props, even 0.01 is much quicker. */
  slack?: number;
  /** Named nodes to go through, in order. */
  via?: readonly NameOrId[];
  /** A search that would take more work than this gives `outOfWork`. */
  workLimit?: number;
}

export interface Path {
  /** To find no path is an answer, not an error, so check this. */
  status: c.Status;
  /** The start, each bend and the goal. */
  points: Vec3[];
  /** Each link runs from `points[from]` to the next point. */
  links: c.PathLink[];
  /** The distance walked, as seen from above. */
  length: number;
  /** The length weighted by terrain, with the costs of links and vaults. */
  cost: number;
  work: number;
  isPartial: boolean;
}

const layout = c.pathLayout;

export function putQuery(heap: Heap, marks: Marks, query: Query): number {
  needed(query.from);
  needed(query.to);
  const filtered = marks.filterOf(query);
  const input = query.via
    ? { ...filtered, via: query.via.map((node) => marks.idOf('node', node)) }
    : (filtered as c.QueryInput);
  return put(heap, c.queryLayout.sizeOf, c.writeQuery, input);
}

export function putPath(heap: Heap, { points, links }: Pick<Path, 'points' | 'links'>): number {
  const path = heap.scratch(layout.sizeOf);
  writeList(heap, path + layout.corners, points, vec3Size, writeVec3);
  writeList(heap, path + layout.links, links, c.pathLinkLayout.sizeOf, c.writePathLink);
  writeUint32(heap, path + layout.cornerCount, points.length);
  writeUint32(heap, path + layout.linkCount, links.length);
  return path;
}

export function readDistanceOfPath(heap: Heap, path: number): c.Distance {
  return {
    status: c.readStatus(heap, path + layout.status),
    length: readDouble(heap, path + layout.length),
    cost: readDouble(heap, path + layout.cost),
    work: readUint32(heap, path + layout.work),
  };
}

/** A C path with buffers that any answer fits in. */
export class PathBuffer {
  address = 0;
  #via = 0;
  #legs = 0;

  constructor(
    private readonly heap: Heap,
    private readonly mostCorners: number,
  ) {}

  /**
   * Makes room for the answer to a C query, and returns `address`. The query's `via` is moved here
   * too, since a search in slices needs it after the scratch has gone.
   */
  prepare(query: number): number {
    const { heap } = this;
    const viaCount = readUint32(heap, query + c.queryLayout.viaCount);
    if (viaCount >= this.#legs) this.#grow(viaCount + 1);
    if (viaCount > 0) {
      const via = readUint32(heap, query + c.queryLayout.via);
      heap.bytes.copyWithin(this.#via, via, via + 4 * viaCount);
      writeUint32(heap, query + c.queryLayout.via, this.#via);
    }
    return this.address;
  }

  #grow(legs: number): void {
    const { heap } = this;
    const capacity = legs * this.mostCorners;
    const linksAt = layout.sizeOf + capacity * vec3Size;
    const viaAt = linksAt + capacity * c.pathLinkLayout.sizeOf;
    const path = heap.allocate(viaAt + 4 * legs);
    this.free();
    writeUint32(heap, path + layout.corners, path + layout.sizeOf);
    writeUint32(heap, path + layout.links, path + linksAt);
    writeUint32(heap, path + layout.cornerCapacity, capacity);
    writeUint32(heap, path + layout.linkCapacity, capacity);
    [this.address, this.#via, this.#legs] = [path, path + viaAt, legs];
  }

  read(): Path {
    const { heap, address } = this;
    const field = (offset: number) => readUint32(heap, address + offset);
    const countAt = (offset: number) => Math.min(field(offset), field(layout.cornerCapacity));
    const { status, length, cost, work } = readDistanceOfPath(heap, address);
    return {
      status,
      points: itemsAt(heap, field(layout.corners), countAt(layout.cornerCount), vec3Size, readVec3),
      links: itemsAt(
        heap,
        field(layout.links),
        countAt(layout.linkCount),
        c.pathLinkLayout.sizeOf,
        c.readPathLink,
      ),
      length,
      cost,
      work,
      isPartial: readBool(heap, address + layout.isPartial),
    };
  }

  free(): void {
    this.heap.free(this.address);
  }
}
