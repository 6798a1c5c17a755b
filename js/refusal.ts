// Words what the module has refused.

import { Reason, refusal } from '#core';
import { invalid, SweepcastError } from './errors.js';

/** What a call of the module returns when it refuses its input. */
const REFUSED = -1;

/** Passes on what a call of the module has returned, or throws the reason why it refused. */
export function checked<T>(result: T): T {
  if (result === REFUSED) throw errorFor(refusal());
  return result;
}

/** The same, for a call that fills something new. Left to the garbage collector, those would pile up in a loop. */
export function checkedOrFreed(result: number, made: { free(): void } | undefined): void {
  if (result === REFUSED) made?.free();
  checked(result);
}

/** What `src/bindings/errors.rs` knows of a value that it refused. */
interface Refusal {
  reason: Reason;
  field: string;
  within?: string;
  index?: number;
  value?: number;
}

const RULES = {
  [Reason.OutOfRange]: 'must be finite, and between -1e9 and 1e9',
  [Reason.NotFinite]: 'must be finite',
  [Reason.Negative]: 'must not be negative',
  [Reason.NotPositive]: 'must be greater than zero',
  [Reason.Zero]: 'must not have a length of zero',
  [Reason.Inverted]: 'must not be less than min on any axis',
  [Reason.NotAffine]: 'must have zeros at 3, 7 and 11, and its translation at 12 to 14',
  [Reason.Singular]: 'cannot be inverted',
  [Reason.NotBoundedConvex]: 'must be bounded and convex: not a plane, half-space, ray, mesh or heightfield',
  [Reason.NotSweepable]: 'is only for bounded convex shapes that are not static',
  [Reason.NotRadians]: 'must be in radians, from 0 to π',
};

/** What three numbers of these lists make. */
const TRIPLES: Record<string, string> = { vertices: 'vertex', points: 'point', indices: 'triangle' };

function nameOf(field: string, within?: string, index?: number): string {
  const name = within ? `${within}.${field}` : field;
  if (index === undefined) return name;
  if (within === 'rays') return `rays at index ${index}: that ray's ${field}`;
  return `${name} at index ${index}${field in TRIPLES ? ` (${TRIPLES[field]} ${Math.floor(index / 3)})` : ''}`;
}

function errorFor({ reason, field, within, index, value }: Refusal): SweepcastError {
  const name = nameOf(field, within, index);
  switch (reason) {
    case Reason.NoSuchVertex:
      return invalid(`${name} must be less than the number of vertices, which is ${value}`);
    case Reason.NoDepth:
      return new SweepcastError('unsupported', 'Two unbounded shapes, or two made of triangles, have no depth');
    case Reason.UnknownCollider:
      return new SweepcastError('unknown-collider', `${name} is ${value}, and this world has no such collider`);
    case Reason.TooManyColliders:
      return new SweepcastError('limit-exceeded', `A world holds at most ${value} colliders`);
    case Reason.TooManyPairs:
      return new SweepcastError(
        'limit-exceeded',
        `The step found more than maxPairs (${value}) pairs. ` +
          'If unused colliders are parked in one place, give them `enabled: false`; otherwise raise maxPairs',
      );
    case Reason.OutOfMemory:
      return new SweepcastError('limit-exceeded', `The module has no memory left for the ${name}`);
    default:
      return invalid(`${name} ${RULES[reason]}`);
  }
}
