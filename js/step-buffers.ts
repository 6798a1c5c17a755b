import { StepLayout } from './generated/messages.js';
import { copyList, listLength } from './staging.js';
import type { Step } from './types.js';

/**
 * A step's lists, in memory that JavaScript owns. A view of the module's memory becomes empty when that memory grows,
 * so adding a collider inside a loop over such a view of `began` would silently end the loop.
 */
export class StepBuffers {
  /** One for each list, by its place in the reply. */
  readonly #buffers = Array.from({ length: StepLayout.WIDTH }, () => new Uint32Array(0));

  /** Copies the lists out of the reply to a step. */
  read(): Step {
    return {
      pairs: this.#copy(StepLayout.pairs),
      began: this.#copy(StepLayout.began),
      ended: this.#copy(StepLayout.ended),
    };
  }

  #copy(at: number): Uint32Array {
    const length = 2 * listLength(at);
    // `<=` also replaces a buffer that the caller has transferred to a worker, whose length is 0.
    if (this.#buffers[at].length <= length) this.#buffers[at] = new Uint32Array(1.5 * length + 2);
    copyList(at, Uint32Array, length, this.#buffers[at]);
    return this.#buffers[at].subarray(0, length);
  }
}
