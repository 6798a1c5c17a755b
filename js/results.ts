// Reads replies into the caller's `out` objects, or into new ones.
//
// A setter in `out` may make a call of its own, which overwrites the reply. So each reader takes all the numbers that
// it needs before it writes any.

import { isObject, lengthOf, object } from './check.js';
import { wrongType } from './errors.js';
import { vector } from './fields.js';
import {
  BoundsLayout,
  ContactLayout,
  HitLayout,
  HitsLayout,
  IdsLayout,
  MoveLayout,
  PointLayout,
  SNAP_WORDS,
} from './generated/messages.js';
import type { Reply } from './message.js';
import { copyList, type ListType, listLength } from './staging.js';
import type { ColliderId, Contact, Hit, Move, Vec3, Vec3Out } from './types.js';

/** Holds a copy of a reply's list while `out` is filled. It is taken while in use, so a nested call makes its own. */
let spare: Float64Array | undefined;

/** The `ground` or `barycentric` that an `out` held before a result had none. It may have lists, so it is used again. */
const setAside = new WeakMap<object, Hit | Vec3>();

export function checkOut(out: unknown): void {
  if (out === undefined) return;
  if (isList(object(out, 'out'))) throw wrongType('out', 'an object, like the one that the call returns', out);
}

export function checkOutVector(out: unknown): void {
  if (out !== undefined) object(out, 'out');
  if (ArrayBuffer.isView(out) && lengthOf(out) < 3)
    throw wrongType('out', 'an object, or a list with room for 3 numbers', out);
}

export function checkOutList(out: unknown): void {
  if (out !== undefined && !Array.isArray(out)) throw wrongType('out', 'an array', out);
}

export function toPoint<V extends Vec3Out = Vec3>(reply: Reply<'Point'>, out?: V): V {
  return filled(out, reply[PointLayout.point], reply[PointLayout.point + 1], reply[PointLayout.point + 2]);
}

export function toBounds<V extends Vec3Out>(reply: Reply<'Bounds'>, out?: { min: V; max: V }): { min: V; max: V } {
  if (!out) return { min: vector(reply, BoundsLayout.min) as V, max: vector(reply, BoundsLayout.max) as V };
  fillTwoVectors(out, reply, 'min', BoundsLayout.min, 'max', BoundsLayout.max);
  return out;
}

export function toHit(reply: Reply<'Hit'> | null, out?: Hit): Hit | null {
  return reply && hitAt(reply, 0, out);
}

/** The hits that are already in `out` are reused. */
export function toHits(_: Reply<'Hits'>, out: Hit[] = []): Hit[] {
  const count = listLength(HitsLayout.hits);
  const numbers = takeList(HitsLayout.hits, Float64Array, count * HitLayout.WIDTH);
  fillHits(out, numbers, count);
  spare = numbers;
  return out;
}

export function toMove(reply: Reply<'Move'>, given?: Partial<Move>): Move {
  const out = (given ?? {}) as Move;
  const count = listLength(MoveLayout.hits);
  // The copy holds the hits, and then the reply itself.
  const start = count * HitLayout.WIDTH;
  const numbers = takeList(MoveLayout.hits, Float64Array, start, MoveLayout.WIDTH);
  for (let i = 0; i < MoveLayout.WIDTH; i++) numbers[start + i] = reply[i];

  const at = start + MoveLayout.position;
  const position = filled(out.position, numbers[at], numbers[at + 1], numbers[at + 2]);
  if (out.position !== position) out.position = position;
  const grounded = numbers[start + MoveLayout.hasGround] !== 0;
  out.grounded = grounded;
  if (!grounded && isObject(out.ground)) setAside.set(out, out.ground);
  out.ground = grounded
    ? refilledHit(numbers, start + MoveLayout.ground, out.ground ?? (setAside.get(out) as Hit))
    : null;
  out.hits = fillHits(Array.isArray(out.hits) ? out.hits : [], numbers, count);
  const by = start + MoveLayout.carried;
  const carried = filled(out.carried, numbers[by], numbers[by + 1], numbers[by + 2]);
  if (out.carried !== carried) out.carried = carried;
  out.crushed = numbers[start + MoveLayout.crushed] !== 0;
  spare = numbers;
  return out;
}

export function toIds(_: Reply<'Ids'>, out: ColliderId[] = []): ColliderId[] {
  out.length = fillList(IdsLayout.ids, Uint32Array, out);
  return out;
}

/** Copies a reply's list of single numbers to the start of `out`, and returns how many there are. */
export function fillList(at: number, type: ListType, out: { [index: number]: number }): number {
  const length = listLength(at);
  const numbers = takeList(at, type, length);
  for (let i = 0; i < length; i++) out[i] = numbers[i];
  spare = numbers;
  return length;
}

export function toContact(reply: Reply<'Contact'> | null, out?: Contact): Contact | null {
  if (!reply) return null;
  const depth = reply[ContactLayout.depth];
  const x = reply[ContactLayout.normal];
  const y = reply[ContactLayout.normal + 1];
  const z = reply[ContactLayout.normal + 2];
  if (!out) {
    const [pointA, pointB] = [vector(reply, ContactLayout.pointA), vector(reply, ContactLayout.pointB)];
    return { normal: { x, y, z }, depth, pointA, pointB };
  }
  fillTwoVectors(out, reply, 'pointA', ContactLayout.pointA, 'pointB', ContactLayout.pointB);
  const normal = filled(out.normal, x, y, z);
  if (out.normal !== normal) out.normal = normal;
  out.depth = depth;
  return out;
}

export function hitAt(numbers: Float64Array, at: number, out?: Hit): Hit {
  const id = numbers[at + HitLayout.id];
  const distance = numbers[at + HitLayout.distance];
  const triangle = numbers[at + HitLayout.hasTriangle] ? numbers[at + HitLayout.triangle] : undefined;
  const part = numbers[at + HitLayout.hasPart] ? numbers[at + HitLayout.part] : undefined;
  const bone = numbers[at + HitLayout.hasBone] ? numbers[at + HitLayout.bone] : undefined;
  const barycentric = numbers[at + HitLayout.hasBarycentric] ? vector(numbers, at + HitLayout.barycentric) : undefined;
  const snapped = numbers[at + HitLayout.hasSnapped] ? SNAP_WORDS[numbers[at + HitLayout.snapped]] : undefined;
  const point = at + HitLayout.point;
  const normal = at + HitLayout.normal;
  const hit = out ?? { id, distance, point: vector(numbers, point), normal: vector(numbers, normal) };
  if (out) {
    fillTwoVectors(out, numbers, 'point', point, 'normal', normal);
    out.id = id;
    out.distance = distance;
  }
  // A stale field is set to undefined, because `delete` would make every later use of the object slow.
  if (triangle !== undefined || hit.triangle !== undefined) hit.triangle = triangle;
  if (part !== undefined || hit.part !== undefined) hit.part = part;
  if (bone !== undefined || hit.bone !== undefined) hit.bone = bone;
  if (snapped !== undefined || hit.snapped !== undefined) hit.snapped = snapped as Hit['snapped'];
  if (barycentric) {
    const { x, y, z } = barycentric;
    hit.barycentric = filled(hit.barycentric ?? (setAside.get(hit) as Vec3), x, y, z);
  } else if (hit.barycentric !== undefined) {
    setAside.set(hit, hit.barycentric);
    hit.barycentric = undefined;
  }
  return hit;
}

function refilledHit(numbers: Float64Array, at: number, hit: Hit | null): Hit {
  return hitAt(numbers, at, isObject(hit) ? hit : undefined);
}

function fillHits(hits: Hit[], numbers: Float64Array, count: number): Hit[] {
  hits.length = count;
  for (let i = 0; i < count; i++) hits[i] = refilledHit(numbers, i * HitLayout.WIDTH, hits[i]);
  return hits;
}

/** A copy of a reply's list, with room for `extra` more numbers. */
function takeList(at: number, type: ListType, length: number, extra = 0): Float64Array {
  const numbers = spare && spare.length >= length + extra ? spare : new Float64Array(length + extra);
  spare = undefined;
  copyList(at, type, length, numbers);
  return numbers;
}

/** Fills two vectors of `out` in place, and creates either one that it lacks. */
function fillTwoVectors<K extends string>(
  out: Record<K, Vec3Out>,
  numbers: Float64Array,
  first: K,
  firstAt: number,
  second: K,
  secondAt: number,
): void {
  const x1 = numbers[firstAt];
  const y1 = numbers[firstAt + 1];
  const z1 = numbers[firstAt + 2];
  const x2 = numbers[secondAt];
  const y2 = numbers[secondAt + 1];
  const z2 = numbers[secondAt + 2];
  const one = filled(out[first], x1, y1, z1);
  const other = filled(out[second], x2, y2, z2);
  if (out[first] !== one) out[first] = one;
  if (out[second] !== other) out[second] = other;
}

/** A list, such as a vector of glMatrix, is filled by index. */
function filled<V extends Vec3Out>(out: V | undefined, x: number, y: number, z: number): V {
  if (!out || !isObject(out as unknown)) return { x, y, z } as V;
  if (isList(out)) {
    out[0] = x;
    out[1] = y;
    out[2] = z;
  } else {
    (out as Vec3).x = x;
    (out as Vec3).y = y;
    (out as Vec3).z = z;
  }
  return out;
}

/** Some libraries' vectors are arrays that have an `x` too. They are filled by name, so that their setters run. */
function isList(value: object): value is number[] {
  return (value as Partial<Vec3>).x === undefined && lengthOf(value) >= 0;
}
