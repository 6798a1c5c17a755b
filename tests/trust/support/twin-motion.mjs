// The twin's bullets and characters. It keeps the lines itself, and asks a World made just then for the geometry.

import { World } from 'sweepcast';
import { worldOf } from '../../support/cases.mjs';
import { xyz } from '../../support/checks.mjs';

/** What the twin throws where a World refuses a shape to sweep or to move. */
export const UNFIT = 'unfit';

/** The twin holds a `geometry` only for a skin that it has posed. */
export const isSkin = ({ type }) => type === 'skin' || type === 'geometry';

export const isConvex = ({ type }) =>
  !['plane', 'halfspace', 'ray', 'mesh', 'heightfield', 'voxels', 'compound'].includes(type) && !isSkin({ type });

export function isHidden({ enabled, matrix, scale = 1 }) {
  const scales = matrix
    ? [0, 1, 2, 4, 5, 6, 8, 9, 10].map((at) => matrix[at])
    : typeof scale === 'number'
      ? [scale]
      : xyz(scale);
  return !enabled || scales.every((value) => value === 0);
}

const poseOf = ({ position, matrix, rotation = [0, 0, 0, 1], scale = 1 }) =>
  matrix ? { matrix, position } : { position, rotation, scale };

/** Takes two colliders, each with the start of its line. Null unless they pair. */
export function impactOf(...both) {
  const atStart = ([{ matrix, ...collider }, start]) =>
    start.type && start.type !== 'aabb'
      ? { ...collider, ...poseOf(start) }
      : { ...collider, matrix, position: start.position };
  const world = worldOf(...both.map(atStart));
  world.step();
  for (const [i, [collider]] of both.entries()) world.set(i + 1, poseOf(collider));
  world.step();
  const impact = world.impact(1, 2);
  world.dispose();
  return impact;
}

export function reversed({ time, point, normal }) {
  const [x, y, z] = xyz(normal).map((value) => 0 - value);
  return { time, point, normal: { x, y, z } };
}

/** A world with the same colliders under the same ids, and no past. */
export function copyOf(colliders) {
  const world = new World();
  for (let id = 1; world.size < colliders.size; id++) {
    world.add(colliders.get(id) ?? { type: 'sphere', radius: 0 });
    if (!colliders.has(id)) world.remove(id);
  }
  return world;
}
