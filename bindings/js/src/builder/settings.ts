// The settings of a bake. The manual's page on settings gives each default and range.

import type { Costs } from '../marks.js';

/** What describes one size of agent. */
export interface AgentSettings {
  /** Clearance from every wall. */
  radius?: number;
  height?: number;
  /** The highest step. */
  climb?: number;
  /** The steepest ground, in degrees. */
  slope?: number;
  /** The highest ledge to drop from. */
  drop?: number;
  /** The widest gap to jump. */
  jump?: number;
  leapCost?: number;
  effort?: number;
  nodes?: 'corners' | 'manual';
  costs?: Costs;
}

export interface Settings extends AgentSettings {
  up?: 'auto' | 'y' | 'z';
  /** Ground that is steeper than this, in degrees, is the terrain `steep`. */
  steep?: number;
  /** Patterns for the labels of meshes to leave out, such as `leaves*`. */
  exclude?: readonly string[];
  only?: readonly string[];
  /** The terrain of each label that is named. */
  terrains?: Readonly<Record<string, string>>;
  /** Several sizes of agent, by name. Each takes what it leaves out from above. */
  profiles?: Readonly<Record<string, AgentSettings>>;
}

// The builder checks every name and value, so this need only spell them.
function entriesOf(table: object): string[] {
  return Object.entries(table).flatMap(([key, value]: [string, unknown]) =>
    value === undefined ? [] : `${JSON.stringify(key)} = ${valueOf(value)}`,
  );
}

function valueOf(value: unknown): string {
  if (typeof value === 'number' && !Number.isFinite(value))
    return String(value).replace('Infinity', 'inf').toLowerCase();
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return JSON.stringify(value);
  return `{ ${entriesOf(value).join(', ')} }`;
}

/** Text is taken to be TOML already, which is the way to give tactics. */
export function tomlOf(settings: Settings | string): string {
  if (typeof settings === 'string') return settings;
  const renamed = ({ leapCost, ...rest }: AgentSettings) => ({ ...rest, leap_cost: leapCost });
  const { profiles = {}, ...shared } = settings;
  const sections = Object.entries(profiles).flatMap(([name, agent]) => [
    `[profiles.${JSON.stringify(name)}]`,
    ...entriesOf(renamed(agent)),
  ]);
  return [...entriesOf(renamed(shared)), ...sections].join('\n');
}
