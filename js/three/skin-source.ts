// Reads the joints, weights and morph targets of a geometry.

import type { BufferGeometry, Mesh, SkinnedMesh } from 'three';
import type { GeometryShapes } from '../scene/geometry-cache.js';
import type { ShapeSource } from '../scene/shape-source.js';
import { type Rig, SkinSource } from '../scene/skin-source.js';
import { keyOf, type TriangleRange, type Triangles } from '../scene/triangles.js';
import { morphsOf, readAttribute, readTriangles } from './attributes.js';

/** Returns undefined if neither bones nor morph targets can move the mesh. */
export function skinSourceOf(mesh: Mesh, shapes: GeometryShapes, ranges: TriangleRange[]): ShapeSource | undefined {
  const { geometry } = mesh;
  const { skinIndex, skinWeight } = geometry.attributes;
  const hasBones = (mesh as SkinnedMesh).isSkinnedMesh === true && skinIndex !== undefined && skinWeight !== undefined;
  if (!hasBones && morphsOf(geometry).length === 0) return undefined;
  const create = () =>
    new SkinSource(
      ranges,
      () => readTriangles(geometry, ranges),
      (triangles) => readRig(geometry, triangles, hasBones),
    );
  return shapes.source(`${hasBones ? 'bones' : 'morphs'} ${keyOf(ranges)}`, create);
}

function readRig(geometry: BufferGeometry, { vertices, used }: Triangles, hasBones: boolean): Rig {
  const morphs = morphsOf(geometry).map((target) => {
    const points = readAttribute(target, used, 3);
    return geometry.morphTargetsRelative ? points : points.map((value, at) => value - vertices[at]);
  });
  if (!hasBones) return { morphs };
  const { skinIndex, skinWeight } = geometry.attributes;
  return { morphs, bones: { joints: readAttribute(skinIndex, used, 4), weights: readAttribute(skinWeight, used, 4) } };
}
