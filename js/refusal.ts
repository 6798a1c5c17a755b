import { refusal } from '#core';
import { errorFor } from './errors.js';

/** What a call of the module returns when it refuses its input. */
const REFUSED = -1;

/** Passes on what a call of the module has returned, or throws the reason why it refused. */
export function checked<T>(result: T): T {
  if (result === REFUSED) throw errorFor(refusal());
  return result;
}
