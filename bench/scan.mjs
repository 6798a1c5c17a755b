import { random } from './scenes.mjs';

/**
 * A point cloud on a lumpy ring, about 20 across, in no order.
 * @param {number} count
 */
export function scan(count) {
  const [next, vertices] = [random(3), new Float32Array(3 * count)];
  for (let at = 0; at < count; at++) {
    const [round, across] = [2 * Math.PI * next(), 2 * Math.PI * next()];
    const tube = 3 + 0.5 * Math.sin(7 * round) * Math.cos(3 * across) + 0.02 * next();
    const reach = 7 + tube * Math.cos(across);
    vertices.set([reach * Math.cos(round), tube * Math.sin(across), reach * Math.sin(round)], 3 * at);
  }
  return { type: /** @type {const} */ ('points'), vertices };
}
