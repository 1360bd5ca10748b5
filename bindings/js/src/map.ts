import * as c from './interop/c-api.g.js';
import { freeing, Handle, Resource } from './interop/handle.js';
import { loadRuntime, type Runtime } from './interop/runtime.js';
import {
  checkedUint32,
  putBytes,
  putVec3,
  readUint32,
  readVec3,
  vec3Size,
  type Bytes,
  type Vec3,
  type Vec3Input,
} from './interop/values.js';
import { Marks, type NameOrId } from './marks.js';
import { Profile } from './profile.js';

/** A baked map. It never changes, and any number of pathfinders and worlds may share it. */
export class NavMap extends Resource {
  /** The settings that it was baked with, as TOML. */
  readonly settings: string;
  readonly memoryBytes: number;
  readonly marks: Marks;
  /** One for each size of agent. */
  readonly profiles: readonly Profile[];

  private constructor(
    /** @internal */ readonly runtime: Runtime,
    address: number,
  ) {
    const { functions } = runtime;
    super(new Handle(address, freeing(functions.taut_map_free, address)));
    const info = runtime.get(c.mapInfoLayout.sizeOf, c.readMapInfo, (result) =>
      functions.taut_map_get_info(address, result),
    );
    this.settings = info.settings;
    this.memoryBytes = info.memoryBytes;
    this.marks = new Marks(runtime, this.handle, info);
    this.profiles = Array.from(
      { length: info.profiles },
      (_, id) => new Profile(runtime, this.handle, this.marks, id),
    );
  }

  /** Loads the bytes of a .taut file. Any bytes are safe to pass, and none is needed afterwards. */
  static async load(file: Bytes): Promise<NavMap> {
    const runtime = await loadRuntime();
    const address = runtime.get(4, readUint32, (map) =>
      runtime.functions.taut_map_load(putBytes(runtime.heap, file), file.byteLength, 0, map),
    );
    return new NavMap(runtime, address);
  }

  /** The profile of that name or number. The default is the first. */
  profile(name: NameOrId | Profile = 0): Profile {
    if (typeof name === 'object') {
      if (!this.profiles.includes(name)) throw new RangeError('the profile is of another map');
      return name;
    }
    const profile = this.profiles.at(this.marks.idOf('profile', name));
    if (profile === undefined) throw new RangeError(`the map has no profile ${String(name)}`);
    return profile;
  }

  /** The point of a link's arc that is a fraction of the way from its `from` to its `to`. */
  pointOnLink(link: number, fraction: number): Vec3 {
    return this.runtime.get(vec3Size, readVec3, (point) =>
      this.runtime.functions.taut_map_point_on_link(
        this.handle.address,
        checkedUint32(link),
        fraction,
        point,
      ),
    );
  }

  regionContains(region: NameOrId, point: Vec3Input): boolean {
    const { heap, functions } = this.runtime;
    return (
      functions.taut_region_contains(
        this.handle.address,
        this.marks.idOf('region', region),
        putVec3(heap.begin(), point),
      ) !== 0
    );
  }
}
