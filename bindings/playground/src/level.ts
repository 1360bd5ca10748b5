import type { LevelMarks, Vec3 } from 'taut-navigation';
import type { Mesh, Object3D } from 'three';

export interface AgentSize {
  radius: number;
  height: number;
  climb: number;
  leaps: boolean;
}

/** A level that the playground bakes. */
export interface SourceLevel {
  name: string;
  /** All that is drawn. */
  scenery: Object3D;
  /** What is baked. Each can be knocked down. */
  solids: Mesh[];
  marks: LevelMarks;
  /** The leaves of each door, by its name. They hang from their hinges. */
  doorLeaves: Map<string, Object3D[]>;
  isZUp?: boolean;
  /** A guess at a metre, in the level's units. */
  metre: number;
  /** Where a first path and a first crowd go. */
  showcase?: { path: [Vec3, Vec3]; crowd: [Vec3, Vec3] };
}

/** A map that was baked already, and has no triangles to bake again. */
export interface BakedLevel {
  name: string;
  file: Uint8Array<ArrayBuffer>;
}

export type Level = SourceLevel | BakedLevel;
