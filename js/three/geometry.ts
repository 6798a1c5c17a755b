// Turns geometries into shapes. Each shape is built once, however many meshes, worlds and calls ask for it.

import type { Placed } from 'sweepcast/slim';
import type { BufferGeometry, Mesh, SkinnedMesh } from 'three';
import { invalid } from '../scene/check.js';
import { isFittedType } from '../scene/fit.js';
import type { GeometryShapes } from '../scene/geometry-cache.js';
import { ShapeSource } from '../scene/shape-source.js';
import { keyOf, type TriangleRange } from '../scene/triangles.js';
import { validate } from '../scene/validate.js';
import { readTriangles } from './attributes.js';
import { checkKind } from './check.js';
import { currentShapesOf } from './geometry-version.js';
import { rangesOf } from './materials.js';
import { posedMesh } from './posed-mesh.js';

/**
 * A shape for a geometry as it is now, in its own space: its triangles by default, or the hull, box or sphere round
 * them. A box or sphere comes with the `offset` of its centre. Each is built once, and again only after the geometry
 * has changed. There is nothing to free.
 */
export function shapeOf(geometry: BufferGeometry, as: 'mesh' | 'convex' | 'box' | 'sphere' = 'mesh'): Placed {
  checkKind(geometry, 'BufferGeometry', 'geometry');
  if (!isFittedType(as)) throw invalid('as must be one of "mesh", "convex", "box", "sphere"');
  const ranges = rangesOf(geometry, geometry.drawRange, 'both');
  const shape = sharedSource(geometry, currentShapesOf(geometry), ranges).shape(as);
  if (!shape) throw invalid('geometry has no triangles');
  // The caller gets a copy or another handle, so that nothing it does can reach the cache.
  const copy = validate(shape);
  return copy.type === 'geometry' ? { type: 'geometry', geometry: copy.geometry } : JSON.parse(JSON.stringify(shape));
}

/** The triangles that a mesh draws now. Meshes with the same geometry share a source, unless they are posed. */
export function sourceOf(mesh: Mesh, shapes: GeometryShapes, ranges: TriangleRange[]): ShapeSource {
  const { geometry } = mesh;
  if (!isPosed(mesh)) return sharedSource(geometry, shapes, ranges);
  return new ShapeSource(ranges, () => {
    const [posed, point] = [posedMesh(mesh), mesh.position.clone()];
    return readTriangles(geometry, ranges, (vertex) => posed.getVertexPosition(vertex, point));
  });
}

function isPosed(mesh: Mesh): boolean {
  const { attributes, morphAttributes } = mesh.geometry;
  if ('isInstancedMesh' in mesh) return false;
  if ((mesh as SkinnedMesh).skeleton && attributes.skinIndex) return true;
  return morphAttributes.position !== undefined && mesh.morphTargetInfluences?.some((weight) => weight !== 0) === true;
}

function sharedSource(geometry: BufferGeometry, shapes: GeometryShapes, ranges: TriangleRange[]): ShapeSource {
  return shapes.source(keyOf(ranges), () => new ShapeSource(ranges, () => readTriangles(geometry, ranges)));
}
