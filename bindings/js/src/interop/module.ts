// Loads one of the two WebAssembly modules, and turns its error codes into exceptions.

import { TautError } from '../errors.js';
import { errorCodes } from './c-api.g.js';
import { Heap, type ModuleExports } from './heap.js';
import { namesByCode, type Reader } from './values.js';

const errorNames = namesByCode(errorCodes);

/** Node's own modules, or undefined in a browser. A bundler would try to follow an import of them. */
export const nodeProcess = typeof process === 'object' && 'getBuiltinModule' in process ? process : undefined;

// The C++ library links these, though Taut has no files and no environment, and reports no times here.
const notSupported = 52;
const systemCalls = {
  environ_sizes_get: () => notSupported,
  environ_get: () => notSupported,
  fd_close: () => notSupported,
  clock_time_get: () => 0,
  proc_exit: () => {
    throw new TautError('internal', 'the WebAssembly module has stopped');
  },
};

export class Module<Functions> {
  readonly heap: Heap;

  constructor(
    readonly functions: Functions & ModuleExports,
    private readonly describe: (module: Module<Functions>, code: number) => string,
  ) {
    this.heap = new Heap(functions);
  }

  check(code: number): void {
    this.heap.rethrow();
    if (code !== errorCodes.ok) throw new TautError(errorNames[code], this.describe(this, code));
  }

  /** Makes a call that writes one result, and reads that. */
  get<Result>(size: number, read: Reader<Result>, call: (result: number) => number): Result {
    const result = this.heap.begin().scratch(size);
    this.check(call(result));
    return read(this.heap, result);
  }

  /** The same, for a question to which the answer may be that there is none. */
  find<Result>(size: number, read: Reader<Result>, call: (result: number) => number): Result | undefined {
    const result = this.heap.begin().scratch(size);
    const code = call(result);
    if (code === errorCodes.notFound || code === errorCodes.offMesh || code === errorCodes.unreachable)
      return undefined;
    this.check(code);
    return read(this.heap, result);
  }
}

async function bytesAt(url: URL): Promise<BufferSource> {
  if (nodeProcess && url.protocol === 'file:')
    return nodeProcess.getBuiltinModule('node:fs').promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok)
    throw new Error(`${url.href} cannot be loaded: ${String(response.status)} ${response.statusText}`);
  return response.arrayBuffer();
}

/** Returns a function that loads the module the first time that it is called, or again if that failed. */
export function loaderOf<Functions>(
  url: () => URL,
  callbacks: Record<string, (...numbers: number[]) => unknown>,
  describe: (module: Module<Functions>, code: number) => string,
): () => Promise<Module<Functions>> {
  let loading: Promise<Module<Functions>> | undefined;
  const load = async () => {
    let module: Module<Functions> | undefined = undefined;
    const { instance } = await WebAssembly.instantiate(await bytesAt(url()), {
      taut: callbacks,
      env: { emscripten_notify_memory_growth: () => module?.heap.refresh() },
      wasi_snapshot_preview1: systemCalls,
    });
    const functions = instance.exports as unknown as Functions & ModuleExports;
    functions._initialize();
    return (module = new Module(functions, describe));
  };
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
