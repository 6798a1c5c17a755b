// Turns a hit into the intersection that a `Raycaster` would give.

import type { Hit } from 'sweepcast/slim';
import type {
  BatchedMesh,
  Bone,
  InstancedMesh,
  Intersection,
  Material,
  Mesh,
  Object3D,
  Raycaster,
  SkinnedMesh,
  Vector2,
  Vector3,
} from 'three';
import { barycentricOf } from '../scene/barycentric.js';
import type { Target } from '../scene/tracker.js';
import { isReadable } from './attributes.js';
import { definitionsOf } from './graph.js';
import { posedMesh } from './posed-mesh.js';

/** A `Raycaster`'s intersection, with the material that was hit and, on a skin, the bone with the most weight there. */
export type SceneIntersection = Intersection & { material?: Material; bone?: Bone };

export function intersectionOf(
  hit: Hit,
  { object, instanceId, triangle, index: part }: Target<Object3D>,
): SceneIntersection {
  const found: SceneIntersection = { distance: hit.distance, point: object.position.clone().copy(hit.point), object };
  const matrix = object.matrixWorld.clone();
  if (instanceId !== undefined) {
    found['isBatchedMesh' in object ? 'batchId' : 'instanceId'] = instanceId;
    (object as InstancedMesh).getMatrixAt(instanceId, matrix);
    matrix.premultiply(object.matrixWorld);
  }
  // A normal goes into the object's space by the transpose of the matrix that takes points out of it.
  const facing = object.position.clone().copy(hit.normal).transformDirection(matrix.transpose());
  found.normal = facing;
  // A wide line is a mesh, and its own `raycast` calls a segment a face.
  if (part !== undefined) found['isMesh' in object ? 'faceIndex' : 'index'] = part;
  if (triangle === undefined) return found;

  const mesh = object as Mesh;
  const { index, attributes } = mesh.geometry;
  const faceIndex = triangle + firstTriangleOf(mesh, instanceId);
  const materialIndex = materialIndexAt(mesh, faceIndex);
  found.faceIndex = faceIndex;
  found.material = Array.isArray(mesh.material) ? mesh.material[materialIndex] : mesh.material;
  if (hit.bone !== undefined) found.bone = (mesh as Partial<SkinnedMesh>).skeleton?.bones[hit.bone];
  if (!isReadable(attributes.position) || (index && !isReadable(index))) return found;

  const posed = posedMesh(mesh, instanceId);
  const vertices = [0, 1, 2].map((corner) => (index ? index.getX(3 * faceIndex + corner) : 3 * faceIndex + corner));
  const corners = vertices.map((vertex) => posed.getVertexPosition(vertex, facing.clone()));
  const weights = barycentricOf(hit, corners, matrix.transpose().elements);
  const normal = corners[1].sub(corners[0]).cross(corners[2].sub(corners[0])).normalize();
  found.face = { a: vertices[0], b: vertices[1], c: vertices[2], normal, materialIndex };
  found.barycoord = facing.clone().fromArray(weights);
  if (hasAttribute(mesh, 'uv')) found.uv = blend(posed, 'uv', vertices, weights, createVector2(mesh));
  if (hasAttribute(mesh, 'uv1')) found.uv1 = blend(posed, 'uv1', vertices, weights, createVector2(mesh));
  if (hasAttribute(mesh, 'normal')) {
    const smooth = blend(posed, 'normal', vertices, weights, facing.clone().setScalar(0));
    // A mesh that has turned since the hit no longer tells which side was hit.
    const hasTurned = hit.barycentric !== undefined && Math.abs(normal.dot(facing)) < 0.99;
    found.normal = !hasTurned && smooth.dot(facing) < 0 ? smooth.negate() : smooth;
  }
  return found;
}

/** A batch numbers the triangles of all its geometries together. */
function firstTriangleOf(mesh: Mesh, instanceId: number | undefined): number {
  if (instanceId === undefined || !('isBatchedMesh' in mesh)) return 0;
  const batch = mesh as BatchedMesh;
  return (batch.getGeometryRangeAt(batch.getGeometryIdAt(instanceId))?.start ?? 0) / 3;
}

function materialIndexAt({ geometry, material }: Mesh, faceIndex: number): number {
  if (!Array.isArray(material)) return 0;
  const group = geometry.groups.find(({ start, count, materialIndex = 0 }) => {
    return material[materialIndex] && Math.floor(start / 3) <= faceIndex && 3 * faceIndex < start + count;
  });
  return group?.materialIndex ?? 0;
}

function hasAttribute({ geometry: { attributes } }: Mesh, name: string): boolean {
  return attributes[name] !== undefined && isReadable(attributes[name]);
}

/** Adds the weighted values of an attribute to `sum`. */
function blend<V extends Vector2 | Vector3>(
  mesh: Mesh,
  name: string,
  vertices: number[],
  weights: number[],
  sum: V,
): V {
  const value = sum.clone() as Vector3;
  for (let at = 0; at < 3; at++) {
    // The releases of three.js that have this method pose a normal, in their `Raycaster` too.
    if (typeof mesh.getVertexAttribute === 'function') mesh.getVertexAttribute(name, vertices[at], value);
    else value.fromBufferAttribute(mesh.geometry.attributes[name], vertices[at]);
    sum.addScaledVector(value, weights[at]);
  }
  return sum;
}

let zeroVector2: Vector2 | undefined;

/** This entry imports none of three.js, and no mesh holds a `Vector2` to clone. So it takes the uv of a real raycast. */
function createVector2(mesh: Mesh): Vector2 {
  if (!zeroVector2) {
    const [meshPrototype] = definitionsOf(mesh, 'getVertexPosition').slice(-1);
    const probe = new (meshPrototype.constructor as new () => Mesh)();
    const at = (x: number, y: number, z: number) => probe.position.clone().set(x, y, z);
    probe.geometry.setFromPoints([at(-1, -1, 0), at(1, -1, 0), at(0, 1, 0)]);
    probe.geometry.setAttribute('uv', probe.geometry.attributes.position);
    const hits: Intersection[] = [];
    probe.raycast({ ray: { origin: at(0, 0, 1), direction: at(0, 0, -1) }, near: 0, far: 2 } as Raycaster, hits);
    zeroVector2 = (hits[0].uv as Vector2).set(0, 0);
  }
  return zeroVector2.clone();
}
