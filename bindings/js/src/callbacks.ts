// What a game implements. If one of these throws, Taut finishes its own call, and then throws that.

import type { Crossing, Ink } from './interop/c-api.g.js';
import type { AgentId } from './interop/ids.js';
import type { Vec3 } from './interop/values.js';

/** Hears when agents enter or leave an area. */
export interface Watcher {
  /** Returns false to keep the agent out. It may read the world, but not change it. */
  mayEnter?(crossing: Crossing): boolean;
  entered?(crossing: Crossing): void;
  left?(crossing: Crossing): void;
}

/** One of the game's own tests, which a node of a tactics tree makes. `node` lasts only for the call. */
export type Requirement = (
  agent: AgentId,
  node: { name: string; attribute(name: string): number | undefined },
) => boolean;

/** Receives shapes from back to front. `ink` says what each stands for. */
export interface Painter {
  triangle?(a: Vec3, b: Vec3, c: Vec3, ink: Ink): void;
  line?(a: Vec3, b: Vec3, ink: Ink): void;
  /** A radius of 0 asks for a dot. */
  disc?(centre: Vec3, radius: number, ink: Ink): void;
  label?(centre: Vec3, name: string, ink: Ink): void;
}
