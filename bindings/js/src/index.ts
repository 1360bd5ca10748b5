export { BackgroundBuilder } from './builder/background-builder.js';
export { bake, type BakeOptions } from './builder/bake.js';
export { Builder, type Built, type ProgressListener } from './builder/builder.js';
export type { FlatLevel, LevelMarks, Line, Part, Polygon, Shapes, TriangleMesh } from './builder/parts.js';
export type { AgentSettings, Settings } from './builder/settings.js';
export { meshesOf, type SceneObject } from './builder/three.js';
export type { Painter, Requirement, Watcher } from './callbacks.js';
export type { Crowd } from './crowd.js';
export { TautError, type ErrorCode } from './errors.js';
export type {
  Activity,
  AgentState,
  Crossing,
  Decision,
  Distance,
  Event as AgentEvent,
  EventKind,
  Gate,
  Ink,
  Layers,
  Link,
  LinkKind,
  LinkKinds,
  NearestGoal,
  Node as NamedNode,
  ObstacleState,
  Pass,
  PathLink,
  ProfileInfo,
  Ray,
  Region,
  Status,
  Wall,
} from './interop/c-api.g.js';
export type { AgentId, ObstacleId, WatchId } from './interop/ids.js';
export { none, type Bytes, type Vec3, type Vec3Input } from './interop/values.js';
export { NavMap } from './map.js';
export type { Costs, Filter, Marks, NameOrId } from './marks.js';
export type { Path, Query } from './path.js';
export { Pathfinder, type Reach } from './pathfinder.js';
export type { Profile } from './profile.js';
export type { Shape } from './shape.js';
export type * from './world-options.js';
export { World, type AgentPath } from './world.js';
