// Section planes, as the flat list that a message carries.

import { isObject, number, object } from './check.js';
import { invalid, wrongType } from './errors.js';

/** Four numbers for each plane: its normal, and its distance. */
export function flattenPlanes(planes: unknown): number[] {
  if (!Array.isArray(planes)) throw wrongType('clip', 'an array of { normal, distance }', planes);
  return Array.from(planes).flatMap((plane, at) => {
    const name = `clip[${at}]`;
    const { normal, distance, constant } = object(plane, name);
    if (distance === undefined && constant !== undefined) {
      throw invalid(`${name} has no distance: for a Plane of three.js, give { normal, distance: -constant }`);
    }
    const xyz = isObject(normal) ? [normal.x ?? normal[0], normal.y ?? normal[1], normal.z ?? normal[2]] : [normal];
    if (xyz.length < 3 || xyz.some((value) => typeof value !== 'number')) {
      throw wrongType(`${name}.normal`, '{ x, y, z } or a list of 3 numbers', normal, 'xyz');
    }
    return [...(xyz as number[]), number(distance, `${name}.distance`)];
  });
}
