// What a `BackgroundBuilder` and its worker say to each other. Each request gets one result or one
// failure, in order.

import type { ErrorCode } from '../errors.js';
import type { Part } from './parts.js';

export type Request =
  | { call: 'create'; settings: string }
  | { call: 'put'; id: number; part: Part }
  | { call: 'erase'; id: number }
  | { call: 'revert' | 'build' }
  | { call: 'buildChunk'; size: number; x: number; y: number };

export type Reply =
  { result: unknown } | { failure: Error; code?: ErrorCode } | { fraction: number; stage: string };
