// Reads which triangles of a mesh its materials draw, and from which side.

import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { PickSide } from 'sweepcast/slim';
import type { DrawnRange } from '../scene/picking.js';
import type { StampReader } from '../scene/stamp.js';
import type { TriangleRange } from '../scene/triangles.js';

/** Values of `Material.fillMode`. Those up to `POINT_FILL` are lists of triangles, and the others are points and lines. */
const POINT_FILL = 2;
const TRIANGLE_STRIP = 7;
const TRIANGLE_FAN = 8;
/** The value of `Material.CounterClockWiseSideOrientation`. */
const COUNTER_CLOCKWISE = 1;
/** The index that ends a strip and starts another. */
const RESTART = 0xffffffff;

/** A strip or a fan is numbered as a list would be, with its triangle n starting at its index n. */
export interface SubMeshRange extends DrawnRange {
  fillMode: number;
  subMeshId: number;
}

export function drawnRanges(mesh: Mesh): SubMeshRange[] {
  const [isIndexed, clockwise] = [hasIndices(mesh), isClockwise(mesh)];
  const total = isIndexed ? (mesh.getIndices()?.length ?? 0) : mesh.getTotalVertices();
  return (mesh.subMeshes ?? []).flatMap((subMesh, subMeshId) => {
    const material = materialOf(mesh, subMesh);
    const fillMode = material?.fillMode ?? 0;
    const isList = fillMode <= POINT_FILL;
    if (material === null || !(isList || fillMode === TRIANGLE_STRIP || fillMode === TRIANGLE_FAN)) return [];
    const first = isIndexed ? subMesh.indexStart : subMesh.verticesStart;
    const count = Math.min(isIndexed ? subMesh.indexCount : subMesh.verticesCount, total - first);
    const [start, triangles] = isList ? [first, Math.floor(count / 3)] : [3 * first, count - 2];
    return triangles > 0 ? { start, triangles, side: sideOf(mesh, material, clockwise), fillMode, subMeshId } : [];
  });
}

/** Returns a function that gives the vertex at a corner of one of `drawnRanges`. */
export function cornerReader(mesh: Mesh): (corner: number, range: TriangleRange) => number {
  const indices = hasIndices(mesh) ? mesh.getIndices() : null;
  const at = (position: number) => (indices ? indices[position] : position);
  return (corner, range) => {
    const { fillMode, start } = range as SubMeshRange;
    if (fillMode <= POINT_FILL) return at(corner);
    const [triangle, which, first] = [Math.floor(corner / 3), corner % 3, start / 3];
    if (fillMode === TRIANGLE_FAN) return at(which === 0 ? first : triangle + which);
    if (at(triangle) === RESTART || at(triangle + 1) === RESTART || at(triangle + 2) === RESTART) return 0;
    // Every second triangle of a strip has its corners the other way round.
    return at(triangle + ((triangle - first) % 2 === 1 && which < 2 ? 1 - which : which));
  };
}

/** Whether the front of a triangle a, b, c faces away from (b − a) × (c − a). It goes by the mesh's first material. */
export function isClockwise(mesh: Mesh): boolean {
  const [first] = mesh.subMeshes ?? [];
  return isClockwiseIn(mesh, first && materialOf(mesh, first));
}

export const readSubMeshes: StampReader<Mesh> = (mesh, stamp) => {
  for (let at = 0; at < (mesh.subMeshes?.length ?? 0); at++) {
    const subMesh = mesh.subMeshes[at];
    const material = materialOf(mesh, subMesh);
    stamp.note(subMesh.indexStart);
    stamp.note(subMesh.indexCount);
    stamp.note(subMesh.verticesStart);
    stamp.note(subMesh.verticesCount);
    stamp.note(material === null ? null : (material?.fillMode ?? 0));
    stamp.note(isClockwiseIn(mesh, material));
    stamp.note(sideOf(mesh, material, true));
  }
};

function hasIndices(mesh: Mesh): boolean {
  return !mesh.isUnIndexed && mesh.getTotalIndices() > 0;
}

/** Undefined stands for the scene's default material, which asking for would create. Null draws nothing. */
function materialOf({ material }: Mesh, { materialIndex }: SubMesh): Material | null | undefined {
  return material && 'subMaterials' in material
    ? (material as MultiMaterial).subMaterials[materialIndex]
    : (material ?? undefined);
}

function isClockwiseIn(mesh: Mesh, material: Material | null | undefined): boolean {
  const orientation = material?.sideOrientation ?? mesh.sideOrientation;
  return (orientation === COUNTER_CLOCKWISE) !== mesh.getScene().useRightHandedSystem;
}

/** The side that a material draws, of triangles whose fronts are `clockwise` or not. */
function sideOf(mesh: Mesh, material: Material | null | undefined, clockwise: boolean): PickSide {
  if (material?.backFaceCulling === false) return 'both';
  return (material?.cullBackFaces !== false) === (isClockwiseIn(mesh, material) === clockwise) ? 'front' : 'back';
}
