// Writes the TypeScript for the WebAssembly modules: the types of their functions, and the code
// that reads each struct of results from their memory and writes each struct of arguments to it.

import type { Api, CFunction, CType, Enumeration, Struct } from './header.js';
import { layoutOf, layoutOfType } from './layout.js';
import { camelCase, pascalCase } from './names.js';

// These get only their offsets. The package fills them itself, for speed or because a count of
// theirs is not that of the list before it.
const handWritten = new Set(['taut_vec3', 'taut_id', 'taut_path', 'taut_triangle_mesh']);

// A TypeScript type, and the end of the names of the functions that read and write it.
interface Codec {
  type: string;
  inputType: string;
  suffix: string;
}

function codecOf(api: Api, { base, pointers }: CType): Codec {
  const codec = (type: string, suffix = type) => ({ type, inputType: type, suffix });
  if (base === 'char' && pointers === 1) return codec('string', 'Text');
  if (pointers > 0 || base === 'size_t' || base === 'uint32_t') return codec('number', 'Uint32');
  if (base === 'uint64_t') return codec('bigint', 'Uint64');
  if (base === 'double') return codec('number', 'Double');
  if (base === 'int32_t') return codec('number', 'Int32');
  if (base === 'taut_bool') return codec('boolean', 'Bool');
  if (api.ids.has(base)) return codec(pascalCase(base));
  const name = pascalCase(base);
  if (api.enumerations.has(base)) return codec(name);
  return { type: name, inputType: `${name}Input`, suffix: name };
}

// A field, or a pointer together with the count that follows it.
interface Member extends Codec {
  name: string;
  offset: number;
  /** The size of an item, if it is a list. */
  stride?: number;
}

function membersOf(api: Api, struct: Struct): Member[] {
  const { offsets } = layoutOf(api, struct, 4);
  const isList = (i: number) =>
    i >= 0 && struct.fields[i].type.pointers > 0 && struct.fields.at(i + 1)?.name.endsWith('_count');
  return struct.fields.flatMap(({ name, type }, i): Member[] => {
    if (name === 'reserved' || isList(i - 1)) return [];
    const place = { name: camelCase(name), offset: offsets[i] };
    if (!isList(i)) return [{ ...place, ...codecOf(api, type) }];
    const item = { ...type, pointers: type.pointers - 1 };
    const codec = codecOf(api, item);
    const stride = layoutOfType(api, item, 4).size;
    return [
      {
        ...place,
        stride,
        suffix: codec.suffix,
        type: `${codec.type}[]`,
        inputType: `readonly ${codec.inputType}[]`,
      },
    ];
  });
}

function writeReader(name: string, members: Member[]): string {
  const values = members.map(({ name: key, suffix, offset, stride }) => {
    return stride
      ? `    ${key}: readList(heap, at + ${offset}, ${stride}, read${suffix}),`
      : `    ${key}: read${suffix}(heap, at + ${offset}),`;
  });
  return `export interface ${name} {
${members.map((member) => `  ${member.name}: ${member.type};`).join('\n')}
}
export function read${name}(heap: Heap, at: number): ${name} {
  return {
${values.join('\n')}
  };
}`;
}

function writeWriter(name: string, members: Member[]): string {
  const statements = members.map(({ name: key, suffix, offset, stride }) => {
    const target = `heap, at + ${offset}, value.${key}`;
    const call = stride ? `writeList(${target}, ${stride}, write${suffix})` : `write${suffix}(${target})`;
    return `  if (value.${key} !== undefined) ${call};`;
  });
  return `export interface ${name}Input {
${members.map((member) => `  ${member.name}?: ${member.inputType};`).join('\n')}
}
const keysOf${name} = /* @__PURE__ */ new Set(${JSON.stringify(members.map((member) => member.name))});
export function write${name}(heap: Heap, at: number, value: ${name}Input): void {
  refuseUnknownKeys(value, keysOf${name}, '${name}');
${statements.join('\n')}
}`;
}

// The structs that functions take, if `areInputs`, or else those that they fill, with all that is
// within those.
function structsPassed(api: Api, areInputs: boolean): Set<string> {
  // The first is only ever within a path, and only callbacks get the second.
  const names = new Set(areInputs ? ['taut_path_link'] : ['taut_path_link', 'taut_crossing']);
  for (const { type } of api.functions.flatMap((each) => each.parameters)) {
    if ((type.isConst || type.pointers === 0) === areInputs) names.add(type.base);
  }
  for (const name of names) {
    if (!handWritten.has(name)) api.structs.get(name)?.fields.forEach(({ type }) => names.add(type.base));
  }
  return names;
}

function writeStructs(api: Api): string[] {
  const [inputs, results] = [structsPassed(api, true), structsPassed(api, false)];
  return [...api.structs.values()].flatMap((struct) => {
    const { size, offsets } = layoutOf(api, struct, 4);
    const places = struct.fields.map(({ name }, i) => `${camelCase(name)}: ${offsets[i]}`);
    const parts = [
      `export const ${camelCase(struct.name)}Layout = { sizeOf: ${size}, ${places.join(', ')} } as const;`,
    ];
    if (handWritten.has(struct.name)) return parts;
    if (results.has(struct.name)) parts.push(writeReader(pascalCase(struct.name), membersOf(api, struct)));
    if (inputs.has(struct.name)) parts.push(writeWriter(pascalCase(struct.name), membersOf(api, struct)));
    return parts;
  });
}

function writeEnumeration({ name, isSet, members }: Enumeration): string {
  const [type, table] = [pascalCase(name), `${camelCase(name)}Codes`];
  const [item, suffix] = [`keyof typeof ${table}`, isSet ? 'Set' : 'Name'];
  return `export const ${table} = { ${members.map((each) => `${camelCase(each.name)}: ${each.value}`).join(', ')} } as const;
export type ${type} = ${isSet ? `readonly (${item})[]` : item};
${isSet ? '' : `export const read${type} = /* @__PURE__ */ readerOfName(${table});\n`}export const write${type} = /* @__PURE__ */ writerOf${suffix}(${table});`;
}

// In WebAssembly, a struct is passed by its address, and one that is returned is written to an
// address that comes first.
function writeSignature(api: Api, { name, result, parameters }: CFunction): string {
  const returnsStruct = result.pointers === 0 && api.structs.has(result.base);
  const list = parameters.map(
    ({ name: key, type }) =>
      `${camelCase(key)}: ${type.pointers === 0 && type.base.endsWith('int64_t') ? 'bigint' : 'number'}`,
  );
  if (returnsStruct) list.unshift('result: number');
  return `  ${name}: (${list.join(', ')}) => ${returnsStruct || result.base === 'void' ? 'void' : 'number'};`;
}

export function writeTypeScript(api: Api): string {
  const functionsOf = (library: CFunction['library']) => `export interface ${pascalCase(library)}Functions {
${api.functions
  .filter((each) => each.library === library)
  .map((each) => writeSignature(api, each))
  .join('\n')}
}`;
  return [
    `import {
  readBool, readDouble, readerOfName, readList, readText, readUint32, readUint64, readVec3,
  writeBool, writeDouble,  writeInt32, writeList, writerOfName, writerOfSet, writeText, writeUint32, writeVec3,
  refuseUnknownKeys, type Vec3, type Vec3Input,
} from './values.js';
import { readAgentId, readObstacleId, readWatchId, writeAgentId, type AgentId, type ObstacleId, type WatchId } from './ids.js';
import type { Heap } from './heap.js';`,
    ...[...api.enumerations.values()].map(writeEnumeration),
    ...writeStructs(api),
    functionsOf('runtime'),
    functionsOf('builder'),
  ].join('\n\n');
}
