/**
 * What every library in the race offers.
 * @typedef {object} Contender
 * @property {() => number} frame Hands over this frame's transforms, finds the touching pairs, and counts them from
 *   the events.
 * @property {(rays: Float32Array) => number} cast Finds the nearest hit of each ray, one call a ray, and counts the
 *   hits.
 * @property {() => void} [free]
 *
 * @typedef {(scene: import('./scenes.mjs').Scene) => Promise<Contender>} Entrant
 */

/** How far a ray goes. */
export const REACH = 1000;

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
