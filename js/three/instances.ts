// Presents plain, instanced and batched meshes alike, as a list of instances. A plain mesh has one, at index 0.

import type { BatchedMesh, InstancedMesh, Matrix4, Mesh } from 'three';
import { isDetached } from '../describe.js';
import { type BatchLayout, batchSourceOf, DELETED, hasLayout, layoutOf } from './batch.js';
import { checkAttached } from './shared/check.js';
import type { ShapeSource } from './shared/shape-source.js';

/** The instances that a mesh had at one moment. `length` is one more than the highest index. */
export type Instances =
  | { readonly kind: 'plain'; readonly length: 1 }
  | { readonly kind: 'instanced'; readonly length: number }
  | { readonly kind: 'batched'; readonly length: number; readonly layout: BatchLayout };

const PLAIN: Instances = { kind: 'plain', length: 1 };

export function instancesOf(mesh: Mesh): Instances {
  if (isBatched(mesh)) {
    const layout = layoutOf(mesh);
    return { kind: 'batched', length: layout.geometryIds.length, layout };
  }
  if (!isInstanced(mesh)) return PLAIN;
  checkAttached(mesh.instanceMatrix.array, 'instanceMatrix');
  return { kind: 'instanced', length: drawnCount(mesh) };
}

/** Whether a mesh still has these instances. Their matrices are not compared. */
export function hasInstances(mesh: Mesh, instances: Instances): boolean {
  switch (instances.kind) {
    case 'plain':
      return true;
    case 'instanced':
      return (
        drawnCount(mesh as InstancedMesh) === instances.length &&
        !isDetached((mesh as InstancedMesh).instanceMatrix.array)
      );
    case 'batched':
      return hasLayout(mesh as BatchedMesh, instances.layout);
  }
}

/** Visits the instances in ascending order. They all have `meshSource`, except in a batch, where each has its own. */
export function forEachInstance(
  mesh: Mesh,
  instances: Instances,
  meshSource: ShapeSource,
  visit: (index: number, source: ShapeSource, isVisible: boolean) => void,
): void {
  if (instances.kind !== 'batched') {
    for (let index = 0; index < instances.length; index++) visit(index, meshSource, true);
    return;
  }
  const { geometryIds, visible } = instances.layout;
  geometryIds.forEach((geometryId, index) => {
    if (geometryId !== DELETED) visit(index, batchSourceOf(mesh as BatchedMesh, geometryId), visible[index]);
  });
}

/** Returns a new matrix. The mesh's `matrixWorld` must be up to date. */
export function worldMatrixAt(mesh: Mesh, index: number): Matrix4 {
  const matrix = mesh.matrixWorld.clone();
  if (!isInstanced(mesh) && !isBatched(mesh)) return matrix;
  mesh.getMatrixAt(index, matrix);
  return matrix.premultiply(mesh.matrixWorld);
}

function isBatched(mesh: Mesh): mesh is BatchedMesh {
  return (mesh as BatchedMesh).isBatchedMesh === true;
}

function isInstanced(mesh: Mesh): mesh is InstancedMesh {
  return (mesh as InstancedMesh).isInstancedMesh === true;
}

/** `count` is the caller's to set, so it may be too large, negative, fractional or NaN. */
function drawnCount({ count, instanceMatrix }: InstancedMesh): number {
  return count > 0 ? Math.min(Math.ceil(count), instanceMatrix.count) : 0;
}
