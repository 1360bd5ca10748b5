// One map on the stage, with the tools that act on it.

import type { NavMap, Vec3 } from 'taut-navigation';
import type { Object3D } from 'three';
import { Game } from './game.js';
import { GameView } from './game-view.js';
import type { SourceLevel } from './level.js';
import { drawMap } from './map-view.js';
import { shortened, show, showGates, type Tool } from './panel.js';
import { discard, type Stage } from './stage.js';

const crowdSize = 40;

export class MapScene {
  readonly game: Game;
  readonly #view: GameView;
  readonly #mapView: ReturnType<typeof drawMap>;

  constructor(
    private readonly stage: Stage,
    map: NavMap,
    private readonly level?: SourceLevel,
    earlier?: MapScene,
  ) {
    this.game = new Game(map, earlier?.game);
    this.#view = new GameView(this.game);
    this.#mapView = drawMap(map, level !== undefined);
    stage.root.add(this.#mapView.view, this.#view.root);
    this.#showGates();
    this.refresh();
  }

  startShowcase(): void {
    const showcase = this.level?.showcase;
    if (!showcase) return;
    this.game.ends = showcase.path;
    this.game.spawn(showcase.crowd[0], 2 * crowdSize);
    this.game.send(showcase.crowd[1]);
    this.refresh();
  }

  update(seconds: number): void {
    const { game } = this;
    game.advance(seconds);
    const moving = this.#view.showAgents();
    const count = game.world.agentCount;
    show(
      'crowd-figures',
      count > 0 ? `${moving} of ${count} moving, ${Math.round(game.stepMicroseconds)} µs a step` : 'none',
    );
    for (const [name, leaves] of this.level?.doorLeaves ?? []) {
      leaves.forEach((leaf, side) => {
        const angle = game.world.isOpen(name) ? (side === 0 ? 1.9 : -1.9) : 0;
        leaf.rotation.y += (angle - leaf.rotation.y) * Math.min(1, 10 * seconds);
      });
    }
  }

  /** Uses a tool. To knock something down takes a bake, so that is left to the caller: it is returned. */
  click(event: MouseEvent, tool: Tool): Object3D | undefined {
    const doors = [...(this.level?.doorLeaves ?? [])];
    const hit = this.stage.pick(event, [
      ...this.#surfaces(),
      ...this.#view.crates.keys(),
      ...doors.flatMap(([, leaves]) => leaves),
    ]);
    if (!hit) return undefined;
    const { game } = this;
    const door = doors.find(([, leaves]) => leaves.includes(hit.object))?.[0];
    const crate = this.#view.crates.get(hit.object);
    const ground = game.nearestGround(hit.point);
    if (door !== undefined) {
      this.#toggle(door);
      this.#showGates();
    } else if (crate && (tool === 'crate' || tool === 'demolish')) game.removeCrate(crate);
    else if (tool === 'demolish') return hit.object;
    else if (tool === 'crate') game.addCrate(ground);
    else if (tool === 'spawn') game.spawn(ground, crowdSize);
    else if (tool === 'send') game.send(ground);
    else game.ends = game.ends.length === 1 ? [game.ends[0], ground] : [ground];
    this.refresh();
    return undefined;
  }

  /** Until its goal is clicked, the path follows the pointer. */
  hover(event: MouseEvent): void {
    const hit = this.game.ends.length === 1 ? this.stage.pick(event, [this.#mapView.ground]) : undefined;
    if (hit) this.#showPath([this.game.ends[0], this.game.nearestGround(hit.point)]);
  }

  refresh(): void {
    this.#view.showCrates();
    this.#showPath(this.game.ends);
  }

  dispose(): void {
    discard(this.#mapView.view);
    discard(this.#view.root);
    this.game.dispose();
  }

  #surfaces(): Object3D[] {
    return this.level?.solids ?? [this.#mapView.ground];
  }

  #toggle(gate: string): void {
    this.game.world.setOpen(gate, !this.game.world.isOpen(gate));
    this.refresh();
  }

  #showGates(): void {
    const { map, world } = this.game;
    const isOfLeaps = (gate: number) =>
      map.marks.links.some((link) => link.gate === gate && link.kind !== 'authored');
    const doors = map.marks.gates.filter(({ name }, gate) =>
      this.level ? this.level.doorLeaves.has(name) : !isOfLeaps(gate),
    );
    showGates(
      doors.map(({ name }) => ({ name, isOpen: world.isOpen(name) })),
      (name) => this.#toggle(name),
    );
  }

  #showPath(ends: Vec3[]): void {
    const answer = ends.length === 2 ? this.game.findPath(ends[0], ends[1]) : undefined;
    this.#view.showPath(ends, answer?.path);
    if (!answer) show('path-figures', 'none');
    else if (answer.path.status !== 'found') show('path-figures', 'the goal is cut off');
    else
      show(
        'path-figures',
        `${shortened(answer.path.length)} long, found in ${shortened(answer.microseconds)} µs`,
      );
  }
}
