// The calls that games make by the thousand write straight to the module: a message would cost a sixth of their time,
// and V8 would allocate each number that was passed as an argument.
//
// A getter among the arguments may make calls of its own, so all are read before any number is written.

import { type Fields, isObject, QUATERNION, VECTOR } from './check.js';
import { writeScale } from './descriptors.js';
import { wrongType } from './errors.js';
import { begin } from './message.js';
import { maxDistanceOf, queryOptions, sendRayOptions } from './queries.js';
import { MESSAGE_LENGTH, reply } from './staging.js';

/** The end of the message, which no call that has a message too reaches. */
const TAIL = MESSAGE_LENGTH - 7;
const NOTHING: Fields = {};
const NO_ROTATION: Fields = { x: 0, y: 0, z: 0, w: 1 };

/** Writes a ray and its `maxDistance`. Returns whether it has further options, which go in the message. */
export function stageRay(origin: unknown, direction: unknown, options: unknown): boolean {
  const { x, y, z } = withNames(origin);
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
    throw wrongType('origin', VECTOR, origin);
  const { x: dx, y: dy, z: dz } = withNames(direction);
  if (typeof dx !== 'number' || typeof dy !== 'number' || typeof dz !== 'number')
    throw wrongType('direction', VECTOR, direction);
  const fields = queryOptions(options);
  const maxDistance = maxDistanceOf(fields);
  const hasMore = options !== undefined && sendRayOptions(fields);
  writeTail(x, y, z, dx, dy, dz, maxDistance);
  return hasMore;
}

/** Writes a position and a rotation. A scale goes in the message. */
export function stageTransform(position: unknown, rotation: unknown, scale: unknown): void {
  const { x, y, z } = withNames(position);
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
    throw wrongType('position', VECTOR, position);
  const { x: qx, y: qy, z: qz, w } = rotation === undefined ? NO_ROTATION : withNames(rotation);
  if (typeof qx !== 'number' || typeof qy !== 'number' || typeof qz !== 'number' || typeof w !== 'number')
    throw wrongType('rotation', QUATERNION, rotation);
  if (scale !== undefined) writeScale(begin(), scale).send();
  writeTail(x, y, z, qx, qy, qz, w);
}

function withNames(value: unknown): Fields {
  if (!isObject(value)) return NOTHING;
  return value.x === undefined ? { x: value[0], y: value[1], z: value[2], w: value[3] } : value;
}

/** A vector, and then another with a distance, or a quaternion. */
function writeTail(a: number, b: number, c: number, d: number, e: number, f: number, g: number): void {
  const numbers = reply();
  numbers[TAIL] = a;
  numbers[TAIL + 1] = b;
  numbers[TAIL + 2] = c;
  numbers[TAIL + 3] = d;
  numbers[TAIL + 4] = e;
  numbers[TAIL + 5] = f;
  numbers[TAIL + 6] = g;
}
