// How much a scene may hold. The fullest scene that the editor can make fits in a file.

import type { Entry } from '../colliders/entry.ts';
import { dataOf } from '../colliders/geometry-cache.ts';
import { type GeometryData, MOST_TRIANGLES, triangleCount } from '../colliders/geometry-data.ts';
import { count } from '../ui/format.ts';
import { Problem } from './problem.ts';

export const MOST_BYTES = 80_000_000;
export const MOST_COLLIDERS = 1000;
/** Copies take no room in a file, but each is drawn. */
const MOST_TRIANGLES_DRAWN = 5_000_000;

export function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new Problem(`it is larger than the limit of ${MOST_BYTES / 1e6} MB`);
}

export function checkRoom(entries: Entry[]): void {
  if (entries.length > MOST_COLLIDERS) throw new Problem(`a scene holds ${MOST_COLLIDERS} colliders at most`);
  checkTriangles(trianglesIn(entries), MOST_TRIANGLES, 'triangles');
  const copies = entries.flatMap(({ shape }) => dataOf(shape) ?? []);
  checkTriangles(totalOf(copies), MOST_TRIANGLES_DRAWN, 'triangles with every copy counted');
}

/** Each once, in the order of their first use. */
export function geometriesOf(entries: Entry[]): GeometryData[] {
  return [...new Set(entries.flatMap(({ shape }) => dataOf(shape) ?? []))];
}

/** Copies count once. */
export function trianglesIn(entries: Entry[]): number {
  return totalOf(geometriesOf(entries));
}

function totalOf(geometries: GeometryData[]): number {
  return geometries.reduce((sum, data) => sum + triangleCount(data), 0);
}

function checkTriangles(total: number, most: number, what: string): void {
  if (total > most) throw new Problem(`the scene would have ${count(total)} ${what}, and the limit is ${count(most)}`);
}
