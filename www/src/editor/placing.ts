// Names and places for new colliders.

import { intersects } from 'sweepcast';
import { Box3, Sphere, Vector3 } from 'three';
import { kindOf } from '../colliders/catalogue.ts';
import { describe, type Entry, newEntry } from '../colliders/entry.ts';
import type { MeshData } from '../colliders/geometry-data.ts';
import { GOLDEN_ANGLE } from '../colliders/models.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import { poseAt, posedVertices, type SkinData } from '../colliders/skin-data.ts';
import { allRounded } from '../ui/format.ts';
import { freeName, LONGEST_NAME } from '../ui/names.ts';

const SPOTS_TRIED = 200;
/** Every new shape that has ends fits in a ball of this radius. */
const ROOM = 1;

/** Gives each a number, if that is needed for a name that no other has. */
export function withFreeNames(entries: Entry[], others: Entry[]): Entry[] {
  const taken = new Set(others.map((other) => other.name));
  return entries.map((entry) => {
    const name = freeName(entry.name, taken);
    taken.add(name);
    return { ...entry, name };
  });
}

/** A model keeps its own coordinates, unless it is small and would be buried there. */
export function modelEntry(name: string, geometry: MeshData | SkinData, others: Entry[]): Entry {
  const isStill = geometry.type === 'mesh';
  const changes = { name: name.slice(0, LONGEST_NAME), shape: { geometry }, static: isStill };
  const entry = newEntry(kindOf(geometry.type), changes);
  const vertices = isStill ? geometry.vertices : posedVertices(geometry, poseAt(geometry, 0));
  const { center, radius } = new Box3().setFromArray(vertices).getBoundingSphere(new Sphere());
  if (radius > 2 * ROOM || isEmpty(center.toArray(), others)) return entry;
  return { ...entry, position: allRounded(new Vector3(...freeSpot(center, others)).sub(center).toArray(), 3) };
}

/** The first empty spot on a rising spiral round a point, so that a new collider is not buried in an old one. */
export function freeSpot(near: Vector3, others: Entry[]): Triple {
  const spots = Array.from({ length: SPOTS_TRIED }, (_, turn) => {
    const spot = new Vector3().setFromCylindricalCoords(0.6 * Math.sqrt(turn), turn * GOLDEN_ANGLE, 0.1 * turn);
    return allRounded(spot.add(near).toArray(), 1);
  });
  return spots.find((spot) => isEmpty(spot, others)) ?? spots[0];
}

function isEmpty(position: Triple, others: Entry[]): boolean {
  return !others.some((other) => intersects({ type: 'sphere', radius: ROOM, position }, describe(other)));
}
