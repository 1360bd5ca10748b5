import { TautError } from './errors.js';
import * as c from './interop/c-api.g.js';
import type { Handle } from './interop/handle.js';
import type { Runtime } from './interop/runtime.js';
import { checkedUint32, codeOf, putText, readText, readUint32, type Reader } from './interop/values.js';

/** A region, a terrain, a gate or a node: by its name, or by its place in the map's list. */
export type NameOrId = string | number;

/** Rates by terrain, such as `{ mud: 3, water: Infinity }`. */
export type Costs = Readonly<Record<string, number>>;

/** The ground as one query or agent sees it. */
export interface Filter {
  /** These override the profile's own rates. */
  costs?: Costs;
  /** The gates that are open to it, even while they are closed. */
  keys?: readonly NameOrId[];
  /** The kinds of link that it never takes. */
  barredLinks?: c.LinkKinds;
}

/** A map's marks. An id is a place in one of these lists. */
export class Marks {
  /** The first is the whole world. */
  readonly regions: readonly c.Region[];
  readonly terrains: readonly string[];
  readonly gates: readonly c.Gate[];
  readonly links: readonly c.Link[];
  readonly nodes: readonly c.Node[];
  readonly #ids = new Map<c.NameKind, Map<string, number>>();

  /** @internal */
  constructor(
    private readonly runtime: Runtime,
    private readonly map: Handle,
    counts: c.MapInfo,
  ) {
    const list = <Mark>(
      length: number,
      size: number,
      read: Reader<Mark>,
      call: (map: number, id: number, mark: number) => number,
    ) => Array.from({ length }, (_, id) => runtime.get(size, read, (mark) => call(map.address, id, mark)));
    const { functions } = runtime;
    this.regions = list(counts.regions, c.regionLayout.sizeOf, c.readRegion, functions.taut_map_region);
    this.terrains = list(counts.terrains, 4, readText, functions.taut_map_terrain);
    this.gates = list(counts.gates, c.gateLayout.sizeOf, c.readGate, functions.taut_map_gate);
    this.links = list(counts.links, c.linkLayout.sizeOf, c.readLink, functions.taut_map_link);
    this.nodes = list(counts.nodes, c.nodeLayout.sizeOf, c.readNode, functions.taut_map_node);
  }

  /** Finds an id by name, whatever the case of its ASCII letters. Throws if there is none. */
  idOf(kind: c.NameKind, name: NameOrId): number {
    if (typeof name === 'number') return checkedUint32(name);
    let ids = this.#ids.get(kind);
    if (ids === undefined) this.#ids.set(kind, (ids = new Map<string, number>()));
    const id = ids.get(name) ?? this.#lookUp(kind, name);
    ids.set(name, id);
    return id;
  }

  /** @internal */
  costsOf(costs: Costs): c.TerrainCostInput[] {
    if (Symbol.iterator in costs) throw new TypeError('costs must be a plain object, such as { mud: 3 }');
    return Object.entries(costs).map(([name, rate]) => ({ terrain: this.idOf('terrain', name), rate }));
  }

  /** @internal */
  filterOf<Options extends Filter>(options: Options): Omit<Options, 'costs' | 'keys'> & c.FilterInput {
    const { costs, keys } = options;
    if (costs === undefined && keys === undefined) return options as Options & c.FilterInput;
    return {
      ...options,
      costs: costs && this.costsOf(costs),
      keys: keys?.map((gate) => this.idOf('gate', gate)),
    };
  }

  // This may run while another call's arguments are being written, so it must not begin a call.
  #lookUp(kind: c.NameKind, name: string): number {
    const { heap, functions } = this.runtime;
    const id = heap.scratch(4);
    const code = functions.taut_map_find(
      this.map.address,
      codeOf(c.nameKindCodes, kind),
      putText(heap, name),
      id,
    );
    if (code !== c.errorCodes.ok)
      throw new TautError('unknownId', `the map has no ${kind} named ${JSON.stringify(name)}`);
    return readUint32(heap, id);
  }
}
