// Presents plain, instanced and batched meshes alike, as a list of instances. A plain mesh has one, at index 0.

import type { BatchedMesh, BufferAttribute, InstancedMesh, Mesh } from 'three';
import { isDetached } from '../describe.js';
import { checkAttached } from '../scene/check.js';
import { type BatchLayout, hasLayout, layoutOf } from './batch.js';

/** The instances that a mesh had at one moment. `length` is one more than the highest index. */
export type Instances =
  | { readonly kind: 'plain'; readonly length: 1 }
  | { readonly kind: 'instanced'; readonly length: number; readonly attribute: BufferAttribute }
  | { readonly kind: 'batched'; readonly length: number; readonly layout: BatchLayout };

const PLAIN: Instances = { kind: 'plain', length: 1 };

export function instancesOf(mesh: Mesh): Instances {
  if (isBatched(mesh)) {
    const layout = layoutOf(mesh);
    return { kind: 'batched', length: layout.geometryIds.length, layout };
  }
  if (!isInstanced(mesh)) return PLAIN;
  checkAttached(mesh.instanceMatrix.array, 'instanceMatrix');
  return { kind: 'instanced', length: drawnCount(mesh), attribute: mesh.instanceMatrix };
}

/** Whether a mesh still has these instances. Their matrices are not compared. */
export function hasInstances(mesh: Mesh, instances: Instances): boolean {
  switch (instances.kind) {
    case 'plain':
      return true;
    case 'instanced':
      return (
        drawnCount(mesh as InstancedMesh) === instances.length &&
        (mesh as InstancedMesh).instanceMatrix === instances.attribute &&
        !isDetached(instances.attribute.array)
      );
    case 'batched':
      return hasLayout(mesh as BatchedMesh, instances.layout);
  }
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
