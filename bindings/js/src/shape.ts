import type { Vec3Input } from './interop/values.js';

/** One point is a disc, two are a wall, and more are a polygon. The radius thickens any of them. */
export interface Shape {
  points: readonly Vec3Input[];
  radius?: number;
}
