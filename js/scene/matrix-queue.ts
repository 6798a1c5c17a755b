// Collects the matrices that changed during one sync, and sends them to the world in one call.

import type { ColliderId, World } from 'sweepcast/slim';
import { copyMatrices, isIdentity, isProjective, premultiplyMatrices } from './matrices.js';
import { validate } from './validate.js';

/** The arrays are reused by every sync. As in `setMatrices`, an id of 0 stands for no collider. */
export class MatrixQueue {
  #length = 0;
  #ids = new Uint32Array(1);
  #matrices = new Float32Array(16);
  /** The parts of the arrays that were last sent. They are reused while the same number of colliders keeps moving. */
  #usedIds = this.#ids;
  #usedMatrices = this.#matrices;

  get length(): number {
    return this.#length;
  }

  clear(): void {
    this.#length = 0;
  }

  push(id: ColliderId, worldMatrix: ArrayLike<number>): void {
    if (id === 0) return;
    const row = this.#extend(1);
    const matrices = this.#matrices;
    this.#ids[row] = id;
    for (let at = 0; at < 16; at++) matrices[16 * row + at] = worldMatrix[at];
    this.#flattenIfProjective(row);
  }

  /** Queues the entries of two parallel arrays from `start` up to `end`. */
  pushRange(ids: Uint32Array, matrices: Float32Array, start: number, end: number): void {
    while (start < end && ids[start] === 0) start++;
    const row = this.#extend(end - start);
    const queuedIds = this.#ids;
    for (let index = start; index < end; index++) queuedIds[row + index - start] = ids[index];
    copyMatrices(matrices, start, end, this.#matrices, row);
  }

  /** Turns the queued matrices from `firstRow` on, which are relative to `parent`, into world matrices. */
  applyParent(parent: ArrayLike<number>, firstRow: number): void {
    if (firstRow === this.#length || isIdentity(parent)) return;
    if (isProjective(parent, 0)) this.#matrices.fill(0, 16 * firstRow, 16 * this.#length);
    else premultiplyMatrices(parent, this.#matrices, firstRow, this.#length);
  }

  /** Instances are queued in bulk, so they are looked through only after the world has refused them. */
  flattenProjective(): void {
    for (let row = 0; row < this.#length; row++) this.#flattenIfProjective(row);
  }

  /** If the world refuses the call, no collider moves. */
  send(world: World): void {
    if (this.#length === 0) return;
    if (this.#usedIds.length !== this.#length) this.#updateViews();
    world.setMatrices(this.#usedIds, this.#usedMatrices);
  }

  /** Takes the colliders that the world no longer has out of the queue, and returns their ids. */
  dropRemoved(world: World): ColliderId[] {
    const removed: ColliderId[] = [];
    for (let row = 0; row < this.#length; row++) {
      const id = this.#ids[row];
      if (id === 0 || world.has(id)) continue;
      removed.push(id);
      this.#ids[row] = 0;
    }
    return removed;
  }

  /** The first collider whose matrix the world would refuse, and the error for that matrix alone. */
  findInvalid(): { id: ColliderId; error: unknown } | undefined {
    for (let row = 0; row < this.#length; row++) {
      const id = this.#ids[row];
      try {
        if (id !== 0) validate({ type: 'sphere', radius: 1, matrix: this.#matrices.subarray(16 * row, 16 * row + 16) });
      } catch (error) {
        return { id, error };
      }
    }
    return undefined;
  }

  /** A collider that is scaled to nothing touches nothing, until its mesh has an affine matrix again. */
  #flattenIfProjective(row: number): void {
    if (isProjective(this.#matrices, row)) this.#matrices.fill(0, 16 * row, 16 * row + 16);
  }

  /** Makes room for more rows, and returns the index of the first. */
  #extend(count: number): number {
    const first = this.#length;
    this.#length += count;
    if (this.#length > this.#ids.length) this.#grow(Math.max(this.#length, 2 * this.#ids.length));
    return first;
  }

  #grow(capacity: number): void {
    const [ids, matrices] = [this.#ids, this.#matrices];
    this.#matrices = new Float32Array(16 * capacity);
    this.#ids = new Uint32Array(capacity);
    this.#matrices.set(matrices);
    this.#ids.set(ids);
    this.#updateViews();
  }

  #updateViews(): void {
    this.#usedIds = this.#ids.subarray(0, this.#length);
    this.#usedMatrices = this.#matrices.subarray(0, 16 * this.#length);
  }
}
