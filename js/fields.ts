// Reads each type of field from a reply. The generated readers call these by the names in `messages/fields.rs`.

import { type ListType, listLength, viewList } from './staging.js';
import type { Quat, Vec3 } from './types.js';

export function number(numbers: Float64Array, at: number): number {
  return numbers[at];
}

export { number as bits, number as shared, number as whole, vector as scale };

export function flag(numbers: Float64Array, at: number): boolean {
  return numbers[at] !== 0;
}

export function vector(numbers: Float64Array, at: number): Vec3 {
  return { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2] };
}

export function quaternion(numbers: Float64Array, at: number): Quat {
  return { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2], w: numbers[at + 3] };
}

export function matrix(numbers: Float64Array, at: number): number[] {
  return Array.from(numbers.subarray(at, at + 16));
}

/** A copy, which JavaScript owns. */
export function list<T extends ListType>(at: number, type: T, numbersInItem: number): T['prototype'] {
  return viewList(at, type, listLength(at) * numbersInItem).slice();
}
