import { withBytes } from './bytes.js';
import { type Fields, record } from './check.js';
import { wrongType } from './errors.js';
import * as call from './generated/messages.js';
import { geometriesIn, leavingOut, SavedState } from './saved-state.js';
import type { ColliderId, Geometry, State } from './types.js';
import { PAIRED_STEPS } from './user-data.js';

const READ_KEYS = new Set(['geometries', 'data']);

/**
 * Opens the bytes of `State.toBytes`, from this release or an earlier one. Any other bytes are refused. `geometries` are those
 * that were left out, in any order. `data` is asked for each collider's `data`, which bytes do not hold. That
 * includes a removed collider whose `end` events are still to come.
 */
export function stateFromBytes<T = unknown>(
  bytes: Uint8Array | ArrayBuffer,
  options: { geometries?: readonly Geometry[]; data?: (id: ColliderId) => T } = {},
): State {
  const fields = record(options, 'options', READ_KEYS);
  const [geometries, { data: dataOf }] = [geometriesIn(fields, 'geometries'), fields];
  if (dataOf !== undefined && typeof dataOf !== 'function') throw wrongType('data', 'a function', dataOf);
  const state = new SavedState();
  const { handle, data } = SavedState.open(state, 'state');
  handle.initialize(() => {
    const read = (blob: Fields) => call.readIds(call.readState(handle, { bytes: blob })).ids;
    const ids = leavingOut(geometries, () => withBytes(bytes, read));
    if (!dataOf) return;
    const departed = call.readIds(call.getDeparted(handle)).ids;
    for (const id of ids) data.set(id, dataOf(id));
    for (const id of departed) data.keep(id, dataOf(id), handle.live.tick() + PAIRED_STEPS);
  });
  return state;
}
