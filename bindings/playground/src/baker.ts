// Bakes a level in a worker, and keeps the worker so that knocking something down redoes only its tiles.

import { BackgroundBuilder, meshesOf, type Built, type ProgressListener } from 'taut-navigation';
import type { Mesh } from 'three';
import type { AgentSize, SourceLevel } from './level.js';

const marksId = 0;

// A mesh's children are solids of their own, or are only scenery.
function trianglesOf(solid: Mesh) {
  const { children } = solid;
  solid.children = [];
  const meshes = meshesOf(solid);
  solid.children = children;
  return meshes;
}

export class Baker {
  readonly #builder: Promise<BackgroundBuilder>;
  readonly #ready: Promise<unknown>;
  readonly #partIds = new Map<Mesh, number[]>();

  constructor(level: SourceLevel, { radius, height, climb, leaps }: AgentSize) {
    const [drop, jump] = leaps ? [2 * height, Math.min(height, 60 * radius)] : [0, 0];
    this.#builder = BackgroundBuilder.create({
      radius,
      height,
      climb,
      drop,
      jump,
      up: level.isZUp ? 'z' : 'y',
    });
    this.#ready = this.#builder.then((builder) => {
      const puts = [builder.put(marksId, { marks: level.marks })];
      // The stage may have turned the level upright, and the map must be in the level's own axes.
      const stage = level.scenery.parent;
      level.scenery.removeFromParent();
      for (const solid of level.solids) {
        const first = puts.length;
        for (const mesh of trianglesOf(solid)) puts.push(builder.put(puts.length, { mesh }));
        this.#partIds.set(
          solid,
          Array.from({ length: puts.length - first }, (_, i) => first + i),
        );
      }
      stage?.add(level.scenery);
      return Promise.all(puts);
    });
  }

  /** Leaves out these solids from now on, unless the build fails. */
  async bake(onProgress: ProgressListener, without: Mesh[] = []): Promise<Built & { milliseconds: number }> {
    await this.#ready;
    const builder = await this.#builder;
    const start = performance.now();
    await Promise.all(
      without.flatMap((solid) => this.#partIds.get(solid) ?? []).map((id) => builder.erase(id)),
    );
    try {
      return { ...(await builder.build(onProgress)), milliseconds: performance.now() - start };
    } catch (error) {
      await builder.revert();
      throw error;
    }
  }

  /** A bake that is under way fails as cancelled. */
  dispose(): void {
    this.#builder.then((builder) => builder.dispose()).catch(() => undefined);
  }
}
