// Reads the levels that `taut-bench --export` wrote.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Vec3 } from 'taut-navigation';

export type Triple = [number, number, number];

/** A Detour mesh has its own coordinates. */
export interface DetourCase {
  snap_box: Triple;
  queries: [Triple, Triple][];
}

export interface Case {
  name: string;
  /** Reads one of the level's files, if it has that one. */
  file(ending: string): Buffer | undefined;
  agent: { radius: number; height: number; climb: number; slope: number };
  crowd: { size: number; steps: number; speed: number; acceleration: number };
  tile_cells: number;
  queries: [Triple, Triple][];
  query_mesh: DetourCase;
  crowd_mesh: DetourCase;
  native: { query_us: number; query_lead: number; step_lead: number };
}

export const vec3 = ([x, y, z]: Triple): Vec3 => ({ x, y, z });

export function readCases(folder: string): Case[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return names.map((json) => {
    const name = json.slice(0, -'.json'.length);
    const file = (ending: string) =>
      existsSync(join(folder, name + ending)) ? readFileSync(join(folder, name + ending)) : undefined;
    return { ...(JSON.parse(readFileSync(join(folder, json), 'utf8')) as Case), name, file };
  });
}
