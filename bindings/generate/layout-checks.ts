// Writes assertions of every offset and enumerator. They prove the bindings' layouts right. They
// are also committed, so a change to a header that would break a compiled binding fails the build.

import type { Api } from './header.js';
import { layoutOf } from './layout.js';

export function writeLayoutChecks(api: Api): string {
  const lines = [
    '#pragma once',
    '',
    '#include "taut/builder.h"',
    '',
    '// Each assertion gives the figure for pointers of 4 bytes, and then for those of 8.',
    '#define TAUT_FROZEN(figure, narrow, wide) static_assert((figure) == (sizeof(void*) == 4 ? (narrow) : (wide)))',
    '',
  ];
  for (const struct of api.structs.values()) {
    const [narrow, wide] = [layoutOf(api, struct, 4), layoutOf(api, struct, 8)];
    lines.push(`TAUT_FROZEN(sizeof(${struct.name}), ${narrow.size}, ${wide.size});`);
    struct.fields.forEach(({ name }, i) => {
      if (name !== 'reserved')
        lines.push(
          `TAUT_FROZEN(offsetof(${struct.name}, ${name}), ${narrow.offsets[i]}, ${wide.offsets[i]});`,
        );
    });
  }
  for (const { members } of api.enumerations.values()) {
    lines.push(...members.map(({ constant, value }) => `static_assert(${constant} == ${value});`));
  }
  return lines.join('\n');
}
