// Names and places for new colliders.

import { intersects } from 'sweepcast';
import { Vector3 } from 'three';
import { describe, type Entry } from '../colliders/entry.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import { LONGEST_NAME } from '../scene-file/schema.ts';
import { allRounded } from '../ui/format.ts';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPOTS_TRIED = 40;
/** Every new shape that has ends fits in a ball of this radius. */
const ROOM = 1;

/** The name with a number that no other has. */
export function freeName(name: string, others: Entry[]): string {
  const taken = new Set(others.map((other) => other.name));
  const stem = name.replace(/ \d+$/, '').slice(0, LONGEST_NAME - ' 1000'.length);
  let candidate = name;
  for (let number = 2; taken.has(candidate); number++) candidate = `${stem} ${number}`;
  return candidate;
}

/** The first empty spot on a rising spiral round a point, so that a new collider is not buried in an old one. */
export function freeSpot(near: Vector3, others: Entry[]): Triple {
  const spots = Array.from({ length: SPOTS_TRIED }, (_, turn) => {
    const spot = new Vector3().setFromCylindricalCoords(0.6 * Math.sqrt(turn), turn * GOLDEN_ANGLE, 0.1 * turn);
    return allRounded(spot.add(near).toArray(), 1);
  });
  const isEmpty = (position: Triple) =>
    !others.some((other) => intersects({ type: 'sphere', radius: ROOM, position }, describe(other)));
  return spots.find(isEmpty) ?? spots[0];
}
