// Finds the matrices of a mesh that have changed, by comparing them with a copy of what the world was last sent.

import type { ColliderId } from 'sweepcast/slim';
import { copyMatrices, isSameAt, isStoredAt } from './matrices.js';
import type { MatrixQueue } from './matrix-queue.js';

const NO_MATRICES = new Float32Array(0);
const NO_REVISIONS = new Float64Array(0);

/**
 * The world matrices of meshes that are added one after another share a block, so that a sync reads them in memory
 * order. The garbage collector frees a block together with the last cache that uses it.
 */
const MATRICES_PER_BLOCK = 32;
let currentBlock = new Float64Array(0);
let nextOffset = 0;

/**
 * The matrices change too often for a save to copy them. Instead, each carries the revision (the number of the sync)
 * in which it was stored, and a load or a failed sync invalidates the ones that are too new. An invalid matrix holds a
 * NaN, which equals nothing, so the next sync sends it again.
 */
export class MatrixCache {
  /** The mesh's world matrix is the 16 numbers of `#block` from `#offset`. */
  readonly #block: Float64Array;
  readonly #offset: number;
  #meshRevision = 0;
  /** Relative to the mesh, by instance id. */
  #instanceMatrices = NO_MATRICES;
  #instanceRevisions = NO_REVISIONS;
  /** The newest of `#instanceRevisions`. */
  #lastInstanceRevision = 0;
  /** The engine's version of the instances' matrices when they were last compared, if it has one. */
  #instanceVersion: number | undefined;

  constructor() {
    if (nextOffset === currentBlock.length) {
      currentBlock = new Float64Array(16 * MATRICES_PER_BLOCK).fill(Number.NaN);
      nextOffset = 0;
    }
    this.#block = currentBlock;
    this.#offset = nextOffset;
    nextOffset += 16;
  }

  /** For a mesh without instances: queues its world matrix if that has changed. */
  queueMesh(queue: MatrixQueue, revision: number, ids: ArrayLike<ColliderId>, meshMatrix: ArrayLike<number>): void {
    if (this.#storeMeshMatrix(meshMatrix, revision)) queue.push(ids[0], meshMatrix);
  }

  /** Queues the instances whose matrices have changed, or all of them if the mesh has moved. `ids` has one for each. */
  queueInstances(
    queue: MatrixQueue,
    revision: number,
    ids: Uint32Array,
    meshMatrix: ArrayLike<number>,
    matrices: Float32Array,
    version: number | undefined,
  ): void {
    const count = ids.length;
    if (count > this.#instanceRevisions.length) this.#grow(count);
    const cached = this.#instanceMatrices;
    const hasMeshMoved = this.#storeMeshMatrix(meshMatrix, revision);
    if (!hasMeshMoved && version !== undefined && version === this.#instanceVersion) return;
    this.#instanceVersion = version;
    const firstRow = queue.length;
    // Consecutive changed instances are handled as one range, so that they can be copied in bulk.
    for (let start = 0; start < count; start++) {
      let end = hasMeshMoved ? count : start;
      while (end < count && !isSameAt(matrices, cached, end)) end++;
      if (end === start) continue;
      this.#storeInstances(matrices, start, end, revision);
      queue.pushRange(ids, matrices, start, end);
      start = end;
    }
    queue.applyParent(meshMatrix, firstRow);
  }

  /** Invalidates the mesh's own matrix, so that the next sync sends it and all of its instances. */
  invalidate(): void {
    this.#block[this.#offset] = Number.NaN;
  }

  /** Makes the next sync compare the instances' matrices, whatever their version. */
  forgetInstanceVersion(): void {
    this.#instanceVersion = undefined;
  }

  /** Invalidates the matrices that were stored after the given revision. */
  invalidateAfter(revision: number): void {
    if (this.#meshRevision > revision) this.invalidate();
    if (this.#lastInstanceRevision <= revision) return;
    this.forgetInstanceVersion();
    const revisions = this.#instanceRevisions;
    for (let index = 0; index < revisions.length; index++) {
      if (revisions[index] > revision) this.#instanceMatrices[16 * index + 12] = Number.NaN;
    }
  }

  /** Returns whether the matrix had changed. */
  #storeMeshMatrix(matrix: ArrayLike<number>, revision: number): boolean {
    const block = this.#block;
    const offset = this.#offset;
    if (isStoredAt(matrix, block, offset)) return false;
    for (let at = 0; at < 16; at++) block[offset + at] = matrix[at];
    this.#meshRevision = revision;
    return true;
  }

  #storeInstances(matrices: Float32Array, start: number, end: number, revision: number): void {
    copyMatrices(matrices, start, end, this.#instanceMatrices, start);
    const revisions = this.#instanceRevisions;
    for (let index = start; index < end; index++) revisions[index] = revision;
    this.#lastInstanceRevision = revision;
  }

  #grow(count: number): void {
    const [matrices, revisions] = [this.#instanceMatrices, this.#instanceRevisions];
    const capacity = Math.max(count, 2 * revisions.length);
    this.#instanceMatrices = new Float32Array(16 * capacity).fill(Number.NaN);
    this.#instanceRevisions = new Float64Array(capacity);
    this.#instanceMatrices.set(matrices);
    this.#instanceRevisions.set(revisions);
  }
}
