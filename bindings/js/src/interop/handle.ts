// Owns one object of the C API. C must free a pathfinder before its world, and that before its
// map. A game need not care, because each handle here keeps its parent until it is freed itself.

import { Heap } from './heap.js';

export class Handle {
  #users = 1;

  constructor(
    private readonly object: number,
    private readonly free: () => void,
    private readonly parent?: Handle,
  ) {
    if (parent) ++parent.#users;
  }

  get address(): number {
    if (this.#users === 0) throw new Error('the map, world or builder has been disposed of');
    return this.object;
  }

  release(): void {
    if (--this.#users > 0) return;
    this.free();
    this.parent?.release();
  }
}

/**
 * Makes a handle's `free`. A closure that was written in a constructor could hold on to `this`,
 * which would then never be collected.
 */
export function freeing(
  free: (address: number) => void,
  address: number,
  ...buffers: { free(): void }[]
): () => void {
  return () => {
    free(address);
    for (const buffer of buffers) buffer.free();
  };
}

const forgotten = new FinalizationRegistry<Handle>((handle) => {
  handle.release();
});

/**
 * Something that holds WebAssembly memory. The garbage collector frees that in the end, but does
 * not know how much it is, so call `dispose` when you have done.
 */
export abstract class Resource {
  #handle: Handle | undefined;

  /** @internal */
  protected constructor(handle: Handle) {
    this.#handle = handle;
    forgotten.register(this, handle, this);
  }

  /** @internal */
  get handle(): Handle {
    if (this.#handle === undefined) throw new Error(`this ${this.constructor.name} has been disposed of`);
    return this.#handle;
  }

  /** Any later call throws. A world or a pathfinder that was made from this one still works. */
  dispose(): void {
    forgotten.unregister(this);
    const handle = this.#handle;
    this.#handle = undefined;
    // A callback may dispose of the very world that is calling it.
    if (Heap.callbackDepth > 0) queueMicrotask(() => handle?.release());
    else handle?.release();
  }
}
