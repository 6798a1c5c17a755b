// Reads the instances and geometries of a BatchedMesh.

import { SweepcastError } from 'sweepcast/slim';
import type { BatchedMesh } from 'three';
import { areEqual, Surface, stampOf } from './surface.js';
import { readTriangles, type Triangles } from './triangles.js';

/** What is known of a batch's geometries, by their ids. */
interface Contents {
  stamp: unknown[];
  current: Map<number, Surface>;
  /** From before the buffers last changed. Most changes leave most geometries as they were. */
  earlier: Map<number, Surface>;
}

const contents = new WeakMap<BatchedMesh, Contents>();

/** Ascending by instance id, with gaps where instances were deleted. */
export function forEachInBatch(batch: BatchedMesh, visit: (instanceId: number, surface: Surface) => void): void {
  if (batch.instanceCount === undefined) throw new SweepcastError('unsupported', 'a BatchedMesh needs three.js r170');
  const known = contentsOf(batch);
  for (let id = 0, left = batch.instanceCount; left > 0 && id < batch.maxInstanceCount; id++) {
    const geometryId = geometryIdAt(batch, id);
    if (geometryId < 0) continue;
    visit(id, known.current.get(geometryId) ?? readSurface(batch, geometryId, known));
    left--;
  }
}

/** −1 for a deleted instance. */
function geometryIdAt(batch: BatchedMesh, instanceId: number): number {
  // The public way to find a gap is to catch an error, which is too slow for every frame. This private list spares that.
  if ((batch as { _instanceInfo?: { active?: boolean }[] })._instanceInfo?.[instanceId]?.active === false) return -1;
  try {
    return batch.getGeometryIdAt(instanceId);
  } catch {
    return -1;
  }
}

function contentsOf(batch: BatchedMesh): Contents {
  const stamp = stampOf(batch.geometry);
  const known = contents.get(batch);
  if (known && areEqual(known.stamp, stamp)) return known;
  const renewed = { stamp, current: new Map(), earlier: known?.current ?? new Map() };
  contents.set(batch, renewed);
  return renewed;
}

function readSurface(batch: BatchedMesh, geometryId: number, { current, earlier }: Contents): Surface {
  const { start, count } = batch.getGeometryRangeAt(geometryId) ?? { start: 0, count: 0 };
  const triangles = Math.floor(count / 3);
  const runFrom = (start: number) => (triangles > 0 ? [{ start, triangles }] : []);
  const read = readTriangles(batch.geometry, runFrom(start));
  const before = earlier.get(geometryId);
  // Numbered from 0, so that the shape does not depend on where the batch keeps it.
  const surface = before && areAlike(before.read(), read) ? before : new Surface(runFrom(0), () => read);
  current.set(geometryId, surface);
  return surface;
}

function areAlike(a: Triangles, b: Triangles): boolean {
  return areEqual(a.vertices, b.vertices) && areEqual(a.indices, b.indices);
}
