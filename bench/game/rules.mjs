// What every contender in the game is given, and what it must find. Lengths are in metres.

/**
 * @typedef {{ type: 'convex', points: Float32Array }} Hull
 * @typedef {Hull
 *   | { type: 'box', size: number[] }
 *   | { type: 'capsule', radius: number, length: number }
 *   | { type: 'cylinder', radius: number, height: number }
 * } Shape Colliders of one kind have the same object, so that a library can share their geometry.
 *
 * @typedef {object} Prop
 * @property {Shape} shape
 * @property {[number, number, number]} position
 * @property {[number, number, number, number]} rotation
 *
 * @typedef {object} Frame
 * @property {Float32Array} feet The positions of the capsules, which stay upright.
 * @property {Float32Array} hullPositions
 * @property {Float32Array} hullRotations
 * @property {Float32Array} bulletStarts
 * @property {Float32Array} bulletEnds
 * @property {number[]} fired The bullets that do not start where they ended in the previous frame.
 * @property {Float32Array} rays An origin and a unit direction for each.
 *
 * @typedef {object} Game
 * @property {{ vertices: Float32Array, indices: Uint32Array }} level
 * @property {Prop[]} props
 * @property {Hull[]} hulls
 * @property {Frame[]} frames
 *
 * @typedef {object} Findings
 * @property {number} pairs Of a capsule or moving hull with another, a prop or the level, counted from the events.
 * @property {number} bulletHits The bullets that hit anything but a bullet. Each one's first hit is found.
 * @property {number} rayHits The rays that hit anything but a bullet. Each one's nearest hit is found.
 *
 * @typedef {{ play: (frame: Frame) => Findings, free?: () => void }} Player
 */

export const COUNTS = { capsules: 2000, hulls: 500, props: 5000, bullets: 200, rays: 500 };

export const CAPSULE = /** @type {const} */ ({ type: 'capsule', radius: 0.3, length: 1.2 });
/** How far a capsule's centre is above its feet. */
export const CAPSULE_CENTRE = CAPSULE.radius + CAPSULE.length / 2;
export const BULLET_RADIUS = 0.05;
export const RAY_RANGE = 20;

/**
 * Returns a function that builds each shape only once.
 * @template T
 * @param {(shape: Shape) => T} build
 */
export function sharing(build) {
  /** @type {Map<Shape, T>} */
  const built = new Map();
  return (/** @type {Shape} */ shape) => {
    const result = built.get(shape) ?? build(shape);
    built.set(shape, result);
    return result;
  };
}
