// Reads and writes the values that the C API's structs are made of.

import type { Heap } from './heap.js';

/** A position or a direction, in the level's own axes. On a flat level, z is 0. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A three.js `Vector3` is one of these, and on a flat level so is a `Vector2`. */
export interface Vec3Input {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

export type Reader<Value> = (heap: Heap, at: number) => Value;
export type Writer<Value> = (heap: Heap, at: number, value: Value) => void;

/** C's `TAUT_NONE`. */
export const none = 0xffffffff;
export const vec3Size = 24;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** WebAssembly would quietly turn any other number into some valid one. */
export function checkedUint32(value: number): number {
  if (value >>> 0 !== value)
    throw new RangeError(`${String(value)} is not a whole number from 0 to 2^32 - 1`);
  return value;
}

// Plain JavaScript may pass anything, and a typed array would make some number of it.
export function checked<Value>(value: Value, type: 'number' | 'boolean'): Value {
  if (typeof value !== type) throw new TypeError(`${String(value)} is not a ${type}`);
  return value;
}

/** A misspelt option would otherwise be left at its default. */
export function refuseUnknownKeys(options: object, known: ReadonlySet<string>, what: string): void {
  for (const key in options) {
    if (!known.has(key)) throw new TypeError(`${what} has no option "${key}"`);
  }
}

export const readDouble: Reader<number> = (heap, at) => heap.view.getFloat64(at, true);
export const readUint32: Reader<number> = (heap, at) => heap.view.getUint32(at, true);
export const readUint64: Reader<bigint> = (heap, at) => heap.view.getBigUint64(at, true);
export const readBool: Reader<boolean> = (heap, at) => readUint32(heap, at) !== 0;
export const readVec3: Reader<Vec3> = ({ doubles }, at) => ({
  x: doubles[at >> 3],
  y: doubles[(at >> 3) + 1],
  z: doubles[(at >> 3) + 2],
});

export function textAt({ bytes }: Heap, address: number): string {
  return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
}

export const readText: Reader<string> = (heap, at) => textAt(heap, readUint32(heap, at));

export function itemsAt<Item>(
  heap: Heap,
  address: number,
  count: number,
  stride: number,
  read: Reader<Item>,
): Item[] {
  const items = [];
  for (let i = 0; i < count; ++i) items.push(read(heap, address + i * stride));
  return items;
}

/** Reads a pointer, and the count that follows it. */
export function readList<Item>(heap: Heap, at: number, stride: number, read: Reader<Item>): Item[] {
  return itemsAt(heap, readUint32(heap, at), readUint32(heap, at + 4), stride, read);
}

export const writeDouble: Writer<number> = (heap, at, value) => {
  heap.view.setFloat64(at, checked(value, 'number'), true);
};
export const writeInt32: Writer<number> = (heap, at, value) => {
  heap.view.setInt32(at, checked(value, 'number'), true);
};
export const writeUint32: Writer<number> = (heap, at, value) => {
  heap.view.setUint32(at, checkedUint32(value), true);
};
export const writeBool: Writer<boolean> = (heap, at, value) => {
  writeInt32(heap, at, Number(checked(value, 'boolean')));
};

export const writeVec3: Writer<Vec3Input> = ({ doubles }, at, { x, y, z = 0 }) => {
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
    throw new TypeError('a position must be an object whose x, y and z are numbers');
  doubles[at >> 3] = x;
  doubles[(at >> 3) + 1] = y;
  doubles[(at >> 3) + 2] = z;
};

// Each `put` function copies a value to scratch, and gives its address.

export function put<Value>(heap: Heap, size: number, write: Writer<Value>, value: Value): number {
  const address = heap.scratch(size);
  write(heap, address, value);
  return address;
}

export const putVec3 = (heap: Heap, point: Vec3Input): number => put(heap, vec3Size, writeVec3, point);

export function putText(heap: Heap, text: string): number {
  if (text.includes('\0')) throw new RangeError('text must not have a null character');
  return heap.copy(encoder.encode(text + '\0'));
}

export function putItems<Item>(
  heap: Heap,
  items: readonly Item[],
  stride: number,
  write: Writer<Item>,
): number {
  const address = heap.scratch(items.length * stride);
  for (let i = 0; i < items.length; ++i) write(heap, address + i * stride, items[i]);
  return address;
}

export const writeText: Writer<string> = (heap, at, text) => {
  writeUint32(heap, at, putText(heap, text));
};

export function writeList<Item>(
  heap: Heap,
  at: number,
  items: readonly Item[],
  stride: number,
  write: Writer<Item>,
): void {
  writeUint32(heap, at, putItems(heap, items, stride, write));
  writeUint32(heap, at + 4, items.length);
}

/** The names of an enumeration, each at its own number. */
export function namesByCode<Name extends string>(codes: Record<Name, number>): Name[] {
  const names: Name[] = [];
  for (const name in codes) names[codes[name]] = name;
  return names;
}

export function codeOf<Name extends string>(codes: Record<Name, number>, name: Name): number {
  if (!Object.hasOwn(codes, name))
    throw new RangeError(`"${name}" is not one of ${Object.keys(codes).join(', ')}`);
  return codes[name];
}

export function bitsOf<Name extends string>(codes: Record<Name, number>, names: readonly Name[]): number {
  return names.reduce((bits, name) => bits | codeOf(codes, name), 0);
}

export function readerOfName<Name extends string>(codes: Record<Name, number>): Reader<Name> {
  const names = namesByCode(codes);
  return (heap, at) => names[readUint32(heap, at)];
}

export function writerOfName<Name extends string>(codes: Record<Name, number>): Writer<Name> {
  return (heap, at, name) => {
    writeUint32(heap, at, codeOf(codes, name));
  };
}

export function writerOfSet<Name extends string>(codes: Record<Name, number>): Writer<readonly Name[]> {
  return (heap, at, names) => {
    writeUint32(heap, at, bitsOf(codes, names));
  };
}

/** The bytes of a file, as `fetch` or Node gives them. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export function putBytes(heap: Heap, bytes: Bytes): number {
  if (ArrayBuffer.isView(bytes)) return heap.copy(bytes);
  if (typeof bytes !== 'object') throw new TypeError('pass the bytes of the file, and not its name');
  return heap.copy(new Uint8Array(bytes));
}

/** A position that plain JavaScript has left out would otherwise be taken for the origin. */
export function needed(position: Vec3Input | undefined): Vec3Input {
  if (position === undefined) throw new TypeError('a position is missing');
  return position;
}
