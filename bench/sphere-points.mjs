import { random } from './scenes.mjs';

/**
 * Points on the unit sphere, so that each is a corner of their hull.
 * @param {number} count
 * @param {number} seed
 */
export function onASphere(count, seed) {
  const next = random(seed);
  return Array.from({ length: count }, () => {
    const [height, angle] = [2 * next() - 1, 2 * Math.PI * next()];
    const radius = Math.sqrt(1 - height ** 2);
    return [radius * Math.cos(angle), height, radius * Math.sin(angle)];
  });
}
