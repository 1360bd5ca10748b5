// A handle of the C API as one number. From its low bits up, that holds its kind, its slot and its generation.

import type { Heap } from './heap.js';
import { put, readUint32, writeUint32, type Reader, type Writer } from './values.js';

declare const brand: unique symbol;
/** A handle. It is 0 only where it names nothing, and once its agent is removed it is stale for good. */
export type AgentId = number & { readonly [brand]?: 'agent' };
export type ObstacleId = number & { readonly [brand]?: 'obstacle' };
export type WatchId = number & { readonly [brand]?: 'watch' };

export const idSize = 8;

const kindLimit = 4;
// A module's memory has no room for this many slots.
const slotLimit = 2 ** 22;

function codecOf(
  kind: number,
  what: string,
): [Reader<number>, Writer<number>, (heap: Heap, id: number) => number] {
  const read: Reader<number> = (heap, at) => {
    const bits = readUint32(heap, at) + readUint32(heap, at + 4) * slotLimit;
    return bits === 0 ? 0 : bits * kindLimit + kind;
  };
  const write: Writer<number> = (heap, at, id) => {
    if (id % kindLimit !== kind) throw new TypeError(`${String(id)} is not the handle of ${what}`);
    const bits = (id - kind) / kindLimit;
    writeUint32(heap, at, bits % slotLimit);
    writeUint32(heap, at + 4, Math.floor(bits / slotLimit));
  };
  return [read, write, (heap, id) => put(heap, idSize, write, id)];
}

export const [readAgentId, writeAgentId, putAgentId] = codecOf(1, 'an agent');
export const [readObstacleId, , putObstacleId] = codecOf(2, 'an obstacle');
export const [readWatchId, , putWatchId] = codecOf(3, 'a watch');
