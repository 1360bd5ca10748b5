// Opens levels and bakes them. Whatever fails, the last good level stays.

import { NavMap } from 'taut-navigation';
import { Box3, Vector3, type Object3D } from 'three';
import { Baker } from './baker.js';
import type { AgentSize, Level, SourceLevel } from './level.js';
import { shortened, show, showMessage, showProgress, showSize } from './panel.js';
import { MapScene } from './scene.js';
import { discard, type Stage } from './stage.js';

type Job = 'opening' | 'resizing' | 'demolishing';

interface Shown {
  level: Level;
  size: AgentSize;
  file: Uint8Array<ArrayBuffer>;
  scene: MapScene;
  baker?: Baker;
}

const sourceOf = (level?: Level): SourceLevel | undefined => (level && 'solids' in level ? level : undefined);

// An OBJ file does not say which way is up, but the builder's message says if it seems to be z.
const isOnItsSide = (level: SourceLevel, message: string) => !level.isZUp && message.includes('--up z');

export class Playground {
  shown: Shown | undefined;
  // Each job drops the one before it, so that a dragged slider waits only for its last bake.
  #job = new AbortController();
  #doing: Job | undefined;
  // A demolition changes the level and its builder together, so the next job waits for it.
  #demolition: Promise<unknown> = Promise.resolve();

  constructor(private readonly stage: Stage) {}

  open(name: string, read: () => Level | Promise<Level>): void {
    this.#start('opening', `${name} cannot be opened`, async (signal) => {
      const level = await read();
      const metre = sourceOf(level)?.metre ?? 1;
      await this.#bake(
        level,
        { radius: 0.4 * metre, height: 1.8 * metre, climb: 0.4 * metre, leaps: true },
        signal,
      );
    });
  }

  resize(size: AgentSize): void {
    const level = this.shown?.level;
    if (level && this.#doing !== 'opening')
      this.#start('resizing', 'That agent does not fit', (signal) => this.#bake(level, size, signal));
  }

  demolish(target: Object3D): void {
    const { shown } = this;
    const level = sourceOf(shown?.level);
    if (!shown?.baker || !level)
      throw new Error('A baked map has no walls left to knock down. Open a glTF or an OBJ file for that.');
    if (this.#doing) return;
    const { baker } = shown;
    const doomed = level.solids.filter((solid) => target.getObjectById(solid.id));
    const demolish = async () => {
      const { file, milliseconds } = await baker.bake(showProgress, doomed);
      level.solids = level.solids.filter((solid) => !doomed.includes(solid));
      discard(target);
      await this.#present({ ...shown, file }, milliseconds);
    };
    const demolition = demolish();
    this.#start('demolishing', 'That cannot be knocked down', () => demolition);
    this.#demolition = demolition.catch(() => undefined);
  }

  #start(doing: Job, failure: string, job: (signal: AbortSignal) => Promise<void>): void {
    this.#job.abort();
    const { signal } = (this.#job = new AbortController());
    this.#doing = doing;
    showMessage();
    showProgress(0);
    void this.#demolition
      .then(() => job(signal))
      .catch((error: unknown) => {
        if (!signal.aborted)
          showMessage(`${failure}: ${error instanceof Error ? error.message : String(error)}`);
      })
      .finally(() => {
        if (signal.aborted) return;
        this.#doing = undefined;
        showProgress();
        if (this.shown) showSize(this.shown.size, sourceOf(this.shown.level)?.metre);
      });
  }

  async #bake(level: Level, size: AgentSize, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if ('file' in level) return this.#present({ level, size, file: level.file }, undefined, signal);
    const baker = new Baker(level, size);
    const dropUnlessShown = () => this.shown?.baker === baker || baker.dispose();
    signal.addEventListener('abort', dropUnlessShown);
    try {
      const { file, milliseconds, warnings } = await baker.bake(
        (fraction) => signal.aborted || showProgress(fraction),
      );
      if (warnings.length > 0 && isOnItsSide(level, warnings[0])) throw new Error(warnings[0]);
      await this.#present({ level, size, file, baker }, milliseconds, signal);
      if (warnings.length > 0) showMessage(`A warning: ${warnings[0]}`);
    } catch (error) {
      if (!isOnItsSide(level, String(error))) throw error;
      await this.#bake({ ...level, isZUp: true }, size, signal);
    } finally {
      dropUnlessShown();
    }
  }

  async #present(
    next: Omit<Shown, 'scene'>,
    milliseconds: number | undefined,
    signal?: AbortSignal,
  ): Promise<void> {
    const map = await NavMap.load(next.file);
    signal?.throwIfAborted();
    const old = this.shown;
    const [source, oldSource] = [sourceOf(next.level), sourceOf(old?.level)];
    const isSameLevel = old?.level === next.level;
    const scene = new MapScene(this.stage, map, source, isSameLevel ? old.scene : undefined);
    const { radius, height, climb, low, high, isYUp } = map.profile().info;
    const leaps = map.marks.links.some(({ kind }) => kind !== 'authored');
    this.shown = { ...next, scene, size: source ? next.size : { radius, height, climb, leaps } };
    old?.scene.dispose();
    if (old?.baker !== next.baker) old?.baker?.dispose();
    show('level-name', next.level.name);
    show(
      'map-figures',
      `${shortened(next.file.length / 1000)} kB${milliseconds === undefined ? '' : `, baked in ${Math.round(milliseconds)} ms`}`,
    );
    if (isSameLevel) return;
    if (oldSource) discard(oldSource.scenery);
    this.stage.frame(new Box3(new Vector3().copy(low), new Vector3().copy(high)), isYUp);
    if (source) this.stage.root.add(source.scenery);
    scene.startShowcase();
  }
}
