// The renderer, the camera and the lights. All that is drawn goes in `root`, in the level's own axes.

import {
  Box3,
  DirectionalLight,
  Group,
  HemisphereLight,
  Line,
  Mesh,
  NeutralToneMapping,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Object3D,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** Takes an object off the stage, and frees what the graphics card holds for it. */
export function discard(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    if (!(object instanceof Mesh || object instanceof Line)) return;
    const { geometry, material } = object as Mesh;
    for (const part of [geometry, ...[material].flat()]) part.dispose();
  });
}

export class Stage {
  readonly root = new Group();
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(32);
  readonly #sun = new DirectionalLight(0xfff1dc, 2.3);
  readonly #renderer: WebGLRenderer;
  readonly #controls: OrbitControls;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.intensity = 0.75;
    this.#scene.add(this.root, this.#sun, this.#sun.target, new HemisphereLight(0xcfe0ff, 0x5a5348, 1.25));
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.maxPolarAngle = Math.PI / 2;
    this.#controls.zoomToCursor = true;
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#resize();
  }

  /** Turns the level upright, and brings all of a box of it into view. */
  frame(bounds: Box3, isYUp: boolean): void {
    this.root.rotation.x = isYUp ? 0 : -Math.PI / 2;
    this.root.updateMatrixWorld();
    const { center, radius } = bounds
      .clone()
      .applyMatrix4(this.root.matrixWorld)
      .getBoundingSphere(new Sphere());
    const away = (3.15 * radius) / Math.min(1, this.#camera.aspect / 1.5);
    this.#controls.target.copy(center);
    this.#camera.position.copy(center).addScaledVector(new Vector3(0.3, 0.95, 1).normalize(), away);
    Object.assign(this.#camera, { near: radius / 50, far: radius * 40 }).updateProjectionMatrix();
    this.#controls.update();
    this.#sun.target.position.copy(center);
    this.#sun.position.copy(center).addScaledVector(new Vector3(-0.55, 1, 0.45).normalize(), 2 * radius);
    this.#sun.shadow.normalBias = radius / 400;
    const view = {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: radius,
      far: 3 * radius,
    };
    Object.assign(this.#sun.shadow.camera, view).updateProjectionMatrix();
  }

  /** The nearest of these objects under the pointer, and the point of it in the level's axes. */
  pick(
    { offsetX, offsetY }: MouseEvent,
    objects: Object3D[],
  ): { object: Object3D; point: Vector3 } | undefined {
    const ray = new Raycaster();
    ray.setFromCamera(
      new Vector2((2 * offsetX) / this.canvas.clientWidth - 1, 1 - (2 * offsetY) / this.canvas.clientHeight),
      this.#camera,
    );
    const hit = ray.intersectObjects(objects, false).at(0);
    return hit && { object: hit.object, point: this.root.worldToLocal(hit.point) };
  }

  run(update: (seconds: number) => void): void {
    let last: number | undefined;
    this.#renderer.setAnimationLoop((now) => {
      update((now - (last ?? now)) / 1000);
      last = now;
      this.#renderer.render(this.#scene, this.#camera);
    });
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(width, height, false);
    // The level is centred in what the panel leaves free.
    const [across, down] = width > 760 ? [-154, 70] : [0, -0.1 * height];
    this.#camera.setViewOffset(width, height, across, down, width, height);
  }
}
