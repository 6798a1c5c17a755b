// Converts `pickRanges` to and from the flat list that a message holds: a start, a count and a side for each range.

import { object, oneOf, whole } from './check.js';
import { wrongType } from './errors.js';
import { PICK_SIDE_WORDS } from './generated/messages.js';
import type { PickRange } from './types.js';

export function flattenRanges(ranges: unknown): number[] {
  if (!Array.isArray(ranges)) throw wrongType('pickRanges', 'an array of { start, count, side }', ranges);
  return Array.from(ranges, (range, index) => {
    const name = `pickRanges[${index}]`;
    const { start, count, side } = object(range, name);
    return [whole(start, `${name}.start`), whole(count, `${name}.count`), oneOf(side, `${name}.side`, PICK_SIDE_WORDS)];
  }).flat();
}

export function rangesFrom(numbers: ArrayLike<number>): PickRange[] {
  return Array.from({ length: numbers.length / 3 }, (_, index) => ({
    start: numbers[3 * index],
    count: numbers[3 * index + 1],
    side: PICK_SIDE_WORDS[numbers[3 * index + 2]],
  }));
}
