// Draws what moves: the agents, the crates and the clicked path.

import type { Activity, NavMap, Path, Vec3 } from 'taut-navigation';
import {
  BoxGeometry,
  CapsuleGeometry,
  Color,
  Group,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
  Vector3,
} from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { maxAgents, type Crate, type Game } from './game.js';
import { arcOf, upOf } from './map-view.js';
import { discard } from './stage.js';

const pathColour = 0xffb547;
const walkingColour = new Color(0xff6b57);
const activityColours: Partial<Record<Activity, Color>> = {
  idle: new Color(0xf4f1ea),
  arrived: new Color(0x4f8dff),
  atLink: new Color(0xb98cff),
  blocked: new Color(0x59606e),
};

// A path's points, with those that keep it on the ground and on the arcs of its links.
function courseOf(map: NavMap, { points, links }: Path): Vec3[] {
  return points.slice(1).flatMap((end, i) => {
    const link = links.find(({ from }) => from === i)?.link;
    if (link === undefined) return map.profile().followGround([points[i], end]) ?? [points[i], end];
    const arc = arcOf(map, link);
    const gapTo = (point: Vec3) => new Vector3().copy(point).distanceTo(end);
    return gapTo(arc[0]) < gapTo(arc[arc.length - 1]) ? arc.reverse() : arc;
  });
}

export class GameView {
  readonly root = new Group();
  readonly crates = new Map<Object3D, Crate>();
  readonly #agents: InstancedMesh;
  readonly #up: Vector3;
  readonly #placer = new Object3D();
  #path = new Group();

  constructor(private readonly game: Game) {
    const { radius } = game;
    const height = Math.max(game.profile.info.isFlat ? 4 * radius : game.profile.info.height, 2 * radius);
    this.#up = upOf(game.profile);
    const body = new CapsuleGeometry(radius, height - 2 * radius, 3, 10).translate(0, height / 2, 0);
    this.#agents = new InstancedMesh(
      game.profile.info.isYUp ? body : body.rotateX(Math.PI / 2),
      new MeshStandardMaterial({ roughness: 0.5 }),
      maxAgents,
    );
    this.#agents.setColorAt(0, walkingColour);
    Object.assign(this.#agents, { castShadow: true, frustumCulled: false });
    this.root.add(this.#agents);
    this.showCrates();
  }

  /** Returns how many agents are on their way. */
  showAgents(): number {
    const crowd = this.game.world.readCrowd();
    let moving = 0;
    for (let i = 0; i < crowd.count; ++i) {
      const activity = crowd.activityAt(i);
      this.#placer.position.fromArray(crowd.positions, 3 * i);
      this.#placer.updateMatrix();
      this.#agents.setMatrixAt(i, this.#placer.matrix);
      this.#agents.setColorAt(i, activityColours[activity] ?? walkingColour);
      if (activity === 'walking' || activity === 'queued' || activity === 'atLink') ++moving;
    }
    this.#agents.count = crowd.count;
    this.#agents.instanceMatrix.needsUpdate = true;
    if (this.#agents.instanceColor) this.#agents.instanceColor.needsUpdate = true;
    return moving;
  }

  showCrates(): void {
    for (const mesh of this.crates.keys()) discard(mesh);
    this.crates.clear();
    for (const crate of this.game.crates) {
      const mesh = new Mesh(
        new BoxGeometry(crate.width, crate.width, crate.width),
        new MeshStandardMaterial({ color: 0xd9a05b, roughness: 0.8 }),
      );
      mesh.position.copy(crate.centre).addScaledVector(this.#up, crate.width / 2);
      mesh.castShadow = mesh.receiveShadow = true;
      this.root.add(mesh);
      this.crates.set(mesh, crate);
    }
  }

  showPath(ends: Vec3[], path?: Path): void {
    discard(this.#path);
    this.#path = new Group();
    this.#path.position.copy(this.#up).multiplyScalar(0.6 * this.game.radius);
    for (const end of ends) {
      const marker = new Mesh(
        new SphereGeometry(1.1 * this.game.radius, 16, 12),
        new MeshBasicMaterial({ color: pathColour }),
      );
      marker.position.copy(end);
      this.#path.add(marker);
    }
    if (path && path.points.length > 1) {
      const geometry = new LineGeometry().setPositions(
        courseOf(this.game.map, path).flatMap(({ x, y, z }) => [x, y, z]),
      );
      // The second line shows the path faintly through whatever hides it.
      for (const style of [{}, { depthTest: false, transparent: true, opacity: 0.3 }])
        this.#path.add(new Line2(geometry, new LineMaterial({ color: pathColour, linewidth: 4, ...style })));
    }
    this.root.add(this.#path);
  }
}
