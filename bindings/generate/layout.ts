// Lays out the structs as C does, where each number is aligned to its own size.

import type { Api, CType, Struct } from './header.js';

export type PointerSize = 4 | 8;

export interface Layout {
  size: number;
  alignment: number;
  /** One for each field. */
  offsets: number[];
}

const roundUp = (value: number, unit: number) => Math.ceil(value / unit) * unit;

export function layoutOfType(api: Api, type: CType, pointerSize: PointerSize): Layout {
  const number = (size: number) => ({ size, alignment: size, offsets: [] });
  if (type.pointers > 0 || type.base === 'size_t') return number(pointerSize);
  const struct = api.structs.get(api.ids.has(type.base) ? 'taut_id' : type.base);
  if (struct) return layoutOf(api, struct, pointerSize);
  return number(['double', 'uint64_t', 'int64_t'].includes(type.base) ? 8 : 4);
}

export function layoutOf(api: Api, struct: Struct, pointerSize: PointerSize): Layout {
  let end = 0;
  let alignment = 1;
  const offsets = struct.fields.map(({ type, length = 1 }) => {
    const item = layoutOfType(api, type, pointerSize);
    const offset = roundUp(end, item.alignment);
    end = offset + item.size * length;
    alignment = Math.max(alignment, item.alignment);
    return offset;
  });
  return { size: roundUp(end, alignment), alignment, offsets };
}
