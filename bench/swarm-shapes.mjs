// Other shapes for the colliders of `swarm`. Each takes its size from the sphere or box that it replaces, times a
// factor that gives about as many pairs as the spheres and boxes have.

import { BoxGeometry } from 'three';
import { shapeOf } from '../dist/three.js';
import { onASphere } from './sphere-points.mjs';

/**
 * @import { Shape } from './contender.mjs'
 * @typedef {(swarm: import('./scenes.mjs').Scene) => Shape[]} Shaper
 */

const CAPSULE_FACTOR = 1.12;
const HULL_FACTOR = 1.4;
const CYLINDER_FACTOR = 0.98;
const MESH_FACTOR = 0.88;

const HULLS = 8;
const HULL_POINTS = 16;

/**
 * @param {import('./scenes.mjs').Scene} swarm
 * @param {number} factor
 */
const sizesOf = ({ count, sizes }, factor) =>
  Array.from({ length: count }, (_, i) => [...sizes.subarray(3 * i, 3 * i + 3)].map((size) => factor * size));

/**
 * As for a character, the origin is at the foot.
 * @type {Shaper}
 */
export const capsules = (swarm) =>
  sizesOf(swarm, CAPSULE_FACTOR).map(([width, length]) => {
    const radius = width / 3;
    return { type: 'capsule', radius, length, offset: [0, length / 2 + radius, 0] };
  });

/**
 * A few hulls are shared by all. They cover the same range of sizes as the spheres.
 * @type {Shaper}
 */
export function hulls({ count }) {
  const clouds = Array.from({ length: HULLS }, (_, i) => {
    const radius = (HULL_FACTOR * (0.5 + (i + 0.5) / HULLS)) / 2;
    return Float32Array.from(onASphere(HULL_POINTS, i + 1).flat(), (coordinate) => radius * coordinate);
  });
  return Array.from({ length: count }, (_, i) => ({ type: 'convex', points: clouds[i % HULLS] }));
}

/** @type {Shaper} */
export const cylinders = (swarm) =>
  sizesOf(swarm, CYLINDER_FACTOR).map(([width, height]) => ({ type: 'cylinder', radius: width / 2, height }));

/**
 * What `SceneColliders` makes by default of meshes that share one `BoxGeometry`.
 * @type {Shaper}
 */
export function boxMeshes(swarm) {
  const { geometry } = /** @type {Shape & { type: 'geometry' }} */ (shapeOf(new BoxGeometry()));
  return sizesOf(swarm, MESH_FACTOR).map((scale) => ({ type: 'geometry', geometry, scale }));
}
