// Jolt and crashcat raise their own events for each contact manifold, of which a body may have several with a mesh. It
// is faster to note a pair when its first contact is validated, and to reject it, which skips the manifolds and the
// other triangles. The pairs that began and ended are then found here.

import { COUNTS } from './rules.mjs';

/** With the level. */
export const BODY_COUNT = 1 + COUNTS.props + COUNTS.capsules + COUNTS.hulls;

export class PairEvents {
  /** @type {Set<number>} */
  #current = new Set();
  /** @type {Set<number>} */
  #previous = new Set();
  #began = 0;
  #pairs = 0;

  /**
   * Notes that two bodies touch in this step. It may be told more than once.
   * @param {number} a The index of a body.
   * @param {number} b
   */
  touch(a, b) {
    const key = Math.min(a, b) * BODY_COUNT + Math.max(a, b);
    if (this.#current.has(key)) return;
    this.#current.add(key);
    if (!this.#previous.delete(key)) this.#began++;
  }

  /** Ends a step, and counts the pairs from those that began and ended. */
  finishStep() {
    const ended = this.#previous;
    this.#pairs += this.#began - ended.size;
    this.#began = 0;
    ended.clear();
    this.#previous = this.#current;
    this.#current = ended;
    return this.#pairs;
  }
}
