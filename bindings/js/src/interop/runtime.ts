// The runtime's module, and the callbacks that it imports (wasm/callbacks.cpp).

import type { Painter, Requirement, Watcher } from '../callbacks.js';
import { inkCodes, painterLayout, readCrossing, readTacticsNode, type RuntimeFunctions } from './c-api.g.js';
import { readAgentId } from './ids.js';
import { loaderOf, type Module } from './module.js';
import { namesByCode, putText, readDouble, readVec3, textAt, vec3Size } from './values.js';

type Adapters = Record<
  'makeWatcher' | 'makeRequirement' | 'makePainter',
  (struct: number, context: number) => void
>;
export type Runtime = Module<RuntimeFunctions & Adapters>;

/** The game's objects, by the numbers that stand for them in the module. */
class Contexts<Item> {
  readonly #items = new Map<number, WeakRef<Item & object>>();
  readonly #forgetter = new FinalizationRegistry<number>((context) => this.#items.delete(context));
  readonly #contexts = new WeakMap<Item & object, number>();
  #last = 0;

  /** Whoever adds an item must keep it alive. It is held weakly here, since it may refer to its world. */
  add(item: Item & object): number {
    const known = this.#contexts.get(item);
    if (known !== undefined) return known;
    this.#items.set(++this.#last, new WeakRef(item));
    this.#contexts.set(item, this.#last);
    this.#forgetter.register(item, this.#last);
    return this.#last;
  }

  get(context: number): Item | undefined {
    return this.#items.get(context)?.deref();
  }
}

export const watchers = new Contexts<Watcher>();
export const requirements = new Contexts<Requirement>();

let runtime: Runtime;
let painter: Painter = {};
const inks = namesByCode(inkCodes);
const pointAt = (address: number, index = 0) => readVec3(runtime.heap, address + index * vec3Size);

// Makes an import of a function that calls the game. C takes the result as 0 or 1.
function guarded<Arguments extends number[]>(callback: (...numbers: Arguments) => unknown) {
  return (...numbers: Arguments) => (runtime.heap.callBack(() => callback(...numbers)) ? 1 : 0);
}

const callbacks = {
  mayEnter: guarded(
    (context, at) => watchers.get(context)?.mayEnter?.(readCrossing(runtime.heap, at)) ?? true,
  ),
  entered: guarded((context, at) => watchers.get(context)?.entered?.(readCrossing(runtime.heap, at))),
  left: guarded((context, at) => watchers.get(context)?.left?.(readCrossing(runtime.heap, at))),
  holds: guarded((context, agent, node) =>
    requirements.get(context)?.(readAgentId(runtime.heap, agent), {
      name: readTacticsNode(runtime.heap, node).name,
      attribute: (name) =>
        runtime.find(8, readDouble, (value) =>
          runtime.functions.taut_tactics_attribute(node, putText(runtime.heap, name), value),
        ),
    }),
  ),
  triangle: guarded((_, at, ink) =>
    painter.triangle?.(pointAt(at), pointAt(at, 1), pointAt(at, 2), inks[ink]),
  ),
  line: guarded((_, at, ink) => painter.line?.(pointAt(at), pointAt(at, 1), inks[ink])),
  disc: guarded((_, at, radius, ink) => painter.disc?.(pointAt(at), radius, inks[ink])),
  label: guarded((_, at, name, ink) => painter.label?.(pointAt(at), textAt(runtime.heap, name), inks[ink])),
};

const load = loaderOf<RuntimeFunctions & Adapters>(
  () => new URL('../runtime.wasm', import.meta.url),
  callbacks,
  ({ heap, functions }, code) => textAt(heap, functions.taut_describe(code)),
);

export async function loadRuntime(): Promise<Runtime> {
  return (runtime = await load());
}

/** Makes a call that draws, and gives it the address of a C painter that forwards to `target`. */
export function paintWith(target: Painter, call: (address: number) => number): void {
  const outer = painter;
  const address = runtime.heap.begin().scratch(painterLayout.sizeOf);
  runtime.functions.makePainter(address, 0);
  painter = target;
  try {
    runtime.check(call(address));
  } finally {
    painter = outer;
  }
}
