// Reads an OBJ file with three.js, which is given only vertices, names and triangles. It would split
// a concave face as a fan, and so floor over the notch, and it takes a whole object for lines or
// points if the object has one loose edge or vertex.

import { ShapeUtils, Vector2, Vector3, type Object3D } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

// Returns triples of indices into `corners`, each wound as the polygon is.
function triangulate(corners: Vector3[]): number[][] {
  const normal = new Vector3();
  const offsets = corners.map((corner) => corner.clone().sub(corners[0]));
  for (let i = 2; i < offsets.length; ++i) normal.add(offsets[i - 1].clone().cross(offsets[i]));
  const extents = normal.toArray().map(Math.abs);
  const axis = extents.indexOf(Math.max(...extents));
  const outline = corners.map(
    (corner) => new Vector2(corner.getComponent((axis + 1) % 3), corner.getComponent((axis + 2) % 3)),
  );
  const isClockwise = normal.getComponent(axis) < 0;
  return ShapeUtils.triangulateShape(outline, []).map((triangle) =>
    ShapeUtils.isClockWise(triangle.map((corner) => outline[corner])) === isClockwise
      ? triangle
      : triangle.reverse(),
  );
}

export function parseObj(text: string): Object3D {
  const vertices: Vector3[] = [];
  const rows: string[] = [];
  // Indices count from 1, or back from the end if they are negative.
  const vertexOf = (word: string) => {
    const index = parseInt(word, 10);
    const vertex = vertices[index > 0 ? index - 1 : vertices.length + index] as Vector3 | undefined;
    if (!vertex) throw new Error(`a face names the vertex ${word}, which is not there`);
    return vertex;
  };
  for (const row of text.replace(/\\(\r\n?|\n)/g, ' ').split(/[\r\n]+/)) {
    const [keyword, ...words] = row.split('#')[0].trim().split(/\s+/);
    if (keyword === 'v') {
      vertices.push(new Vector3().fromArray(words.map(Number)));
      rows.push(`v ${words.slice(0, 3).join(' ')}`);
    } else if (keyword === 'f') {
      const corners = words.map(vertexOf);
      for (const triangle of corners.length === 3 ? [[0, 1, 2]] : triangulate(corners))
        rows.push(`f ${triangle.map((corner) => parseInt(words[corner], 10)).join(' ')}`);
    } else if (keyword === 'o' || keyword === 'g') {
      rows.push(row);
    }
  }
  return new OBJLoader().parse(rows.join('\n'));
}
