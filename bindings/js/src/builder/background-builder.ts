import { TautError } from '../errors.js';
import { nodeProcess } from '../interop/module.js';
import type { Built, ProgressListener } from './builder.js';
import type { Reply, Request } from './messages.js';
import type { Part } from './parts.js';
import { tomlOf, type Settings } from './settings.js';

interface Thread {
  post(request: Request): void;
  /** Says whether the thread should keep Node running. */
  setBusy(isBusy: boolean): void;
  stop(): void;
}

// A bundler would copy the worker's file as it is, if it saw this name in a `new URL`.
const workerName = './worker.js';

function startBrowserWorker(): Worker {
  try {
    // Bundlers know this exact form.
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  } catch {
    // A worker must be of the page's own origin, but may import a module from a CDN.
    const code = `import ${JSON.stringify(new URL(workerName, import.meta.url))};`;
    return new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), { type: 'module' });
  }
}

function startThread(hear: (reply: Reply) => void, fail: (error: Error) => void): Thread {
  if (nodeProcess) {
    const { Worker } = nodeProcess.getBuiltinModule('node:worker_threads');
    const worker = new Worker(new URL(workerName, import.meta.url), { execArgv: [] })
      .on('message', hear)
      .on('error', fail);
    return {
      post: (request) => {
        worker.postMessage(request);
      },
      setBusy: (isBusy) => {
        if (isBusy) worker.ref();
        else worker.unref();
      },
      stop: () => void worker.terminate(),
    };
  }
  const worker = startBrowserWorker();
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    hear(data);
  };
  worker.onerror = ({ message }) => {
    fail(new Error(message || "the builder's worker cannot be loaded"));
  };
  return {
    post: (request) => {
      worker.postMessage(request);
    },
    setBusy: () => undefined,
    stop: () => {
      worker.terminate();
    },
  };
}

interface Call {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
  onProgress?: ProgressListener;
}

/** A `Builder` in a worker of its own. Its calls run in the order that they were made, and a part is copied at once. */
export class BackgroundBuilder {
  readonly #thread = startThread(this.#hear.bind(this), this.#end.bind(this));
  readonly #calls: Call[] = [];
  #ending: Error | undefined;

  private constructor() {}

  static async create(settings: Settings | string = {}): Promise<BackgroundBuilder> {
    const request = { call: 'create', settings: tomlOf(settings) } as const;
    const builder = new BackgroundBuilder();
    try {
      await builder.#ask(request);
    } catch (error) {
      builder.dispose();
      throw error;
    }
    return builder;
  }

  put(id: number, part: Part): Promise<void> {
    return this.#ask({ call: 'put', id, part });
  }

  erase(id: number): Promise<boolean> {
    return this.#ask({ call: 'erase', id });
  }

  revert(): Promise<void> {
    return this.#ask({ call: 'revert' });
  }

  build(onProgress?: ProgressListener): Promise<Built> {
    return this.#ask({ call: 'build' }, onProgress);
  }

  buildChunk(size: number, x: number, y: number): Promise<Built> {
    return this.#ask({ call: 'buildChunk', size, x, y });
  }

  /** Stops the worker, even in the middle of a build. Calls that are waiting fail with `cancelled`. */
  dispose(): void {
    this.#end(new TautError('cancelled', 'the builder has been disposed of'));
  }

  #ask<Result>(request: Request, onProgress?: ProgressListener): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      this.#thread.post(request);
      this.#calls.push({ resolve: resolve as Call['resolve'], reject, onProgress });
      this.#thread.setBusy(true);
    });
  }

  #hear(reply: Reply): void {
    if ('fraction' in reply) {
      const running = this.#calls.at(0);
      try {
        running?.onProgress?.(reply.fraction, reply.stage);
      } catch (error) {
        // The worker cannot be interrupted, so the call keeps its place until its result comes.
        running?.reject(error as Error);
        if (running) running.onProgress = undefined;
      }
      return;
    }
    const call = this.#calls.shift();
    this.#thread.setBusy(this.#calls.length > 0);
    if ('result' in reply) call?.resolve(reply.result);
    else call?.reject(reply.code ? new TautError(reply.code, reply.failure.message) : reply.failure);
  }

  #end(reason: Error): void {
    this.#ending ??= reason;
    this.#thread.stop();
    for (const call of this.#calls.splice(0)) call.reject(reason);
  }
}
