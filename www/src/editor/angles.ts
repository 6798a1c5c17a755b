// A rotation has many sets of angles. The inspector shows the set that was typed, or else the plainest.

import { Euler, MathUtils, Quaternion } from 'three';
import { quaternionOf, type Rotation } from '../colliders/entry.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import { allRounded } from '../ui/format.ts';

/** With y first, a turn round the vertical reads as one angle all the way round. */
const ANGLE_ORDER = 'YXZ';

/** Edits, undo and copies all keep the very array of a rotation that they do not change. */
const typed = new WeakMap<Rotation, Triple>();

export function rotationOf(degrees: Triple): Rotation {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  const rotation = allRounded(new Quaternion().setFromEuler(new Euler(x, y, z, ANGLE_ORDER)).toArray(), 9);
  typed.set(rotation, degrees);
  return rotation;
}

export function degreesOf(rotation: Rotation): Triple {
  return typed.get(rotation) ?? plainest(rotation);
}

/** three.js keeps x within ±90°, which makes 60, 180, 180 of 120, 0, 0. */
function plainest(rotation: Rotation): Triple {
  const euler = new Euler().setFromQuaternion(quaternionOf(rotation), ANGLE_ORDER);
  const first = [euler.x, euler.y, euler.z].map(MathUtils.radToDeg) as Triple;
  const opposite = (angle: number) => (angle > 0 ? angle - 180 : angle + 180);
  const second: Triple = [-opposite(first[0]), opposite(first[1]), opposite(first[2])];
  const total = (angles: Triple) => angles.reduce((sum, angle) => sum + Math.abs(angle), 0);
  return allRounded(total(second) < total(first) - 1 ? second : first, 2);
}
