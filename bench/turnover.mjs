import { random } from './scenes.mjs';

/**
 * Seeded draws of a tenth of the colliders, to be removed and added. Every contender gets the same draw.
 * @param {import('./contender.mjs').Stage} stage
 */
export function turnover(stage) {
  const next = random(3);
  const order = Uint32Array.from({ length: stage.moving }, (_, i) => i);
  const drawn = order.subarray(0, Math.round(stage.moving / 10));
  return {
    /** Moves the stage on too, so that a collider comes back somewhere else. */
    draw() {
      stage.advance();
      for (let i = 0; i < drawn.length; i++) {
        const j = i + Math.floor(next() * (order.length - i));
        [order[i], order[j]] = [order[j], order[i]];
      }
    },
    /**
     * Returns the number of pairs.
     * @param {{ replace: (i: number) => void, step: () => number }} contender
     */
    replaceAndStep({ replace, step }) {
      for (const i of drawn) replace(i);
      return step();
    },
  };
}
