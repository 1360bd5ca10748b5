// What the calls of a `World` take. The manual's page on crowds gives each default.

import type * as c from './interop/c-api.g.js';
import type { AgentId } from './interop/ids.js';
import type { Vec3Input } from './interop/values.js';
import type { Filter, NameOrId } from './marks.js';
import type { Profile } from './profile.js';
import type { Shape } from './shape.js';

/** A world takes all its memory when it is made, so these limits are fixed. */
export type WorldOptions = Omit<c.WorldOptionsInput, 'onlyProfile'>;

export interface AgentOptions extends Filter {
  position: Vec3Input;
  /** In units of length a second. */
  speed?: number;
  acceleration?: number;
  /** The default is its profile's. */
  radius?: number;
  mass?: number;
  profile?: NameOrId | Profile;
  /** It never moves, and paths go round it. */
  fixed?: boolean;
  /** It waits at each link for the game to carry it across. */
  waitsAtLinks?: boolean;
  /** The game moves it, with `drive` or `setPosition`. */
  driven?: boolean;
  /** Others step out of the way of an agent whose priority is higher. */
  priority?: number;
  facing?: Vec3Input;
  /** In radians a second. */
  turnRate?: number;
}

export type AgentChanges = Omit<c.AgentChangesInput, 'fields'>;
export type GoalOptions = c.GoalOptionsInput;
export type GroupOptions = c.GroupOptionsInput;
export type LinkRules = c.LinkRulesInput;

export interface ObstacleOptions extends Shape {
  /** The default is `around`. */
  pass?: c.Pass;
  vaultCost?: number;
  mass?: number;
}

export type Area = Shape | { region: NameOrId };

/** The agents that an order is for. */
export type Selection = AgentId | Area | 'everyone';
