import type { Painter, Requirement, Watcher } from './callbacks.js';
import { Crowd } from './crowd.js';
import * as c from './interop/c-api.g.js';
import { freeing, Handle, Resource } from './interop/handle.js';
import {
  idSize,
  putAgentId,
  putObstacleId,
  putWatchId,
  readAgentId,
  readObstacleId,
  readWatchId,
  writeAgentId,
  type AgentId,
  type ObstacleId,
  type WatchId,
} from './interop/ids.js';
import { paintWith, requirements, watchers, type Runtime } from './interop/runtime.js';
import {
  bitsOf,
  checked,
  checkedUint32,
  codeOf,
  itemsAt,
  needed,
  none,
  put,
  putBytes,
  putItems,
  putText,
  putVec3,
  readBool,
  readUint32,
  readVec3,
  vec3Size,
  writeUint32,
  type Bytes,
  type Reader,
  type Vec3,
  type Vec3Input,
} from './interop/values.js';
import type { NavMap } from './map.js';
import type { Costs, Marks, NameOrId } from './marks.js';
import type { Shape } from './shape.js';
import type {
  AgentChanges,
  AgentOptions,
  Area,
  GoalOptions,
  GroupOptions,
  LinkRules,
  ObstacleOptions,
  Selection,
  WorldOptions,
} from './world-options.js';

export interface AgentPath {
  goal: Vec3 | undefined;
  /** The next few corners, as far as the next link. */
  points: Vec3[];
  distanceLeft: number;
  leader: AgentId | undefined;
  nextLink: number | undefined;
  isPartial: boolean;
}

/**
 * A crowd on a map, with its obstacles and gates. The same calls always give the same results.
 * Each order returns how many agents took it.
 */
export class World extends Resource {
  /** @internal */
  readonly runtime: Runtime;
  readonly marks: Marks;
  readonly map: NavMap;
  readonly #crowd: Crowd;
  readonly #states: number;

  // The module refers to these only weakly.
  #watchers = new Map<WatchId, Watcher>();
  #requirements = new Map<string, Requirement>();

  constructor(map: NavMap, options: WorldOptions = {}) {
    const { heap, functions } = map.runtime;
    let maxAgents = 0;
    const address = map.runtime.get(4, readUint32, (world) => {
      const struct = heap.scratch(c.worldOptionsLayout.sizeOf);
      functions.taut_world_defaults(struct);
      c.writeWorldOptions(heap, struct, { ...options, onlyProfile: 0 });
      maxAgents = readUint32(heap, struct + c.worldOptionsLayout.maxAgents);
      return functions.taut_world_new(map.handle.address, struct, world);
    });
    const states = heap.allocate(maxAgents * c.agentStateLayout.sizeOf);
    super(
      new Handle(
        address,
        freeing(functions.taut_world_free, address, { free: heap.free.bind(heap, states) }),
        map.handle,
      ),
    );
    this.runtime = map.runtime;
    this.marks = map.marks;
    this.map = map;
    this.#states = states;
    this.#crowd = new Crowd(maxAgents);
  }

  /** Advances the world, and returns how many events that raised. It makes no garbage. */
  step(seconds: number): number {
    const { heap, functions } = this.runtime;
    const count = heap.begin().scratch(4);
    this.runtime.check(functions.taut_world_step(this.handle.address, seconds, count));
    return readUint32(heap, count);
  }

  /** The last step's events, or only those of one kind. */
  events(kind?: c.EventKind): c.Event[] {
    const { heap, functions } = this.runtime;
    const event = heap.begin().scratch(c.eventLayout.sizeOf);
    const code = kind && codeOf(c.eventKindCodes, kind);
    const events = [];
    for (let i = 0; functions.taut_world_event(this.handle.address, i, event) === c.errorCodes.ok; ++i) {
      if (code === undefined || readUint32(heap, event + c.eventLayout.kind) === code)
        events.push(c.readEvent(heap, event));
    }
    return events;
  }

  /** Reads every agent's state into the same arrays as last time. It makes no garbage. */
  readCrowd(): Crowd {
    const { heap, functions } = this.runtime;
    const count = heap.begin().scratch(4);
    this.runtime.check(
      functions.taut_world_states(this.handle.address, this.#states, this.#crowd.ids.length, count),
    );
    return this.#crowd.fill(heap, this.#states, readUint32(heap, count));
  }

  addAgent(options: AgentOptions): AgentId {
    const { heap, functions } = this.runtime;
    return this.runtime.get(idSize, readAgentId, (agent) => {
      const struct = heap.scratch(c.agentOptionsLayout.sizeOf);
      functions.taut_agent_defaults(struct);
      const profile = options.profile === undefined ? 0 : this.map.profile(options.profile).address;
      c.writeAgentOptions(heap, struct, {
        ...this.marks.filterOf(options),
        position: needed(options.position),
        profile,
      });
      return functions.taut_world_add_agent(this.handle.address, struct, agent);
    });
  }

  get agentCount(): number {
    return this.runtime.functions.taut_world_agent_count(this.handle.address);
  }

  stateOf(agent: AgentId): c.AgentState {
    const { heap, functions } = this.runtime;
    return this.runtime.get(c.agentStateLayout.sizeOf, c.readAgentState, (state) =>
      functions.taut_world_state_of(this.handle.address, putAgentId(heap, agent), state),
    );
  }

  pathOf(agent: AgentId): AgentPath {
    const { heap, functions } = this.runtime;
    const capacity = 64;
    let points = 0;
    const path = this.runtime.get(c.agentPathLayout.sizeOf, c.readAgentPath, (result) =>
      functions.taut_world_path_of(
        this.handle.address,
        putAgentId(heap, agent),
        (points = heap.scratch(capacity * vec3Size)),
        capacity,
        result,
      ),
    );
    return {
      goal: path.hasGoal ? path.goal : undefined,
      points: itemsAt(heap, points, path.cornerCount, vec3Size, readVec3),
      distanceLeft: path.distanceLeft,
      leader: path.leader === 0 ? undefined : path.leader,
      nextLink: path.nextLink === none ? undefined : path.nextLink,
      isPartial: path.isPartial,
    };
  }

  /** The agent whose body covers a point. */
  agentAt(point: Vec3Input): AgentId | undefined {
    const { heap, functions } = this.runtime;
    return this.runtime.find(idSize, readAgentId, (agent) =>
      functions.taut_world_agent_at(this.handle.address, putVec3(heap, point), agent),
    );
  }

  /** Up to `count` agents, the nearest first. */
  nearestAgents(point: Vec3Input, count: number): AgentId[] {
    const { heap, functions } = this.runtime;
    return this.#ids(readAgentId, Math.min(count, this.agentCount), (...list) =>
      functions.taut_world_nearest_agents(this.handle.address, putVec3(heap, point), ...list),
    );
  }

  findAgents(who: Selection): AgentId[] {
    return this.#ids(readAgentId, this.agentCount, (...list) =>
      this.runtime.functions.taut_world_find_agents(this.handle.address, this.#putSelection(who), ...list),
    );
  }

  send(who: Selection, goal: Vec3Input, options: GoalOptions = {}): number {
    const { heap, functions } = this.runtime;
    return this.#order(who, (world, agents, count) =>
      functions.taut_world_send_with(
        world,
        agents,
        putVec3(heap, goal),
        put(heap, c.goalOptionsLayout.sizeOf, c.writeGoalOptions, options),
        count,
      ),
    );
  }

  /** Sends each agent to a place of its own round the goal. */
  sendGroup(agents: readonly AgentId[], goal: Vec3Input, options: GroupOptions = {}): number {
    const { heap, functions } = this.runtime;
    return this.runtime.get(4, readUint32, (count) => {
      const struct = put(heap, c.groupOptionsLayout.sizeOf, c.writeGroupOptions, options);
      return functions.taut_world_send_group(
        this.handle.address,
        putItems(heap, agents, idSize, writeAgentId),
        agents.length,
        putVec3(heap, goal),
        struct,
        count,
      );
    });
  }

  follow(who: Selection, leader: AgentId, stoppingDistance = 0): number {
    const { heap, functions } = this.runtime;
    return this.#order(who, (world, agents, count) =>
      functions.taut_world_follow(world, agents, putAgentId(heap, leader), stoppingDistance, count),
    );
  }

  /** Sends agents to the nearest side of an obstacle. */
  approach(who: Selection, obstacle: ObstacleId, stoppingDistance = 0): number {
    const { heap, functions } = this.runtime;
    return this.#order(who, (world, agents, count) =>
      functions.taut_world_approach(world, agents, putObstacleId(heap, obstacle), stoppingDistance, count),
    );
  }

  stop(who: Selection): number {
    return this.#order(who, this.runtime.functions.taut_world_stop);
  }

  /** The agents keep their places, and cannot be shoved from them. */
  hold(who: Selection): number {
    return this.#order(who, this.runtime.functions.taut_world_hold);
  }

  pause(who: Selection): number {
    return this.#order(who, this.runtime.functions.taut_world_pause);
  }

  resume(who: Selection): number {
    return this.#order(who, this.runtime.functions.taut_world_resume);
  }

  remove(who: Selection): number {
    return this.#order(who, this.runtime.functions.taut_world_remove);
  }

  face(who: Selection, direction: Vec3Input): number {
    const { heap, functions } = this.runtime;
    return this.#order(who, (world, agents, count) =>
      functions.taut_world_face(world, agents, putVec3(heap, direction), count),
    );
  }

  change(who: Selection, changes: AgentChanges): number {
    const { heap, functions } = this.runtime;
    const fields = (Object.keys(changes) as (keyof AgentChanges)[]).filter(
      (name) => changes[name] !== undefined,
    );
    return this.#order(who, (world, agents, count) =>
      functions.taut_world_change(
        world,
        agents,
        put(heap, c.agentChangesLayout.sizeOf, c.writeAgentChanges, { ...changes, fields }),
        count,
      ),
    );
  }

  setCosts(who: Selection, costs: Costs): number {
    const { heap, functions } = this.runtime;
    const list = this.marks.costsOf(costs);
    return this.#order(who, (world, agents, count) =>
      functions.taut_world_set_costs(
        world,
        agents,
        putItems(heap, list, c.terrainCostLayout.sizeOf, c.writeTerrainCost),
        list.length,
        count,
      ),
    );
  }

  setKeys(who: Selection, keys: readonly NameOrId[]): number {
    const { heap, functions } = this.runtime;
    const gates = keys.map((gate) => this.marks.idOf('gate', gate));
    return this.#order(who, (world, agents, count) =>
      functions.taut_world_set_keys(
        world,
        agents,
        putItems(heap, gates, 4, writeUint32),
        gates.length,
        count,
      ),
    );
  }

  setBarredLinks(who: Selection, kinds: c.LinkKinds): number {
    return this.#order(who, (world, agents, count) =>
      this.runtime.functions.taut_world_set_barred_links(
        world,
        agents,
        bitsOf(c.linkKindsCodes, kinds),
        count,
      ),
    );
  }

  /** Moves an agent by a velocity, as a player's input does. */
  drive(agent: AgentId, velocity: Vec3Input): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_drive(
        this.handle.address,
        putAgentId(heap.begin(), agent),
        putVec3(heap, velocity),
      ),
    );
  }

  /** Takes an agent's position from the game's own physics or animation. */
  setPosition(agent: AgentId, position: Vec3Input, velocity?: Vec3Input): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_set_position(
        this.handle.address,
        putAgentId(heap.begin(), agent),
        putVec3(heap, position),
        velocity ? putVec3(heap, velocity) : 0,
      ),
    );
  }

  teleport(agent: AgentId, position: Vec3Input, velocity: Vec3Input = { x: 0, y: 0 }): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_teleport(
        this.handle.address,
        putAgentId(heap.begin(), agent),
        putVec3(heap, position),
        putVec3(heap, velocity),
      ),
    );
  }

  addObstacle(options: ObstacleOptions): ObstacleId {
    const { heap, functions } = this.runtime;
    return this.runtime.get(idSize, readObstacleId, (obstacle) => {
      const struct = heap.scratch(c.obstacleOptionsLayout.sizeOf);
      functions.taut_obstacle_defaults(struct);
      const { points, radius, ...rest } = options;
      c.writeObstacleOptions(heap, struct, { ...rest, shape: { points, radius } });
      return functions.taut_world_add_obstacle(this.handle.address, struct, obstacle);
    });
  }

  moveObstacle(obstacle: ObstacleId, shape: Shape): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_move_obstacle(
        this.handle.address,
        putObstacleId(heap.begin(), obstacle),
        put(heap, c.shapeLayout.sizeOf, c.writeShape, shape),
      ),
    );
  }

  removeObstacle(obstacle: ObstacleId): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_remove_obstacle(this.handle.address, putObstacleId(heap.begin(), obstacle)),
    );
  }

  obstacles(): ObstacleId[] {
    const { functions } = this.runtime;
    return this.#ids(readObstacleId, functions.taut_world_obstacle_count(this.handle.address), (...list) =>
      functions.taut_world_obstacles(this.handle.address, ...list),
    );
  }

  /** An obstacle as it is now, wherever it has been pushed. */
  obstacleOf(obstacle: ObstacleId): c.ObstacleState {
    const { heap, functions } = this.runtime;
    const withRoomFor = (count: number) =>
      this.runtime.get(c.obstacleStateLayout.sizeOf, c.readObstacleState, (state) =>
        functions.taut_world_obstacle_of(
          this.handle.address,
          putObstacleId(heap, obstacle),
          heap.scratch(count * vec3Size),
          count,
          state,
        ),
      );
    return withRoomFor(withRoomFor(0).pointCount);
  }

  setOpen(gate: NameOrId, isOpen: boolean): void {
    this.runtime.heap.begin();
    this.runtime.check(
      this.runtime.functions.taut_world_set_open(
        this.handle.address,
        this.marks.idOf('gate', gate),
        Number(checked(isOpen, 'boolean')),
      ),
    );
  }

  isOpen(gate: NameOrId): boolean {
    return this.runtime.get(4, readBool, (result) =>
      this.runtime.functions.taut_world_is_open(this.handle.address, this.marks.idOf('gate', gate), result),
    );
  }

  /** A rule that is left out stays as it is. */
  setLinkRules(link: number, rules: LinkRules): void {
    const { heap, functions } = this.runtime;
    const struct = heap.begin().scratch(c.linkRulesLayout.sizeOf);
    this.runtime.check(functions.taut_world_link_rules(this.handle.address, checkedUint32(link), struct));
    c.writeLinkRules(heap, struct, rules);
    this.runtime.check(functions.taut_world_set_link_rules(this.handle.address, link, struct));
  }

  watch(area: Area, watcher: Watcher): WatchId {
    const watch = this.runtime.get(idSize, readWatchId, (result) =>
      this.runtime.functions.taut_world_watch(
        this.handle.address,
        this.#putSelection(area),
        this.#putWatcher(watcher),
        result,
      ),
    );
    this.#watchers.set(watch, watcher);
    return watch;
  }

  changeWatch(watch: WatchId, area: Area): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_change_watch(
        this.handle.address,
        putWatchId(heap.begin(), watch),
        this.#putSelection(area),
      ),
    );
  }

  /** Gives a watcher to a watch, such as one that a save has brought. */
  setWatcher(watch: WatchId, watcher: Watcher): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_set_watcher(
        this.handle.address,
        putWatchId(heap.begin(), watch),
        this.#putWatcher(watcher),
      ),
    );
    this.#watchers.set(watch, watcher);
  }

  dropWatch(watch: WatchId): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(functions.taut_world_drop_watch(this.handle.address, putWatchId(heap.begin(), watch)));
    this.#watchers.delete(watch);
  }

  /** Supplies a test that the map's tactics name. */
  provide(name: string, requirement: Requirement): void {
    const { heap, functions } = this.runtime;
    const struct = heap.begin().scratch(c.requirementLayout.sizeOf);
    functions.makeRequirement(struct, requirements.add(requirement));
    this.runtime.check(functions.taut_world_provide(this.handle.address, putText(heap, name), struct));
    this.#requirements.set(name, requirement);
  }

  /** What an agent's tactics tree last decided. Bit n of `reached` stands for the tree's node n. */
  decisionOf(agent: AgentId): c.Decision {
    const { heap, functions } = this.runtime;
    return this.runtime.get(c.decisionLayout.sizeOf, c.readDecision, (decision) =>
      functions.taut_world_decision_of(this.handle.address, putAgentId(heap, agent), decision),
    );
  }

  /** The bytes are the same as C++ or C# would save. */
  save(): Uint8Array {
    const { heap, functions } = this.runtime;
    const size = this.runtime.get(4, readUint32, (result) =>
      functions.taut_world_save(this.handle.address, 0, 0, result),
    );
    const buffer = heap.scratch(size);
    this.runtime.check(functions.taut_world_save(this.handle.address, buffer, size, heap.scratch(4)));
    return heap.bytes.slice(buffer, buffer + size);
  }

  restore(save: Bytes): void {
    const { heap, functions } = this.runtime;
    this.runtime.check(
      functions.taut_world_restore(this.handle.address, putBytes(heap.begin(), save), save.byteLength),
    );
  }

  /** Makes this new world carry on from one on an earlier map. Handles stay good. Dispose of the old world afterwards. */
  takeOver(old: World): void {
    this.runtime.check(this.runtime.functions.taut_world_take_over(this.handle.address, old.handle.address));
    this.#watchers = new Map(old.#watchers);
  }

  /** Draws the obstacles, the closed doors, and the agents with their paths. */
  paint(painter: Painter): void {
    paintWith(painter, (address) => this.runtime.functions.taut_paint_world(this.handle.address, address));
  }

  #putSelection(who: Selection): number {
    let selection: c.SelectionInput;
    if (typeof who === 'number') selection = { kind: 'agent', agent: who };
    else if (who === 'everyone') selection = { kind: 'everyone' };
    else if (Array.isArray(who)) throw new TypeError('only sendGroup takes a list of agents');
    else if ('region' in who) selection = { kind: 'region', region: this.marks.idOf('region', who.region) };
    else selection = { kind: 'shape', shape: who };
    return put(this.runtime.heap, c.selectionLayout.sizeOf, c.writeSelection, selection);
  }

  #putWatcher(watcher: Watcher): number {
    const struct = this.runtime.heap.scratch(c.watcherLayout.sizeOf);
    this.runtime.functions.makeWatcher(struct, watchers.add(watcher));
    return struct;
  }

  #order(who: Selection, call: (world: number, agents: number, count: number) => number): number {
    return this.runtime.get(4, readUint32, (count) =>
      call(this.handle.address, this.#putSelection(who), count),
    );
  }

  #ids(
    read: Reader<number>,
    capacity: number,
    call: (buffer: number, capacity: number, count: number) => number,
  ): number[] {
    const { heap } = this.runtime;
    const buffer = heap.begin().scratch(checkedUint32(capacity) * idSize);
    const count = heap.scratch(4);
    this.runtime.check(call(buffer, capacity, count));
    return itemsAt(heap, buffer, readUint32(heap, count), idSize, read);
  }
}
