// Draws a map: its ground as a tint over the level, its edges, and its links as arcs.

import type { Ink, NavMap, Profile, Vec3 } from 'taut-navigation';
import {
  BufferGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Vector3,
  type Material,
} from 'three';

const vector = ({ x, y, z }: Vec3) => new Vector3(x, y, z);
const segmentsOf = (points: Vec3[]) =>
  points.slice(1).flatMap((point, i) => [vector(points[i]), vector(point)]);

export const upOf = ({ info }: Profile): Vector3 =>
  info.isYUp ? new Vector3(0, 1, 0) : new Vector3(0, 0, 1);

export function arcOf(map: NavMap, link: number): Vec3[] {
  return Array.from({ length: 17 }, (_, i) => map.pointOnLink(link, i / 16));
}

// A triangle of the map may span a hill or a flight of stairs. Each is halved until it lies on the ground.
function draped(profile: Profile, corners: Vector3[]): Vector3[] {
  const maxCorners = 150_000;
  const { radius, climb, isFlat } = profile.info;
  if (isFlat) return corners;
  const groundBetween = (from: Vector3, to: Vector3) => {
    const middle = from.clone().lerp(to, 0.5);
    const ground = vector(profile.followGround([from, middle])?.at(-1) ?? middle);
    return { ground, isStraight: ground.distanceTo(middle) < climb / 4 };
  };
  const done: Vector3[] = [];
  const queue = [...corners];
  for (let next = 0; next < queue.length; next += 3) {
    const sides = [0, 1, 2].map((i) => [0, 1, 2].map((j) => queue[next + ((i + j) % 3)]));
    const [a, b, c] = sides.reduce((longest, side) =>
      side[0].distanceTo(side[1]) > longest[0].distanceTo(longest[1]) ? side : longest,
    );
    const middle =
      queue.length < maxCorners && a.distanceTo(b) > 1.5 * radius ? groundBetween(a, b) : undefined;
    if (
      !middle ||
      (middle.isStraight && [a, b, middle.ground].every((end) => groundBetween(c, end).isStraight))
    )
      done.push(a, b, c);
    else queue.push(a, middle.ground, c, middle.ground, b, c);
  }
  return done;
}

// Draws a material as though it were this much nearer to the eye, so that it does not sink into the level.
function pullForwards(material: Material, distance: number): void {
  material.onBeforeCompile = (shader) => {
    shader.uniforms.pull = { value: distance };
    shader.vertexShader = `uniform float pull;\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      '$&\ngl_Position = projectionMatrix * vec4(mvPosition.xyz - pull * normalize(mvPosition.xyz), 1.0);',
    );
  };
}

/** With no level under it, the ground is drawn solid. */
export function drawMap(map: NavMap, hasLevel: boolean): { view: Group; ground: Mesh } {
  const profile = map.profile();
  const corners: Vector3[] = [];
  const edges: Vector3[] = [];
  const shownInks: Ink[] = hasLevel ? ['wall'] : ['wall', 'door', 'border'];
  profile.paint({
    triangle: (a, b, c, ink) => ink === 'ground' && corners.push(vector(a), vector(b), vector(c)),
    line: (a, b, ink) =>
      shownInks.includes(ink) &&
      edges.push(...segmentsOf(profile.info.isFlat ? [a, b] : (profile.followGround([a, b]) ?? [a, b]))),
  });
  const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1, side: DoubleSide };
  const ground = new Mesh(
    new BufferGeometry().setFromPoints(draped(profile, corners)),
    hasLevel
      ? new MeshBasicMaterial({
          ...offset,
          color: 0x6fe3ff,
          transparent: true,
          opacity: 0.2,
          depthWrite: false,
        })
      : new MeshStandardMaterial({ ...offset, color: 0x8fb7c9, roughness: 1, flatShading: true }),
  );
  ground.receiveShadow = true;
  const lines = (points: Vector3[], color: number) =>
    new LineSegments(
      new BufferGeometry().setFromPoints(points),
      new LineBasicMaterial({ color, transparent: true, opacity: 0.8 }),
    );
  const arcs = map.marks.links.flatMap((_, link) => segmentsOf(arcOf(map, link)));
  const parts = [ground, lines(edges, 0xd9f8ff), lines(arcs, 0xb98cff)];
  if (hasLevel)
    for (const { material } of parts)
      pullForwards(material, 1.5 * profile.info.climb + profile.info.radius / 2);
  return { view: new Group().add(...parts), ground };
}
