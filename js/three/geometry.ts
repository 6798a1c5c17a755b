// Turns geometries into shapes. Each shape is built once, however many meshes, worlds and calls ask for it.

import { type Placed, SweepcastError } from 'sweepcast/slim';
import type { BufferGeometry, Mesh, SkinnedMesh } from 'three';
import { checkKind } from './check.js';
import { type GeometryVersion, hasVersion, versionOf } from './geometry-version.js';
import { isFittedType, type TriangleRange } from './shared/fit.js';
import { ShapeSource } from './shared/shape-source.js';
import type { ColliderTemplate } from './shared/template.js';
import { skinSourceOf } from './skin-source.js';
import { drawnRanges, readTriangles, type VertexReader } from './triangles.js';
import { WorldMatrixUpdater } from './world-matrices.js';

/**
 * A shape for a geometry as it is now, in its own space: its triangles by default, or the hull, box or sphere round
 * them. A box or sphere comes with the `offset` of its centre. Each is built once, and again only after the geometry
 * has changed. There is nothing to free.
 */
export function shapeOf(geometry: BufferGeometry, as: 'mesh' | 'convex' | 'box' | 'sphere' = 'mesh'): Placed {
  checkKind(geometry, 'BufferGeometry', 'geometry');
  if (!isFittedType(as))
    throw new SweepcastError('invalid-argument', 'as must be one of "mesh", "convex", "box", "sphere"');
  const shape = sharedSource(geometry, drawnRanges(geometry)).shape(as);
  if (!shape) throw new SweepcastError('invalid-argument', 'geometry has no triangles');
  // A copy, so that the caller's changes cannot reach the cache.
  return shape.type === 'geometry' ? { ...shape } : JSON.parse(JSON.stringify(shape));
}

/** The triangles that a mesh draws now. Meshes with the same geometry share a source, unless they are posed. */
export function sourceOf(mesh: Mesh): ShapeSource {
  const { geometry } = mesh;
  const ranges = drawnRanges(geometry, mesh.material);
  if (!isPosed(mesh)) return sharedSource(geometry, ranges);
  return new ShapeSource(ranges, () => readTriangles(geometry, ranges, posedVertices(mesh)));
}

/** What a mesh's colliders are made from. Exact triangles follow the mesh's pose, and a fitted shape keeps the one it has now. */
export function colliderSourceOf(mesh: Mesh, { shape }: ColliderTemplate): ShapeSource {
  return (shape === 'mesh' && skinSourceOf(mesh)) || sourceOf(mesh);
}

function isPosed(mesh: Mesh): boolean {
  const { attributes, morphAttributes } = mesh.geometry;
  if ('isInstancedMesh' in mesh) return false;
  if ((mesh as SkinnedMesh).skeleton && attributes.skinIndex) return true;
  return morphAttributes.position !== undefined && mesh.morphTargetInfluences?.some((weight) => weight !== 0) === true;
}

function posedVertices(mesh: Mesh): VertexReader {
  const worldMatrices = new WorldMatrixUpdater();
  for (const bone of (mesh as Partial<SkinnedMesh>).skeleton?.bones ?? []) worldMatrices.update(bone);
  // Only this call updates a skin's `bindMatrixInverse`.
  mesh.updateMatrixWorld();
  const point = mesh.position.clone();
  return (vertex) => mesh.getVertexPosition(vertex, point);
}

interface SourceCache {
  version: GeometryVersion;
  drawRange: { start: number; count: number };
  /** Meshes that share a geometry may draw different groups of it, so there is a source for each list of ranges. */
  byRanges: Map<string, ShapeSource>;
}

const sourceCaches = new WeakMap<BufferGeometry, SourceCache>();

function sharedSource(geometry: BufferGeometry, ranges: TriangleRange[]): ShapeSource {
  const { byRanges } = sourceCacheOf(geometry);
  const key = JSON.stringify(ranges);
  const source = byRanges.get(key) ?? new ShapeSource(ranges, () => readTriangles(geometry, ranges));
  byRanges.set(key, source);
  return source;
}

/** The cache starts afresh when the geometry or its draw range has changed. */
function sourceCacheOf(geometry: BufferGeometry): SourceCache {
  const { start, count } = geometry.drawRange;
  const cache = sourceCaches.get(geometry);
  if (cache?.drawRange.start === start && cache.drawRange.count === count && hasVersion(geometry, cache.version)) {
    return cache;
  }
  const fresh = { version: versionOf(geometry), drawRange: { start, count }, byRanges: new Map() };
  sourceCaches.set(geometry, fresh);
  return fresh;
}
