import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Euler, Mesh, Triangle, Vector3 } from 'three';
import { parseObj } from '../src/obj.js';

// A floor of 9 by 9 that faces up, less a notch of 3 by 6. No corner sees the whole of it.
const notched = [
  [0, 0],
  [0, 9],
  [3, 9],
  [3, 3],
  [6, 3],
  [6, 9],
  [9, 9],
  [9, 0],
].map(([x, z]) => new Vector3(x, 0, z));
const notchedArea = 63;
const up = new Vector3(0, 1, 0);
const rowsOf = (corners: Vector3[]) => corners.map((corner) => `v ${corner.toArray().join(' ')}`);

// A triangle that faces any other way adds nothing.
function areaFacing(direction: Vector3, text: string): number {
  let area = 0;
  for (const child of parseObj(text).children) {
    if (!(child instanceof Mesh)) continue;
    const positions = (child as Mesh).geometry.getAttribute('position');
    for (let i = 0; i < positions.count; i += 3) {
      const triangle = new Triangle().setFromAttributeAndIndices(positions, i, i + 1, i + 2);
      if (triangle.getNormal(new Vector3()).dot(direction) > 0.999) area += triangle.getArea();
    }
  }
  return Math.round(area * 100) / 100;
}

test('a concave face keeps its notch and its front, however it is turned', () => {
  for (let i = 0; i < 64; ++i) {
    const turn = new Euler(i, 2 * i, 3 * i);
    const corners = notched.map((corner) => corner.clone().applyEuler(turn));
    const face = corners.map((_, corner) => ((corner + i) % corners.length) + 1);
    const text = [...rowsOf(corners), `f ${face.join(' ')}`].join('\n');
    assert.equal(areaFacing(up.clone().applyEuler(turn), text), notchedArea, `turn ${i}`);
  }
});

test('loose edges and vertices, and the way that rows are written, change nothing', () => {
  const endings = [
    ['f 1 2 3 4 5 6 7 8', 'l 1 5'],
    ['p 1', 'f 1 2 3 4 5 6 7 8'],
    ['f -8 -7 -6 -5 -4 -3 -2 -1 # The floor.'],
    ['vn 0 1 0', '', '\tf 1//1 2//1 3//1 4//1\\', '5//1\t6//1  7//1 8//1 '],
  ];
  for (const ending of endings)
    for (const lineEnd of ['\n', '\r\n', '\r'])
      assert.equal(areaFacing(up, [...rowsOf(notched), ...ending].join(lineEnd)), notchedArea, ending[0]);
});

test('a face of a vertex that is not there is refused', () => {
  for (const word of ['0', '9', '-9', 'x'])
    assert.throws(() => parseObj([...rowsOf(notched), `f 1 2 ${word}`].join('\n')), /names the vertex/);
});
