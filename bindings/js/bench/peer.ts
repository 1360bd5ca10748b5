// Sets recast-navigation up as taut-bench sets up Recast and Detour.

import {
  Crowd,
  FloatArray,
  importNavMesh,
  NavMeshQuery,
  Raw,
  UnsignedCharArray,
  UnsignedIntArray,
  type NavMesh,
} from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';
import type { Vec3 } from 'taut-navigation';
import { vec3, type Case, type Triple } from './cases.js';

const isPartial = (status: number) => (status & 0x50) !== 0; // DT_PARTIAL_RESULT or DT_BUFFER_TOO_SMALL.

export const loadMesh = (file: Uint8Array): NavMesh => importNavMesh(file).navMesh;

export function bakeWithRecast(
  { agent, tile_cells: tileSize }: Case,
  positions: Float32Array,
  indices: Uint32Array,
): void {
  const [cs, ch] = [agent.radius / 2, agent.radius / 3];
  const config = {
    cs,
    ch,
    walkableSlopeAngle: agent.slope,
    walkableHeight: Math.ceil(agent.height / ch - 1e-4),
    walkableClimb: Math.floor(agent.climb / ch + 1e-4),
    walkableRadius: 2,
    maxEdgeLen: 40,
  };
  // A wider tile than this is the whole level.
  const result =
    tileSize > 256
      ? generateSoloNavMesh(positions, indices, config)
      : generateTiledNavMesh(positions, indices, { ...config, tileSize });
  if (!result.success) throw new Error(result.error);
  result.navMesh.destroy();
}

/**
 * `computePath` makes and frees a dozen objects in each call. These are the same Detour calls with
 * all their buffers kept, which is the quickest that the package can be used.
 */
export class LeanQuery {
  static readonly capacity = 4096;
  readonly query: NavMeshQuery;
  readonly #ends = [0, 1].map(() => ({ polygon: new Raw.UnsignedIntRef(), point: new Raw.Vec3() }));
  readonly #isOver = new Raw.BoolRef();
  readonly #count = new Raw.IntRef();
  readonly #corridor = new UnsignedIntArray();
  readonly #points = new FloatArray();
  readonly #flags = new UnsignedCharArray();
  readonly #polygons = new UnsignedIntArray();

  constructor(
    mesh: NavMesh,
    private readonly snapBox: Triple,
  ) {
    let polygons = 0;
    for (let i = 0; i < mesh.getMaxTiles(); ++i) polygons += mesh.getTile(i).header()?.polyCount() ?? 0;
    this.query = new NavMeshQuery(mesh, {
      maxNodes: Math.min(Math.max(polygons * (mesh.getMaxTiles() > 1 ? 4 : 1), 2048), 65535),
    });
    this.query.defaultQueryHalfExtents = vec3(snapBox);
    this.#points.resize(3 * LeanQuery.capacity);
    for (const array of [this.#corridor, this.#flags, this.#polygons]) array.resize(LeanQuery.capacity);
  }

  find(from: Triple, to: Triple): Vec3[] | undefined {
    const { raw, defaultFilter: filter } = this.query;
    const [start, goal] = this.#ends;
    raw.findNearestPoly(from, this.snapBox, filter.raw, start.polygon, start.point, this.#isOver);
    raw.findNearestPoly(to, this.snapBox, filter.raw, goal.polygon, goal.point, this.#isOver);
    const [first, last] = [start.polygon.value, goal.polygon.value];
    if (first === 0 || last === 0) return undefined;
    if (isPartial(raw.findPath(first, last, from, to, filter.raw, this.#corridor.raw, LeanQuery.capacity)))
      return undefined;
    raw.findStraightPath(
      from,
      to,
      this.#corridor.raw,
      this.#points.raw,
      this.#flags.raw,
      this.#polygons.raw,
      this.#count,
      LeanQuery.capacity,
      0,
    );
    const numbers = this.#points.getHeapView();
    const points = [];
    for (let i = 0, end = 3 * this.#count.value; i < end; i += 3)
      points.push({ x: numbers[i], y: numbers[i + 1], z: numbers[i + 2] });
    return points;
  }
}

/** It has RecastDemo's low quality of avoidance, which is DetourCrowd's quickest. */
export function makeDetourCrowd(
  mesh: NavMesh,
  { agent, crowd: { size, speed, acceleration }, crowd_mesh: { queries } }: Case,
): Crowd {
  const { radius, height } = agent;
  const crowd = new Crowd(mesh, { maxAgents: size, maxAgentRadius: radius });
  const avoidance = crowd.raw.getObstacleAvoidanceParams(0);
  Object.assign(avoidance, { velBias: 0.5, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 1 });
  crowd.raw.setObstacleAvoidanceParams(0, avoidance);
  crowd.navMeshQuery.defaultQueryHalfExtents = { x: 2 * radius, y: 1.5 * radius, z: 2 * radius };
  // Anticipate turns, avoid obstacles, and optimise both visibility and topology.
  const updateFlags = 1 | 2 | 8 | 16;
  const options = {
    radius,
    height,
    maxSpeed: speed,
    maxAcceleration: acceleration,
    collisionQueryRange: 3 * radius,
    pathOptimizationRange: 30 * radius,
    updateFlags,
  };
  for (const [from, to] of queries.slice(0, size))
    crowd.addAgent(vec3(from), options).requestMoveTarget(vec3(to));
  return crowd;
}
