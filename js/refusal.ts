// Turns a call that the module refused into a `SweepcastError`. The wording is in `src/error.rs`.

import { take_refusal } from '#core';
import { SweepcastError } from './errors.js';

/** What three numbers of each of these lists make. */
const TRIPLES: Record<string, string> = { vertices: 'vertex', points: 'point', indices: 'triangle' };

/** Throws the module's reason if it did not accept a call. */
export function checked(wasAccepted: boolean): void {
  if (!wasAccepted) throw lastRefusal();
}

function lastRefusal(): SweepcastError {
  const [code, ...words] = take_refusal().split(' ');
  const message = words
    .join(' ')
    .replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())
    .replace(
      /(?<!segment's |corner of )(vertices|points|indices) at index (\d+)/,
      (place, list: string, index: string) => `${place} (${TRIPLES[list]} ${Math.floor(Number(index) / 3)})`,
    );
  return new SweepcastError(code as SweepcastError['code'], message);
}
