import * as c from '../interop/c-api.g.js';
import { freeing, Handle, Resource } from '../interop/handle.js';
import { loaderOf, type Module } from '../interop/module.js';
import {
  checkedUint32,
  put,
  putBytes,
  putText,
  readDouble,
  readText,
  readUint32,
  textAt,
} from '../interop/values.js';
import { putFlatLevel, putMarks, putMesh, putTransform, type Part } from './parts.js';
import { tomlOf, type Settings } from './settings.js';

export interface Built {
  /** The bytes of a .taut file, for `NavMap.load`, or of a chunk. */
  file: Uint8Array<ArrayBuffer>;
  warnings: string[];
  /** How many tiles of a 3D level could not be kept from the last build. */
  tilesBuilt: number;
}

/** `fraction` runs from 0 to 1, and never falls. */
export type ProgressListener = (fraction: number, stage: string) => void;

type Functions = c.BuilderFunctions & { reportingJobs: () => number };

let betweenPieces: (() => void) | undefined;

const loadBuilder = loaderOf<Functions>(
  () => new URL('../builder.wasm', import.meta.url),
  { betweenPieces: () => betweenPieces?.() },
  ({ heap, functions }, code) =>
    code === c.errorCodes.outOfMemory
      ? 'there is not enough memory'
      : textAt(heap, functions.taut_builder_message()),
);

/**
 * Makes maps from parts that come and go, on the calling thread. A build redoes only what has
 * changed, and gives the same bytes as a fresh one would. `BackgroundBuilder` is the same in a worker.
 */
export class Builder extends Resource {
  readonly #module: Module<Functions>;

  private constructor(module: Module<Functions>, address: number) {
    super(new Handle(address, freeing(module.functions.taut_builder_free, address)));
    this.#module = module;
  }

  static async create(settings: Settings | string = {}): Promise<Builder> {
    const module = await loadBuilder();
    return new Builder(
      module,
      module.get(4, readUint32, (builder) =>
        module.functions.taut_builder_new(putText(module.heap, tomlOf(settings)), builder),
      ),
    );
  }

  /** Adds a part, or replaces the one with the same id, which is a whole number of your choice. */
  put(id: number, part: Part): void {
    const { heap, functions } = this.#module;
    const target = [this.handle.address, BigInt(checkedUint32(id))] as const;
    if (Object.keys(part).length > 1)
      throw new TypeError('a part has just one of mesh, flatLevel, marks, obstacle and chunk');
    heap.begin();
    let code;
    if ('mesh' in part)
      code = functions.taut_builder_put_triangles(
        ...target,
        putMesh(heap, part.mesh),
        putTransform(heap, part.mesh.transform),
      );
    else if ('flatLevel' in part)
      code = functions.taut_builder_put_flat_level(...target, putFlatLevel(heap, part.flatLevel));
    else if ('marks' in part) code = functions.taut_builder_put_marks(...target, putMarks(heap, part.marks));
    else if ('obstacle' in part)
      code = functions.taut_builder_put_obstacle(
        ...target,
        put(heap, c.shapeLayout.sizeOf, c.writeShape, part.obstacle),
      );
    else if ('chunk' in part)
      code = functions.taut_builder_put_chunk(...target, putBytes(heap, part.chunk), part.chunk.byteLength);
    else throw new TypeError('a part must have a mesh, a flatLevel, marks, an obstacle or a chunk');
    this.#module.check(code);
  }

  /** Returns whether there was such a part. */
  erase(id: number): boolean {
    return (
      this.#module.functions.taut_builder_erase(this.handle.address, BigInt(checkedUint32(id))) ===
      c.errorCodes.ok
    );
  }

  /** Goes back to the parts of the last build that succeeded. */
  revert(): void {
    this.#module.check(this.#module.functions.taut_builder_revert(this.handle.address));
  }

  /** To cancel the build, throw from `onProgress`. */
  build(onProgress?: ProgressListener): Built {
    if (betweenPieces) throw new Error('a build cannot start within another');
    const { heap, functions } = this.#module;
    const build = this.#module.get(4, readUint32, (result) =>
      functions.taut_builder_begin(this.handle.address, result),
    );
    let reported = -1;
    const report = () => {
      const [stage, fraction] = [heap.scratch(4), heap.scratch(8)];
      functions.taut_build_progress(build, stage, fraction);
      // A listener may post a message or draw, so it hears only of each whole percent.
      if (readDouble(heap, fraction) >= reported + 0.01)
        onProgress?.((reported = readDouble(heap, fraction)), readText(heap, stage));
      return true;
    };
    betweenPieces = () => heap.callBack(report) ?? functions.taut_build_cancel(build);
    try {
      return this.#take((built) =>
        functions.taut_build_run(build, onProgress ? functions.reportingJobs() : 0, built),
      );
    } finally {
      betweenPieces = undefined;
      functions.taut_build_free(build);
    }
  }

  /** Cuts the chunk that runs from x to x + 1 times `size` along x, and likewise along the other level axis. */
  buildChunk(size: number, x: number, y: number): Built {
    return this.#take((built) =>
      this.#module.functions.taut_builder_build_chunk(
        this.handle.address,
        size,
        BigInt(x),
        BigInt(y),
        0,
        built,
      ),
    );
  }

  #take(call: (built: number) => number): Built {
    const module = this.#module;
    const { heap, functions } = module;
    const result = heap.begin().scratch(4);
    const code = call(result);
    const built = readUint32(heap, result);
    try {
      module.check(code);
      const { bytes, size, warningCount, tilesBuilt } = module.get(
        c.builtInfoLayout.sizeOf,
        c.readBuiltInfo,
        (info) => functions.taut_built_get_info(built, info),
      );
      const warnings = Array.from({ length: warningCount }, (_, i) =>
        module.get(4, readText, (text) => functions.taut_built_warning(built, i, text)),
      );
      return { file: heap.bytes.slice(bytes, bytes + size), warnings, tilesBuilt };
    } finally {
      functions.taut_built_free(built);
    }
  }
}
