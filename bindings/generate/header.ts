// Reads the declarations of the C API. This is no parser of C: it knows just the few forms that
// the two headers use, and refuses any other. The compiler checks its layouts (layout-checks.ts).

export interface CType {
  /** The name with no `const` or `*`. A pointer to a function is a pointer to `void`. */
  base: string;
  pointers: number;
  isConst: boolean;
}

export interface Variable {
  name: string;
  type: CType;
  /** How many items it has, if it is an array. */
  length?: number;
}

export interface Struct {
  name: string;
  fields: Variable[];
}

export interface Enumeration {
  name: string;
  /** Whether its members are bits, to be ORed together. */
  isSet: boolean;
  /** `name` leaves out the words that all the members share. */
  members: { constant: string; name: string; value: number }[];
}

export interface CFunction {
  name: string;
  library: 'runtime' | 'builder';
  result: CType;
  parameters: Variable[];
}

export interface Api {
  structs: Map<string, Struct>;
  enumerations: Map<string, Enumeration>;
  /** The other names of `taut_id`. */
  ids: Set<string>;
  /** The structs that are declared but never defined. */
  handles: Set<string>;
  functions: CFunction[];
}

function parseType(text: string): CType {
  return {
    base: text.replace(/\bconst\b|\*/g, '').trim(),
    pointers: text.split('*').length - 1,
    isConst: text.trim().startsWith('const'),
  };
}

// Parses a declaration such as `double x, y` or `void (*run)(int count)`.
function parseVariables(text: string): Variable[] {
  const callback = /\(\*(\w+)\)/.exec(text);
  if (callback) return [{ name: callback[1], type: parseType('void*') }];
  const match = /^(.+?[ *])(\w+(?:, \w+)*)(?:\[(\d+)\])?$/.exec(text.trim());
  if (!match) throw new Error(`cannot read the declaration "${text}"`);
  const length = match[3] ? Number(match[3]) : undefined;
  return match[2].split(', ').map((name) => ({ name, type: parseType(match[1]), length }));
}

function parseMembers(text: string): Enumeration['members'] {
  let next = 0;
  const members = text.split(',').map((member) => {
    const [constant, given] = member.trim().split(' = ');
    const value = given ? Number(given) : next;
    next = value + 1;
    return { constant, value, words: constant.toLowerCase().split('_') };
  });
  const allShare = (at: number) => members.every(({ words }) => words.at(at) === members[0].words.at(at));
  while (allShare(0)) for (const { words } of members) words.shift();
  while (allShare(-1)) for (const { words } of members) words.pop();
  return members.map(({ constant, value, words }) => ({ constant, value, name: words.join('_') }));
}

// The header's declarations on one line, with no comments or preprocessor lines.
function declarationsOf(header: string): string {
  return header
    .replace(/\/\*[^]*?\*\//g, '')
    .replace(/#ifdef __cplusplus[^]*?#endif/g, '')
    .replace(/^#.*/gm, '')
    .replace(/\s+/g, ' ');
}

export function parseApi(headers: string[]): Api {
  const api: Api = {
    structs: new Map(),
    enumerations: new Map(),
    ids: new Set(),
    handles: new Set(),
    functions: [],
  };
  let rest = headers.map(declarationsOf).join('');
  const take = (pattern: RegExp, use: (...groups: string[]) => unknown) => {
    for (const [, ...groups] of rest.matchAll(pattern)) use(...groups);
    rest = rest.replace(pattern, '');
  };
  take(/typedef struct (\w+) \{ (.*?); \} \w+;/g, (name, body) =>
    api.structs.set(name, { name, fields: body.split(';').flatMap(parseVariables) }),
  );
  take(/typedef struct (\w+) \w+;/g, (name) => api.handles.add(name));
  take(/typedef taut_id (\w+);/g, (name) => api.ids.add(name));
  take(/typedef (u?)int32_t (\w+); enum \{(.*?)\};/g, (unsigned, name, body) =>
    api.enumerations.set(name, { name, isSet: unsigned !== '', members: parseMembers(body) }),
  );
  take(/TAUT_(BUILDER_|)API (.+?) (\w+)\( ?(.*?)\);/g, (builder, result, name, list) =>
    api.functions.push({
      name,
      library: builder ? 'builder' : 'runtime',
      result: parseType(result),
      parameters: list === 'void' ? [] : list.split(',').flatMap(parseVariables),
    }),
  );
  if (rest.trim() !== 'typedef int32_t taut_bool;') throw new Error(`cannot read "${rest.trim()}"`);
  return api;
}
