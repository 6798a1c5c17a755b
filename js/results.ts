// Turns the module's numbers into objects. Every number is read before any is written, because a setter in the
// caller's `out` may make a call that overwrites them.

import { isObject, object } from './check.js';
import { wrongType } from './errors.js';
import { copyList } from './staging.js';
import type { ColliderId, Contact, Hit, Impact, Move, Vec3 } from './types.js';

const HIT_LENGTH = 9;

/** Holds a list while the caller's `out` is filled. */
let spare: Float64Array | undefined;

export function checkOut(out: unknown): void {
  if (out !== undefined) object(out, 'out');
}

export function checkOutList(out: unknown): void {
  if (out !== undefined && !Array.isArray(out)) throw wrongType('out', 'an array', out);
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
  const triangle = numbers[at + 8];
  const hit = out ?? { id, distance, point: readVec3(numbers, at + 2), normal: readVec3(numbers, at + 5) };
  if (out) {
    fillBoth(out, 'point', 'normal', numbers, at + 2);
    out.id = id;
    out.distance = distance;
  }
  // Not deleted: that would make every later use of the object slow.
  if (triangle >= 0 || hit.triangle !== undefined) hit.triangle = triangle >= 0 ? triangle : undefined;
  return hit;
}

/** `length` is that of the list that the module has replied with. The hits already in `out` are reused. */
export function readHits(length: number, out: Hit[] = []): Hit[] {
  const numbers = takeList(length);
  fillHits(out, numbers, 0, length);
  spare = numbers;
  return out;
}

function fillHits(hits: Hit[], numbers: Float64Array, start: number, end: number): Hit[] {
  hits.length = (end - start) / HIT_LENGTH;
  for (let i = 0; i < hits.length; i++) hits[i] = refilledHit(numbers, start + i * HIT_LENGTH, hits[i]);
  return hits;
}

function refilledHit(numbers: Float64Array, at: number, hit: Hit | null): Hit {
  return readHit(numbers, at, isObject(hit) ? hit : undefined);
}

/** The list holds a position, the ground or a miss, and the hits. */
export function readMove(length: number, out = {} as Move): Move {
  const numbers = takeList(length);
  const position = readVec3(numbers, 0, out.position);
  if (out.position !== position) out.position = position;
  out.grounded = numbers[3] !== 0;
  out.ground = out.grounded ? refilledHit(numbers, 3, out.ground) : null;
  out.hits = fillHits(Array.isArray(out.hits) ? out.hits : [], numbers, 3 + HIT_LENGTH, length);
  spare = numbers;
  return out;
}

export function readImpact(numbers: Float64Array): Impact {
  return { time: numbers[0], point: readVec3(numbers, 1), normal: readVec3(numbers, 4) };
}

export function readFirstHit(length: number, out?: Hit): Hit | null {
  if (length === 0) return null;
  spare = takeList(length);
  return readHit(spare, 0, out);
}

function takeList(length: number): Float64Array {
  const numbers = spare && spare.length >= length ? spare : new Float64Array(length);
  spare = undefined;
  copyList(length, numbers);
  return numbers;
}

export function readIds(length: number, out: ColliderId[] = []): ColliderId[] {
  fillList(length, out).length = length;
  return out;
}

/** Copies the list that the module has replied with to the start of the caller's. */
export function fillList<L extends { [index: number]: number }>(length: number, out: L): L {
  const numbers = takeList(length);
  for (let i = 0; i < length; i++) out[i] = numbers[i];
  spare = numbers;
  return out;
}

export function readContact(numbers: Float64Array, out?: Contact): Contact {
  const depth = numbers[0];
  if (!out) return { normal: readVec3(numbers, 1), depth, pointA: readVec3(numbers, 4), pointB: readVec3(numbers, 7) };
  const x = numbers[1];
  const y = numbers[2];
  const z = numbers[3];
  fillBoth(out, 'pointA', 'pointB', numbers, 4);
  const normal = filled(out.normal, x, y, z);
  if (out.normal !== normal) out.normal = normal;
  out.depth = depth;
  return out;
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
