// Levels for the tests.

import type { Part, TriangleMesh } from 'taut-navigation';

export const at = (x: number, y: number, z = 0) => ({ x, y, z });

/** The flat level of tests/portable/bake.cpp. A wall divides it, with a closed gate and a one-way rope. */
export const flatParts: Part[] = [
  {
    flatLevel: {
      floors: [[[at(0, 0), at(31, 1), at(30, 20), at(-1, 19)]]],
      obstacles: [{ lines: [[at(15, -1), at(16, 14)]], thickness: 0.2 }],
    },
  },
  {
    marks: {
      regions: [{ name: 'marécage', terrain: 'mud', polygons: [[[at(3, 3), at(12, 5), at(6, 17)]]] }],
      doors: [{ name: 'gate', lines: [[at(16, 14), at(16, 21)]], startsClosed: true }],
      links: [{ name: 'rope', from: at(13, 2), to: at(18, 2), cost: 9, oneWay: true }],
      nodes: [{ name: 'camp', at: at(2, 17), required: true }],
    },
  },
  { obstacle: { points: [at(23, 9)], radius: 2 } },
];

export function meshOfObj(text: string): TriangleMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const line of text.split('\n')) {
    const [kind, ...words] = line.trim().split(/\s+/);
    if (kind === 'v') positions.push(...words.map(Number));
    const face = kind === 'f' ? words.map((word) => parseInt(word) - 1) : [];
    for (let i = 2; i < face.length; ++i) indices.push(face[0], face[i - 1], face[i]);
  }
  return { positions, indices };
}
