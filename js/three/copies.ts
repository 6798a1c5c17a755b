// Plain, instanced and batched meshes, all seen as a list of placed copies.

import type { BatchedMesh, InstancedMesh, Matrix4, Mesh } from 'three';
import { forEachInBatch } from './batch.js';
import { type Surface, surfaceOf } from './surface.js';

/** A plain mesh has one copy, at index 0. The matrix is in world space, and is valid only during the call. */
export type CopyVisitor = (index: number, matrix: Matrix4, surface: Surface, isVisible: boolean) => void;

function isBatched(mesh: Mesh): mesh is BatchedMesh {
  return (mesh as BatchedMesh).isBatchedMesh === true;
}

function isInstanced(mesh: Mesh): mesh is InstancedMesh {
  return (mesh as InstancedMesh).isInstancedMesh === true;
}

export function instanceIdOf(mesh: Mesh, index: number): number | undefined {
  return isInstanced(mesh) || isBatched(mesh) ? index : undefined;
}

/** `surface` stands in for what a mesh draws now. A batch, which has many, ignores it. */
export function forEachCopy(mesh: Mesh, surface: Surface | undefined, visit: CopyVisitor): void {
  if (isBatched(mesh)) {
    const place = placer(mesh);
    forEachInBatch(mesh, (id, own) => visit(id, place(id), own, mesh.getVisibleAt(id)));
    return;
  }
  const shared = surface ?? surfaceOf(mesh);
  if (isInstanced(mesh)) {
    const place = placer(mesh);
    const count = Math.min(mesh.count, mesh.instanceMatrix.count);
    for (let id = 0; id < count; id++) visit(id, place(id), shared, true);
  } else {
    visit(0, mesh.matrixWorld, shared, true);
  }
}

function placer(mesh: InstancedMesh | BatchedMesh): (instanceId: number) => Matrix4 {
  const matrix = mesh.matrixWorld.clone();
  return (instanceId) => {
    mesh.getMatrixAt(instanceId, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  };
}
