// Each `dyn FnMut` has a second copy of its closure in the module's table, for a call by value, which only a boxed
// `dyn FnOnce` could make. The core has none.

import binaryen from 'binaryen';

const BY_VALUE = /FnOnce::call_once\{\{vtable\.shim\}\}/;
const ALIGNMENTS = [1, 2, 4, 8, 16];

/**
 * Takes those copies out of the table, so that wasm-opt drops them.
 * @param {binaryen.Module} module
 * @param {Uint32Array} data The module's data, as words.
 */
export function dropCallsByValue(module, data) {
  const { name, table, offset, data: functions } = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0));
  const first = Number(/** @type {binaryen.ConstInfo} */ (binaryen.getExpressionInfo(offset)).value);
  const unused = unusedSlots(data, (slot) => BY_VALUE.test(functions[slot - first] ?? ''));
  const kept = functions.map((entry, index) => (unused.has(first + index) ? functions[0] : entry));
  module.removeElementSegment(name);
  module.addActiveElementSegment(table, name, kept, module.i32.const(first));
}

/**
 * A closure's vtable is its destructor, size and alignment, the call by value, and one or two calls by reference. The
 * compiler merges equal functions under either's name, so a name alone does not tell that a slot is unused.
 * @param {Uint32Array} data
 * @param {(slot: number) => boolean} isNamedSo
 */
function unusedSlots(data, isNamedSo) {
  const places = [...data.keys()].filter((at) => ALIGNMENTS.includes(data[at - 1]) && isNamedSo(data[at]));
  const byReference = new Set(places.flatMap((at) => [data[at + 1], data[at + 2]]));
  // The linker numbers slots as it meets them, the code's first. So two in a row here are not named in the code.
  const slots = places.filter((at) => data[at + 1] === data[at] + 1).map((at) => data[at]);
  return new Set(slots.filter((slot) => !byReference.has(slot)));
}
