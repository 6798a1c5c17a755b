// Reads the instances and geometries of a BatchedMesh.

import type { BatchedMesh } from 'three';
import { unlessUnsupported } from '../scene/check.js';
import type { GeometryShapes } from '../scene/geometry-cache.js';
import { NO_SOURCE, ShapeSource } from '../scene/shape-source.js';
import type { Triangles } from '../scene/triangles.js';
import { readTriangles } from './attributes.js';

/** The geometry id of an instance that has been deleted. */
export const DELETED = -1;

/** Which instances a batch has, and what each of them draws. The lists are indexed by instance id. */
export interface BatchLayout {
  /** Deleted instances are not counted. */
  readonly instanceCount: number;
  readonly geometryIds: readonly number[];
  readonly visible: readonly boolean[];
}

/** Private fields of three.js that make a sync faster. Where one is missing, the public methods are used instead. */
interface BatchInternals {
  _instanceInfo?: { active?: boolean }[];
  _matricesTexture?: { image?: { data?: Float32Array } };
}

/** The shape sources of a batch's geometries, by geometry id. */
interface SourceCache {
  shapes: GeometryShapes;
  current: Map<number, ShapeSource>;
  /** The sources from before the buffers last changed. Most of them can be used again. */
  previous: Map<number, ShapeSource>;
}

const sourceCaches = new WeakMap<BatchedMesh, SourceCache>();

/** Before r170, a batch does not say which instances it has, and so it is taken to have none. */
export function layoutOf(batch: BatchedMesh): BatchLayout {
  const { instanceCount } = batch;
  const geometryIds: number[] = [];
  const visible: boolean[] = [];
  for (let id = 0, found = 0; found < instanceCount && id < batch.maxInstanceCount; id++) {
    geometryIds[id] = geometryIdAt(batch, id);
    visible[id] = geometryIds[id] !== DELETED && batch.getVisibleAt(id);
    if (geometryIds[id] !== DELETED) found++;
  }
  return { instanceCount, geometryIds, visible };
}

export function hasLayout(batch: BatchedMesh, { instanceCount, geometryIds, visible }: BatchLayout): boolean {
  if (batch.instanceCount !== instanceCount) return false;
  // The count is the same, so if every known instance is still there, no gap can have been filled.
  for (let id = 0; id < geometryIds.length; id++) {
    if (geometryIds[id] === DELETED) continue;
    if (geometryIdAt(batch, id) !== geometryIds[id] || batch.getVisibleAt(id) !== visible[id]) return false;
  }
  return true;
}

/** The instances' matrices relative to the batch, by instance id. */
export function matricesOf(batch: BatchedMesh, { geometryIds }: BatchLayout): Float32Array {
  const stored = (batch as BatchInternals)._matricesTexture?.image?.data;
  if (stored) return stored;
  const matrices = new Float32Array(16 * geometryIds.length);
  const matrix = batch.matrixWorld.clone();
  for (let id = 0; id < geometryIds.length; id++) {
    if (geometryIds[id] !== DELETED) matrices.set(batch.getMatrixAt(id, matrix).elements, 16 * id);
  }
  return matrices;
}

export function batchSourceOf(batch: BatchedMesh, shapes: GeometryShapes, geometryId: number): ShapeSource {
  let cache = sourceCaches.get(batch);
  if (cache?.shapes !== shapes) {
    cache = { shapes, current: new Map(), previous: cache?.current ?? new Map() };
    sourceCaches.set(batch, cache);
  }
  let source = cache.current.get(geometryId);
  if (!source) {
    source = readSource(batch, geometryId, cache.previous.get(geometryId));
    cache.current.set(geometryId, source);
  }
  return source;
}

function geometryIdAt(batch: BatchedMesh, instanceId: number): number {
  // The public way to find a deleted instance is to catch an error, which is slow.
  if ((batch as BatchInternals)._instanceInfo?.[instanceId]?.active === false) return DELETED;
  try {
    return batch.getGeometryIdAt(instanceId);
  } catch {
    return DELETED;
  }
}

/** Returns `previous` if its triangles are the same, so that its shapes are not built again. */
function readSource(batch: BatchedMesh, geometryId: number, previous: ShapeSource | undefined): ShapeSource {
  const { start, count } = batch.getGeometryRangeAt(geometryId) ?? { start: 0, count: 0 };
  const rangesFrom = (start: number) => [{ start, triangles: Math.floor(count / 3) }];
  const triangles = count >= 3 && unlessUnsupported(() => readTriangles(batch.geometry, rangesFrom(start)));
  if (!triangles) return NO_SOURCE;
  if (previous && areSameTriangles(previous.readTriangles(), triangles)) return previous;
  // The triangles are numbered from 0, so that the shape does not depend on where the batch stores them.
  return new ShapeSource(rangesFrom(0), () => triangles);
}

function areSameTriangles(a: Triangles, b: Triangles): boolean {
  return areEqual(a.vertices, b.vertices) && areEqual(a.indices, b.indices);
}

function areEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
