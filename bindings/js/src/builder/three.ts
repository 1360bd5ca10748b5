// Takes the triangles from a three.js scene. The types here are just what is read of three.js's, so
// the package does not depend on it.

import type { TriangleMesh } from './parts.js';

export interface SceneObject {
  name: string;
  visible: boolean;
  children: readonly SceneObject[];
  matrixWorld: Matrix;
  updateWorldMatrix(updateParents: boolean, updateChildren: boolean): void;
  updateMatrixWorld(force: boolean): void;
}

interface Matrix {
  elements: number[];
  clone(): Matrix;
  multiply(other: Matrix): Matrix;
}

interface Vector {
  x: number;
  y: number;
  z: number;
  clone(): Vector;
}

interface Mesh extends SceneObject {
  position: Vector;
  material: { side: number } | { side: number }[];
  geometry: {
    index: { count: number; getX(index: number): number } | null;
    attributes: { position?: { count: number } };
    drawRange: { start: number; count: number };
  };
  getVertexPosition(index: number, target: Vector): Vector;
}

interface InstancedMesh extends Mesh {
  count: number;
  getMatrixAt(index: number, target: Matrix): void;
}

const [backSide, doubleSide] = [1, 2];

// `getVertexPosition` sees to quantised and interleaved attributes, and to skins and morphs.
function trianglesOf(mesh: Mesh): Omit<TriangleMesh, 'transform'> {
  const { index, attributes, drawRange } = mesh.geometry;
  const positions = new Float32Array(3 * (attributes.position?.count ?? 0));
  const vertex = mesh.position.clone();
  for (let i = 0; i < positions.length; i += 3) {
    ({ x: positions[i], y: positions[i + 1], z: positions[i + 2] } = mesh.getVertexPosition(i / 3, vertex));
  }
  const count = Math.max(
    0,
    Math.min(drawRange.count, (index?.count ?? positions.length / 3) - drawRange.start),
  );
  const indices = new Uint32Array(count - (count % 3)).map(
    (_, i) => index?.getX(drawRange.start + i) ?? drawRange.start + i,
  );
  const sides = [mesh.material].flat().map(({ side }) => side);
  if (sides.every((side) => side === backSide)) indices.reverse();
  return { positions, indices, isTwoSided: sides.includes(doubleSide) };
}

function transformsOf(mesh: Mesh): number[][] {
  if (!('isInstancedMesh' in mesh)) return [[...mesh.matrixWorld.elements]];
  const instanced = mesh as unknown as InstancedMesh;
  const instance = mesh.matrixWorld.clone();
  return Array.from({ length: instanced.count }, (_, i) => {
    instanced.getMatrixAt(i, instance);
    return mesh.matrixWorld.clone().multiply(instance).elements;
  });
}

/**
 * Lists the visible meshes in a three.js object, as they stand now, with one entry for each
 * instance. A mesh's label is its name, or else that of the nearest object above it that has one.
 */
export function meshesOf(root: SceneObject): TriangleMesh[] {
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true); // Only this call brings a skin's binding up to date.
  const within = (object: SceneObject, outerLabel: string): TriangleMesh[] => {
    if (!object.visible) return [];
    if ('isBatchedMesh' in object)
      throw new TypeError('a BatchedMesh cannot be baked; give the meshes that it was made from');
    const label = object.name || outerLabel;
    const inner = object.children.flatMap((child) => within(child, label));
    if (!('isMesh' in object)) return inner;
    const mesh = object as unknown as Mesh;
    const triangles = trianglesOf(mesh);
    return [...transformsOf(mesh).map((transform) => ({ ...triangles, transform, label })), ...inner];
  };
  return within(root, '');
}
