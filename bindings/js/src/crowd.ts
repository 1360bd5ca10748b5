import * as c from './interop/c-api.g.js';
import type { Heap } from './interop/heap.js';
import { readAgentId } from './interop/ids.js';
import { namesByCode, readUint32 } from './interop/values.js';

const layout = c.agentStateLayout;
const activities = namesByCode(c.activityCodes);

/**
 * Every agent's state, in typed arrays that each `World.readCrowd` fills again. The first `count`
 * entries are in use. A vector takes three numbers, so agent i is at `positions[3 * i]`, and
 * three.js reads it with `fromArray(positions, 3 * i)`.
 */
export class Crowd {
  count = 0;
  readonly ids: Float64Array;
  readonly positions: Float64Array;
  readonly velocities: Float64Array;
  /** Level, and of length 1. */
  readonly facings: Float64Array;
  readonly radii: Float64Array;
  readonly #activities: Uint8Array;

  /** @internal */
  constructor(capacity: number) {
    this.ids = new Float64Array(capacity);
    this.positions = new Float64Array(3 * capacity);
    this.velocities = new Float64Array(3 * capacity);
    this.facings = new Float64Array(3 * capacity);
    this.radii = new Float64Array(capacity);
    this.#activities = new Uint8Array(capacity);
  }

  activityAt(index: number): c.Activity {
    return activities[this.#activities[index]];
  }

  /** @internal */
  fill(heap: Heap, states: number, count: number): this {
    const { doubles } = heap;
    for (let i = 0, at = states; i < count; ++i, at += layout.sizeOf) {
      for (let axis = 0; axis < 3; ++axis) {
        this.positions[3 * i + axis] = doubles[((at + layout.position) >> 3) + axis];
        this.velocities[3 * i + axis] = doubles[((at + layout.velocity) >> 3) + axis];
        this.facings[3 * i + axis] = doubles[((at + layout.facing) >> 3) + axis];
      }
      this.radii[i] = doubles[(at + layout.radius) >> 3];
      this.ids[i] = readAgentId(heap, at + layout.id);
      this.#activities[i] = readUint32(heap, at + layout.activity);
    }
    this.count = count;
    return this;
  }
}
