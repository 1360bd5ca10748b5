// Runs a `Builder` for a `BackgroundBuilder`, in a browser's worker or in one of Node's.

import { TautError } from '../errors.js';
import { nodeProcess } from '../interop/module.js';
import { Builder } from './builder.js';
import type { Reply, Request } from './messages.js';

// Node's port has a browser's methods too.
const port = (nodeProcess?.getBuiltinModule('node:worker_threads').parentPort ??
  self) as unknown as MessagePort;
const reply = (message: Reply) => {
  port.postMessage(message);
};
let builder: Builder;

async function serve(request: Request): Promise<unknown> {
  switch (request.call) {
    case 'create':
      builder = await Builder.create(request.settings);
      return undefined;
    case 'put':
      builder.put(request.id, request.part);
      return undefined;
    case 'erase':
      return builder.erase(request.id);
    case 'revert':
      builder.revert();
      return undefined;
    case 'build':
      return builder.build((fraction, stage) => {
        reply({ fraction, stage });
      });
    case 'buildChunk':
      return builder.buildChunk(request.size, request.x, request.y);
  }
}

let served = Promise.resolve();
port.addEventListener('message', ({ data }: MessageEvent<Request>) => {
  served = served
    .then(() => serve(data))
    .then(
      (result) => {
        reply({ result });
      },
      (failure: unknown) => {
        reply({ failure: failure as Error, code: failure instanceof TautError ? failure.code : undefined });
      },
    );
});
