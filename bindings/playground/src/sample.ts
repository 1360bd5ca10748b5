// The level that the playground opens on: a walled keep, with a canal and an orchard.

import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  Vector3,
  type BufferGeometry,
  type Object3D,
} from 'three';
import type { SourceLevel } from './level.js';

type Corner = [x: number, y: number, z: number];

const matte = (color: number) => new MeshStandardMaterial({ color, roughness: 0.9, flatShading: true });

function boxGeometry(low: Corner, high: Corner): BufferGeometry {
  const [from, to] = [new Vector3(...low), new Vector3(...high)];
  const size = to.clone().sub(from);
  return new BoxGeometry(size.x, size.y, size.z).translate(...from.lerp(to, 0.5).toArray());
}

// A box whose top falls to the ground at its south end.
function rampGeometry(low: Corner, high: Corner): BufferGeometry {
  const geometry = boxGeometry(low, high);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; ++i) {
    if (position.getZ(i) > (low[2] + high[2]) / 2) position.setY(i, low[1]);
  }
  return geometry;
}

class Mason {
  readonly scenery = new Group();
  readonly solids: Mesh[] = [];
  readonly doors: { name: string; lines: Vector3[][] }[] = [];
  readonly doorLeaves = new Map<string, Object3D[]>();
  readonly paints = {
    grass: matte(0x7fa36b),
    stone: matte(0xcfc6b6),
    paving: matte(0xb9ad98),
    brick: matte(0xc4765a),
    wood: matte(0x94663f),
    roof: matte(0x586f96),
    leaves: matte(0x4d7d55),
    water: matte(0x3f7fae),
  };

  add(geometry: BufferGeometry, paint: keyof Mason['paints'], parent: Object3D = this.scenery): Mesh {
    const mesh = new Mesh(geometry, this.paints[paint]);
    mesh.castShadow = mesh.receiveShadow = true;
    parent.add(mesh);
    return mesh;
  }

  solid(geometry: BufferGeometry, paint: keyof Mason['paints']): Mesh {
    const mesh = this.add(geometry, paint);
    this.solids.push(mesh);
    return mesh;
  }

  box(low: Corner, high: Corner, paint: keyof Mason['paints']): void {
    this.solid(boxGeometry(low, high), paint);
  }

  door(name: string, one: Corner, other: Corner): void {
    const hinges = [new Vector3(...one), new Vector3(...other)];
    this.doors.push({ name, lines: [hinges] });
    const leaves = hinges.map((hinge, i) => {
      const span = hinges[1 - i].clone().sub(hinge);
      const frame = new Group();
      frame.position.copy(hinge);
      frame.rotation.y = Math.atan2(-span.z, span.x);
      this.scenery.add(frame);
      return this.add(boxGeometry([0, 0, -0.08], [span.length() / 2, 2.4, 0.08]), 'wood', frame);
    });
    this.doorLeaves.set(name, leaves);
  }
}

function addLand(mason: Mason): void {
  mason.box([-30, -2, -20], [8, 0, 20], 'grass');
  mason.box([13, -2, -20], [30, 0, 20], 'grass');
  mason.add(boxGeometry([8, -2, -20], [13, -0.9, 20]), 'water');
  mason.box([7.5, -0.2, 3], [13.5, 0.12, 7], 'wood');
  mason.box([9.4, -2, -13], [11.6, 0.05, -10], 'stone'); // A stepping stone, for agents that jump.
  const trees = [
    [18, -15],
    [24, -12],
    [20, -7],
    [26, -4],
    [19, -1],
    [27, 15],
    [-26, 15],
    [-19, 16.5],
    [3, -16],
    [4, 15],
  ];
  for (const [x, z] of trees) {
    const trunk = mason.solid(new CylinderGeometry(0.3, 0.4, 2.4, 7).translate(x, 1.2, z), 'wood');
    mason.add(new ConeGeometry(1.5, 3.4, 7).translate(x, 3.9, z), 'leaves', trunk);
  }
}

function addKeep(mason: Mason): void {
  // The north wall is wide enough to walk on, and has a ramp at one end and stairs at the other.
  mason.box([-26, 0, -17], [-2, 3, -13], 'stone');
  mason.solid(rampGeometry([-25, 0, -13], [-22, 3, -4]), 'paving');
  for (let step = 0; step < 9; ++step)
    mason.box([-6, 0, -13 + 0.6 * step], [-3, 2.7 - 0.3 * step, -12.4 + 0.6 * step], 'paving');
  mason.box([-26, 0, -13], [-25.3, 2.6, 10], 'stone');
  // The south and east walls are in sections, so that one can be knocked down.
  for (const x of [-25.3, -21.2, -13.1, -9.6, -6.1])
    mason.box([x, 0, 9.3], [x + (x < -14 ? 4.1 : 3.5), 2.4, 10], 'brick');
  for (const z of [-13, -9, -1, 2.7, 6.4])
    mason.box([-2.7, 0, z], [-2, 2.4, z + (z < -2 ? 4 : 3.7)], 'brick');
  mason.door('South gate', [-17.1, 0, 9.65], [-13.1, 0, 9.65]);
  mason.door('East gate', [-2.35, 0, -5], [-2.35, 0, -1]);
  for (const [x, z] of [
    [-25.6, 9.6],
    [-2.4, 9.6],
  ]) {
    const tower = mason.solid(new CylinderGeometry(1.4, 1.5, 4, 12).translate(x, 2, z), 'stone');
    mason.solids.push(mason.add(new ConeGeometry(1.8, 2.6, 12).translate(x, 5.3, z), 'roof', tower));
  }
  mason.solid(new CylinderGeometry(1.3, 1.3, 0.9, 12).translate(-12, 0.45, 1), 'stone');
  mason.box([-17, 0, -13], [-13, 1.5, -10.5], 'wood');
}

export function sampleLevel(): SourceLevel {
  const mason = new Mason();
  addLand(mason);
  addKeep(mason);
  const { scenery, solids, doors, doorLeaves } = mason;
  const at = (x: number, y: number, z: number) => ({ x, y, z });
  return {
    name: 'The keep',
    scenery,
    solids,
    marks: { doors },
    doorLeaves,
    metre: 1,
    showcase: { path: [at(-23, 3, -15), at(27, 0, -17)], crowd: [at(22, 0, 9), at(-18, 0, 2)] },
  };
}
