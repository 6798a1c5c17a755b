// Turns a hit into the result that `scene.pick` would give.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import { PickingInfo } from '@babylonjs/core/Collisions/pickingInfo.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Hit } from 'sweepcast/slim';
import { barycentricOf } from '../scene/barycentric.js';
import { worldMatrixAt } from '../scene/matrices.js';
import type { Target } from '../scene/tracker.js';
import { sourceMeshOf, thinMatricesOf } from './drawn-mesh.js';
import type { Root } from './engine.js';
import { posedPositions } from './geometry.js';
import { isAbstractMesh, Pass } from './placement.js';
import { cornerReader, drawnRanges } from './sub-meshes.js';

export function intersectionOf(
  hit: Hit,
  { object, instanceId, triangle }: Target<Root>,
): PickingInfo & { bone?: Bone } {
  const info = Object.assign(new PickingInfo(), {
    hit: true,
    distance: hit.distance,
    pickedPoint: new Vector3(hit.point.x, hit.point.y, hit.point.z),
    pickedMesh: isAbstractMesh(object) ? object : null,
    thinInstanceIndex: instanceId ?? -1,
  });
  return triangle === undefined
    ? info
    : Object.assign(info, onTriangle(hit, object as AbstractMesh, instanceId ?? 0, triangle));
}

function onTriangle(
  hit: Hit,
  node: AbstractMesh,
  instanceId: number,
  faceId: number,
): Partial<PickingInfo> & { bone?: Bone } {
  const mesh = sourceMeshOf(node);
  const range = drawnRanges(mesh).find(({ start, triangles }) => faceId >= start / 3 && faceId < start / 3 + triangles);
  if (!range) return { faceId };
  // Posing a whole skin is slow, and a hit that has its `barycentric` needs no corners.
  const positions = hit.barycentric ? null : posedPositions(new Pass(), mesh);
  const vertexOf = cornerReader(mesh);
  const corners = positions
    ? [0, 1, 2].map((corner) => Vector3.FromArray(positions, 3 * vertexOf(3 * faceId + corner, range)))
    : [];
  const matrix = worldMatrixAt(node.getWorldMatrix().asArray(), thinMatricesOf(node), instanceId);
  const [bu, bv] = positions || hit.barycentric ? barycentricOf(hit, corners, matrix) : [0, 0];
  const bone = hit.bone === undefined ? undefined : mesh.skeleton?.bones.find((bone) => bone.getIndex() === hit.bone);
  return { faceId, subMeshId: range.subMeshId, subMeshFaceId: faceId - range.start / 3, bu, bv, ...(bone && { bone }) };
}
