// A module's memory, and the scratch space in which a call's arguments and results are laid out.

import { TautError } from '../errors.js';

export interface ModuleExports {
  memory: { readonly buffer: ArrayBuffer };
  malloc: (size: number) => number;
  free: (address: number) => void;
  _initialize: () => void;
}

// Larger arguments, such as meshes, each get a block of their own.
const scratchSize = 64 * 1024;

export class Heap {
  /** How many callbacks are running, in either module. */
  static callbackDepth = 0;

  // The memory moves when it grows, so take these afresh after any call or allocation.
  view!: DataView;
  bytes!: Uint8Array;
  doubles!: Float64Array;

  readonly #exports: ModuleExports;
  readonly #scratchEnd: number;
  readonly #blocks: number[] = [];
  #next: number;
  // The scratch before these belongs to calls that are waiting for a callback to return.
  #firstFree: number;
  #blocksInUse = 0;
  #failure: { error: unknown } | undefined;

  constructor(exports: ModuleExports) {
    this.#exports = exports;
    this.refresh();
    this.#next = this.#firstFree = this.allocate(scratchSize);
    this.#scratchEnd = this.#next + scratchSize;
  }

  refresh(): void {
    const { buffer } = this.#exports.memory;
    this.view = new DataView(buffer);
    this.bytes = new Uint8Array(buffer);
    this.doubles = new Float64Array(buffer);
  }

  /** Gives memory that lasts until `free`. */
  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.#exports.malloc(Math.max(size, 1)) : 0;
    if (address === 0) throw new TautError('outOfMemory', 'there is not enough memory');
    return address;
  }

  free(address: number): void {
    this.#exports.free(address);
  }

  /** Starts a call, and takes back the scratch of the last one. */
  begin(): this {
    this.#next = this.#firstFree;
    while (this.#blocks.length > this.#blocksInUse) this.free(this.#blocks.pop() ?? 0);
    return this;
  }

  /** Gives zeroed memory that lasts until the next `begin`. */
  scratch(size: number): number {
    const start = this.#next;
    const end = start + Math.ceil(size / 8) * 8;
    if (end > this.#scratchEnd) {
      const block = this.allocate(size);
      this.#blocks.push(block);
      this.bytes.fill(0, block, block + size);
      return block;
    }
    this.#next = end;
    for (let i = start / 8; i < end / 8; ++i) this.doubles[i] = 0;
    return start;
  }

  /** Copies an array's bytes to scratch. */
  copy({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.scratch(byteLength);
    this.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  /**
   * Runs the game's code from within a call. It may make calls of its own. No exception may pass
   * through the module, so the first is kept for `rethrow`.
   */
  callBack<Result>(callback: () => Result): Result | undefined {
    const outer = [this.#firstFree, this.#blocksInUse, this.#failure] as const;
    [this.#firstFree, this.#blocksInUse, this.#failure] = [this.#next, this.#blocks.length, undefined];
    let failure = outer[2];
    ++Heap.callbackDepth;
    try {
      return callback();
    } catch (error) {
      failure ??= { error };
      return undefined;
    } finally {
      --Heap.callbackDepth;
      this.begin();
      [this.#firstFree, this.#blocksInUse, this.#failure] = [outer[0], outer[1], failure];
    }
  }

  /** Throws whatever a callback threw during the call that has just returned. */
  rethrow(): void {
    const failure = this.#failure;
    if (failure === undefined) return;
    this.#failure = undefined;
    throw failure.error;
  }
}
