import { BackgroundBuilder } from './background-builder.js';
import type { Built, ProgressListener } from './builder.js';
import type { Part } from './parts.js';
import type { Settings } from './settings.js';
import { meshesOf, type SceneObject } from './three.js';

export interface BakeOptions {
  onProgress?: ProgressListener;
  /** An `AbortSignal` that stops the bake, which then fails with `cancelled`. */
  signal?: { readonly aborted: boolean } & Record<
    'addEventListener' | 'removeEventListener',
    (type: 'abort', listener: () => void) => void
  >;
}

/** Bakes a level once, in a worker. The level is a three.js object, or a list of such objects and parts. */
export async function bake(
  level: SceneObject | readonly (SceneObject | Part)[],
  settings: Settings | string = {},
  { onProgress, signal }: BakeOptions = {},
): Promise<Built> {
  const parts = [level]
    .flat()
    .flatMap((item): Part[] => ('matrixWorld' in item ? meshesOf(item).map((mesh) => ({ mesh })) : [item]));
  const builder = await BackgroundBuilder.create(settings);
  const stop = () => {
    builder.dispose();
  };
  signal?.addEventListener('abort', stop);
  try {
    if (signal?.aborted) stop();
    await Promise.all(parts.map((part, id) => builder.put(id, part)));
    return await builder.build(onProgress);
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
