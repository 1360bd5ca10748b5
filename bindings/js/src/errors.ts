import type { Error as ErrorCode } from './interop/c-api.g.js';

export type { ErrorCode };

/** What a call throws when Taut refuses it. Such a call changes nothing. */
export class TautError extends Error {
  override readonly name = 'TautError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
