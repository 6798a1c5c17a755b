// Turns the module's numbers into objects. Every number is read before any is written, because a setter in the
// caller's `out` may make a call that overwrites them.

import { isObject, object } from './check.js';
import type { Hit, Vec3 } from './types.js';

export const HIT_LENGTH = 8;

export function checkOut(out: unknown): void {
  if (out !== undefined) object(out, 'out');
}

export function readVec3<V extends Vec3>(numbers: Float64Array, at: number, out?: V): V {
  return filled(out, numbers[at], numbers[at + 1], numbers[at + 2]);
}

export function readBounds(numbers: Float64Array, out?: { min: Vec3; max: Vec3 }): { min: Vec3; max: Vec3 } {
  if (!out) return { min: readVec3(numbers, 0), max: readVec3(numbers, 3) };
  fillBoth(out, 'min', 'max', numbers, 0);
  return out;
}

export function readHit(numbers: Float64Array, at: number, out?: Hit): Hit {
  const id = numbers[at];
  const distance = numbers[at + 1];
  if (!out) return { id, distance, point: readVec3(numbers, at + 2), normal: readVec3(numbers, at + 5) };
  fillBoth(out, 'point', 'normal', numbers, at + 2);
  out.id = id;
  out.distance = distance;
  return out;
}

export function readHits(numbers: Float64Array): Hit[] {
  return Array.from({ length: numbers.length / HIT_LENGTH }, (_, hit) => readHit(numbers, hit * HIT_LENGTH));
}

/** Fills two vectors of `out` in place, and makes any that it lacks. */
function fillBoth<K extends string>(
  out: Record<K, Vec3>,
  first: K,
  second: K,
  numbers: Float64Array,
  at: number,
): void {
  const x1 = numbers[at];
  const y1 = numbers[at + 1];
  const z1 = numbers[at + 2];
  const x2 = numbers[at + 3];
  const y2 = numbers[at + 4];
  const z2 = numbers[at + 5];
  const one = filled(out[first], x1, y1, z1);
  const other = filled(out[second], x2, y2, z2);
  if (out[first] !== one) out[first] = one;
  if (out[second] !== other) out[second] = other;
}

function filled<V extends Vec3>(out: V | undefined, x: number, y: number, z: number): V {
  if (!out || !isObject(out as unknown)) return { x, y, z } as V;
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}
