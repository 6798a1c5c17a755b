import { random } from './scenes.mjs';

/**
 * Rays of 6 numbers each, from anywhere in a geometry's bounds and in any direction of length 1.
 * @param {import('three').BufferGeometry} geometry
 * @param {number} count
 */
export function raysIn(geometry, count) {
  geometry.computeBoundingBox();
  const { min, max } = /** @type {import('three').Box3} */ (geometry.boundingBox);
  const next = random(1);
  const between = (/** @type {number} */ low, /** @type {number} */ high) => low + (high - low) * next();
  const ray = () => {
    const [up, angle] = [between(-1, 1), between(0, 2 * Math.PI)];
    const level = Math.sqrt(1 - up * up);
    const origin = [between(min.x, max.x), between(min.y, max.y), between(min.z, max.z)];
    return [...origin, level * Math.cos(angle), up, level * Math.sin(angle)];
  };
  return Float32Array.from(Array.from({ length: count }, ray).flat());
}
