import type { InstancedMesh, Mesh, SkinnedMesh } from 'three';
import { morphsOf } from './attributes.js';
import { Placements } from './placement.js';

/**
 * A stand-in for a mesh or one of its instances, whose `getVertexPosition` gives the pose that would be drawn now. The
 * mesh's own method needs a `bindMatrixInverse` that only a render updates, and knows nothing of instances.
 */
export function posedMesh(mesh: Mesh, instanceId?: number): Mesh {
  if (!('skeleton' in mesh) && !(mesh as InstancedMesh).morphTexture) return mesh;
  const posed: SkinnedMesh = Object.assign(Object.create(Object.getPrototypeOf(mesh)), mesh);
  if (posed.skeleton) {
    const placements = new Placements();
    placements.of(mesh).update();
    placements.updateBones(posed.skeleton.bones);
    posed.bindMatrixInverse = (posed.bindMode === 'detached' ? posed.bindMatrix : mesh.matrixWorld).clone().invert();
  }
  if (instanceId !== undefined && (mesh as InstancedMesh).morphTexture) {
    posed.morphTargetInfluences = morphsOf(mesh.geometry).map(() => 0);
    (mesh as InstancedMesh).getMorphAt(instanceId, posed);
  }
  return posed;
}
