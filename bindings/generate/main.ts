// Writes the parts of the bindings that follow from the C headers. With --check it writes nothing,
// and fails if a committed file is out of date.

import { readFileSync, writeFileSync } from 'node:fs';
import { writeCSharp } from './csharp.js';
import { parseApi } from './header.js';
import { writeLayoutChecks } from './layout-checks.js';
import { writeTypeScript } from './typescript.js';

const inProject = (path: string) => new URL(`../../${path}`, import.meta.url);
const headers = ['runtime/include/taut/taut.h', 'bake/builder/include/taut/builder.h'];
const api = parseApi(headers.map((path) => readFileSync(inProject(path), 'utf8')));

const outputs = {
  'bindings/js/src/interop/c-api.g.ts': writeTypeScript(api),
  'bindings/csharp/Taut.Navigation/Interop/Native.g.cs': writeCSharp(api),
  'tests/runtime/c/frozen_layouts.inc': writeLayoutChecks(api),
};
for (const [path, code] of Object.entries(outputs)) {
  const text = `// Made from the C headers by \`npm run generate\` in bindings/. Do not edit it.\n${code}\n`;
  if (!process.argv.includes('--check')) writeFileSync(inProject(path), text);
  else if (readFileSync(inProject(path), 'utf8') !== text) throw new Error(`${path} is out of date`);
}
