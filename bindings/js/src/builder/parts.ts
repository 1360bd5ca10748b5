// What a level is made of. All of it is plain data, so that it can be sent to a worker.

import * as c from '../interop/c-api.g.js';
import type { Heap } from '../interop/heap.js';
import {
  needed,
  put,
  refuseUnknownKeys,
  writeBool,
  writeText,
  writeUint32,
  type Bytes,
  type Vec3Input,
} from '../interop/values.js';
import type { Shape } from '../shape.js';

export interface TriangleMesh {
  /** Three numbers for each vertex. */
  positions: Float32Array | readonly number[];
  /** Three for each triangle, anticlockwise as seen from above the ground. By default, each three vertices are one. */
  indices?: Uint32Array | Uint16Array | readonly number[];
  /** A 4 by 4 matrix, column by column, such as three.js's `matrixWorld.elements`. */
  transform?: readonly number[];
  /** A name for the settings `exclude`, `only` and `terrains` to match. */
  label?: string;
  isTwoSided?: boolean;
}

export type Line = readonly Vec3Input[];
/** An outline, and then any holes. */
export type Polygon = readonly Line[];

export interface Shapes {
  polygons?: readonly Polygon[];
  /** Thin walls. One with a single point is a pole. */
  lines?: readonly Line[];
  /** How far they are widened on every side. */
  thickness?: number;
}

export interface FlatLevel {
  floors?: readonly Polygon[];
  obstacles?: readonly Shapes[];
}

export interface LevelMarks {
  regions?: readonly { name?: string; terrain?: string; polygons: readonly Polygon[] }[];
  doors?: readonly (Shapes & { name?: string; startsClosed?: boolean })[];
  links?: readonly {
    name?: string;
    from: Vec3Input;
    to: Vec3Input;
    cost?: number;
    oneWay?: boolean;
    startsClosed?: boolean;
    profiles?: readonly string[];
  }[];
  nodes?: readonly { name?: string; at: Vec3Input; required?: boolean; profiles?: readonly string[] }[];
}

/** One part of a level. A builder's ground is all meshes, or all flat levels. */
export type Part =
  | { mesh: TriangleMesh }
  | { flatLevel: FlatLevel }
  | { marks: LevelMarks }
  /** It blocks as a world's obstacle does, but costs a query nothing. */
  | { obstacle: Shape }
  /** The bytes of a chunk file. */
  | { chunk: Bytes };

const keysOfMesh = new Set(['positions', 'indices', 'transform', 'label', 'isTwoSided']);

export function putMesh(heap: Heap, given: TriangleMesh): number {
  refuseUnknownKeys(given, keysOfMesh, 'a mesh');
  const { positions, indices, label = '', isTwoSided = false } = given;
  if (positions.length % 3 !== 0 || (indices?.length ?? positions.length / 3) % 3 !== 0)
    throw new RangeError("a mesh's positions and its indices must each come in threes");
  const corners = indices ? new Uint32Array(indices) : new Uint32Array(positions.length / 3).map((_, i) => i);
  const layout = c.triangleMeshLayout;
  const mesh = heap.scratch(layout.sizeOf);
  writeUint32(heap, mesh + layout.vertices, heap.copy(new Float32Array(positions)));
  writeUint32(heap, mesh + layout.vertexCount, positions.length / 3);
  writeUint32(heap, mesh + layout.indices, heap.copy(corners));
  writeUint32(heap, mesh + layout.triangleCount, corners.length / 3);
  writeText(heap, mesh + layout.label, label);
  writeBool(heap, mesh + layout.isTwoSided, isTwoSided);
  return mesh;
}

// C takes the first three rows.
export function putTransform(heap: Heap, matrix: readonly number[] | undefined): number {
  if (matrix === undefined) return 0;
  if (matrix.length !== 16) throw new RangeError('a transform must have 16 numbers');
  return heap.copy(Float64Array.from({ length: 12 }, (_, i) => matrix[4 * (i % 4) + Math.floor(i / 4)]));
}

const lineOf = (points: Line): c.LineInput => ({ points });
const polygonOf = (rings: Polygon): c.PolygonInput => ({ rings: rings.map(lineOf) });
const shapesOf = ({ polygons, lines, ...rest }: Shapes): c.ShapesInput => ({
  ...rest,
  polygons: polygons?.map(polygonOf),
  lines: lines?.map(lineOf),
});

export function putFlatLevel(heap: Heap, { floors, obstacles, ...rest }: FlatLevel): number {
  return put(heap, c.flatLevelLayout.sizeOf, c.writeFlatLevel, {
    ...rest,
    floors: floors?.map(polygonOf),
    obstacles: obstacles?.map(shapesOf),
  });
}

export function putMarks(heap: Heap, { regions, doors, links, nodes, ...rest }: LevelMarks): number {
  return put(heap, c.marksLayout.sizeOf, c.writeMarks, {
    ...rest,
    regions: regions?.map((region) => ({ ...region, polygons: region.polygons.map(polygonOf) })),
    doors: doors?.map(({ name, startsClosed, ...shapes }) => ({
      name,
      startsClosed,
      shapes: shapesOf(shapes),
    })),
    links: links?.map((link) => ({
      ...link,
      from: needed(link.from),
      to: needed(link.to),
      hasCost: link.cost !== undefined,
    })),
    nodes: nodes?.map((node) => ({ ...node, at: needed(node.at) })),
  });
}
