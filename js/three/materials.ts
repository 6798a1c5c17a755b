// Reads which triangles of a mesh its materials draw, and from which side.

import type { PickSide } from 'sweepcast/slim';
import type { BufferGeometry, Material, Mesh } from 'three';
import type { DrawnRange } from '../scene/picking.js';
import { Stamp, type StampReader } from '../scene/stamp.js';

/** By the values of three.js's `FrontSide`, `BackSide` and `DoubleSide`. */
const SIDES: PickSide[] = ['front', 'back', 'both'];

/** The `side` of a mesh's one material, or a stamp of its groups. */
export type Materials = number | undefined | Stamp<Mesh>;

export function sideOf(material: Material | undefined): PickSide {
  return SIDES[material?.side ?? -1] ?? 'both';
}

export function materialsOf(mesh: Mesh): Materials {
  return Array.isArray(mesh.material) ? new Stamp(mesh, readGroups) : mesh.material?.side;
}

export function hasMaterials(mesh: Mesh, materials: Materials): boolean {
  const { material } = mesh;
  return Array.isArray(material) ? materials instanceof Stamp && materials.matches(mesh) : material?.side === materials;
}

/** As in three.js, groups count only for a mesh that has a list of materials. */
export function drawnRanges(mesh: Mesh): DrawnRange[] {
  const { geometry, material } = mesh;
  if (isInstancedByShader(mesh)) return [];
  if (!Array.isArray(material)) return rangesOf(geometry, geometry.drawRange, sideOf(material));
  return geometry.groups.flatMap((group) => {
    const drawnWith = material[group.materialIndex ?? 0];
    return drawnWith ? rangesOf(geometry, group, sideOf(drawnWith)) : [];
  });
}

/** The part of a range that is within the geometry's draw range: a list of one, or of none. */
export function rangesOf(
  geometry: BufferGeometry,
  range: { start: number; count: number },
  side: PickSide,
): DrawnRange[] {
  const { index, attributes, drawRange } = geometry;
  if (!attributes.position) return [];
  const start = Math.max(range.start, drawRange.start, 0);
  const end = Math.min(
    range.start + range.count,
    drawRange.start + drawRange.count,
    (index ?? attributes.position).count,
  );
  const triangles = Math.floor((end - start) / 3);
  return triangles > 0 ? [{ start, triangles, side }] : [];
}

/** Such a geometry is only a template, such as the quad that each letter of a text is drawn with. */
function isInstancedByShader(mesh: Mesh): boolean {
  return !('isInstancedMesh' in mesh) && ('isInstancedBufferGeometry' in mesh.geometry || mesh.count > 1);
}

const readGroups: StampReader<Mesh> = ({ geometry: { groups }, material }, stamp) => {
  for (let at = 0; at < groups.length; at++) {
    const { start, count, materialIndex = 0 } = groups[at];
    stamp.note(start);
    stamp.note(count);
    stamp.note((material as Material[])[materialIndex]?.side);
  }
};
