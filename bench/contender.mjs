/**
 * A collider apart from its pose, as Sweepcast describes it. Only a capsule that moves may have an offset.
 * @typedef {{ layers?: number, mask?: number } & (
 *   | { type: 'sphere', radius: number }
 *   | { type: 'box', size: number[] }
 *   | { type: 'capsule', radius: number, length: number, scale?: number, offset?: number[] }
 *   | { type: 'cylinder', radius: number, height: number }
 *   | { type: 'convex', points: Float32Array, scale?: number[] }
 *   | { type: 'geometry', geometry: import('../dist/index.js').Geometry, scale: number[] }
 * )} Shape
 */

/**
 * Colliders and their poses in this frame. Those below `moving` move, and the rest are static.
 * @typedef {object} Stage
 * @property {number} moving
 * @property {Shape[]} shapes
 * @property {Float32Array} positions
 * @property {Float32Array} rotations
 * @property {() => void} advance Moves the poses on by one frame.
 */

/**
 * What every library in the race offers.
 * @typedef {object} Contender
 * @property {() => number} frame Hands over this frame's transforms, finds the touching pairs, and counts them from
 *   the events.
 * @property {() => void} [free]
 *
 * @typedef {object} Caster
 * @property {(rays: Float32Array) => number} cast Finds the nearest hit of each ray, one call a ray, and counts the
 *   hits.
 *
 * @typedef {(scene: import('./scenes.mjs').Scene) => Contender & Caster} Entrant
 */

/** How far a ray goes. */
export const REACH = 1000;

export const newVector = () => ({ x: 0, y: 0, z: 0 });
export const newRotation = () => ({ x: 0, y: 0, z: 0, w: 1 });

/**
 * @param {{ x: number, y: number, z: number }} vector
 * @param {Float32Array} numbers
 * @param {number} at
 */
export function copyVector(vector, numbers, at) {
  vector.x = numbers[at];
  vector.y = numbers[at + 1];
  vector.z = numbers[at + 2];
}

/**
 * @param {{ x: number, y: number, z: number, w: number }} rotation
 * @param {Float32Array} numbers
 * @param {number} at
 */
export function copyRotation(rotation, numbers, at) {
  rotation.x = numbers[at];
  rotation.y = numbers[at + 1];
  rotation.z = numbers[at + 2];
  rotation.w = numbers[at + 3];
}

/**
 * @template T, U
 * @param {Record<string, T>} byName
 * @param {(value: T) => U} change
 */
export const mapValues = (byName, change) =>
  Object.fromEntries(Object.entries(byName).map(([name, value]) => [name, change(value)]));

/** @param {Record<string, { free?: () => void }>} contenders */
export function freeAll(contenders) {
  for (const { free } of Object.values(contenders)) free?.();
}
