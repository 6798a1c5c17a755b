import { arrays, copyWords, STEP_WORDS } from './staging.js';
import type { Step } from './types.js';

/**
 * A step's lists, in memory that JavaScript owns. A view of the module's memory dies when that grows, so adding a
 * collider inside a loop over `began` would silently end the loop.
 */
export class StepBuffers {
  readonly #buffers = [new Uint32Array(0), new Uint32Array(0), new Uint32Array(0)];

  /** Copies out the lists of the step that has just run. */
  read(): Step {
    return { pairs: this.#copy(0), began: this.#copy(1), ended: this.#copy(2) };
  }

  #copy(list: number): Uint32Array {
    const address = arrays(STEP_WORDS)[2 * list];
    const length = arrays(STEP_WORDS)[2 * list + 1];
    // An empty one may have been transferred to a worker.
    if (this.#buffers[list].length <= length) this.#buffers[list] = new Uint32Array(1.5 * length + 2);
    copyWords(address, length, this.#buffers[list]);
    return this.#buffers[list].subarray(0, length);
  }
}
