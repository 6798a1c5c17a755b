// The matrices that have changed, sent to the world in one call.

import type { World } from 'sweepcast/slim';
import { blame } from './check.js';
import type { Part } from './ledger.js';
import { rehearse } from './rehearsal.js';

export class Moves {
  readonly #parts: Part[] = [];
  /** Kept between frames, so that moving many meshes makes no large garbage. */
  #matrices = new Float64Array(16);

  clear(): void {
    this.#parts.length = 0;
  }

  add(part: Part, matrix: number[]): void {
    const start = 16 * this.#parts.length;
    if (start === this.#matrices.length) {
      const larger = new Float64Array(2 * start);
      larger.set(this.#matrices);
      this.#matrices = larger;
    }
    for (let at = 0; at < 16; at++) this.#matrices[start + at] = matrix[at];
    this.#parts.push(part);
  }

  send(world: World, epoch: number): void {
    if (this.#parts.length === 0) return;
    // The caller may have removed some from the world, and an id of 0 is skipped.
    const ids = this.#parts.map(({ id }) => (world.has(id) ? id : 0));
    try {
      world.setMatrices(ids, this.#matrices);
    } catch (error) {
      this.#blameBadMatrix(ids);
      throw error;
    }
    this.#parts.forEach(({ sent }, row) => {
      for (let at = 0; at < 16; at++) sent.matrix[at] = this.#matrices[16 * row + at];
      sent.epoch = epoch;
    });
  }

  /** The world's own refusal names a row, which means nothing to the caller. */
  #blameBadMatrix(ids: number[]): void {
    this.#parts.forEach(({ mesh, instanceId }, row) => {
      try {
        if (ids[row]) rehearse({ type: 'sphere', radius: 1, matrix: this.#matrices.subarray(16 * row, 16 * row + 16) });
      } catch (error) {
        throw blame(error, mesh, instanceId);
      }
    });
  }
}
