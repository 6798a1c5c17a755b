// Turns a hit into the intersection that a `Raycaster` would give.

import type { Hit } from 'sweepcast/slim';
import type {
  BatchedMesh,
  Bone,
  InstancedMesh,
  Intersection,
  Material,
  Matrix4,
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

export function intersectionOf(hit: Hit, { object, instanceId, triangle }: Target<Object3D>): SceneIntersection {
  const found: SceneIntersection = { distance: hit.distance, point: object.position.clone().copy(hit.point), object };
  const matrix = object.matrixWorld.clone();
  if (instanceId !== undefined) {
    found['isBatchedMesh' in object ? 'batchId' : 'instanceId'] = instanceId;
    (object as InstancedMesh).getMatrixAt(instanceId, matrix);
    matrix.premultiply(object.matrixWorld);
  }
  // A normal goes into the object's space by the transpose of the matrix that takes points out of it.
  found.normal = object.position.clone().copy(hit.normal).transformDirection(matrix.clone().transpose());
  return triangle === undefined
    ? found
    : Object.assign(found, onTriangle(hit, object as Mesh, instanceId, triangle, matrix, found.normal));
}

/** `facing` is the triangle's normal on the side that was hit. */
function onTriangle(
  hit: Hit,
  mesh: Mesh,
  instanceId: number | undefined,
  triangle: number,
  matrix: Matrix4,
  facing: Vector3,
): Partial<SceneIntersection> {
  const { index, attributes } = mesh.geometry;
  const faceIndex = triangle + firstTriangleOf(mesh, instanceId);
  const { materialIndex, material } = materialAt(mesh, faceIndex);
  const bone = hit.bone === undefined ? undefined : (mesh as Partial<SkinnedMesh>).skeleton?.bones[hit.bone];
  const found = { faceIndex, material, ...(bone && { bone }) };
  if (!isReadable(attributes.position) || (index && !isReadable(index))) return found;

  const posed = posedMesh(mesh, instanceId);
  const [a, b, c] = [0, 1, 2].map((corner) => (index ? index.getX(3 * faceIndex + corner) : 3 * faceIndex + corner));
  const corners = [a, b, c].map((vertex) => posed.getVertexPosition(vertex, facing.clone()));
  const weights = barycentricOf(hit, corners, matrix.elements);
  const normal = corners[1].clone().sub(corners[0]).cross(corners[2].clone().sub(corners[0])).normalize();
  const blend = <V extends Vector2 | Vector3>(name: string, create: () => V): V | undefined => {
    if (!attributes[name] || !isReadable(attributes[name])) return undefined;
    const add = (sum: V, vertex: number, at: number) =>
      sum.addScaledVector(vertexAttribute(posed, name, vertex, create()) as Vector3, weights[at]) as V;
    return [a, b, c].reduce(add, create());
  };
  const [uv, uv1] = ['uv', 'uv1'].map((name) => blend(name, () => createVector2(mesh)));
  const smooth = blend('normal', () => facing.clone().setScalar(0));
  return {
    ...found,
    face: { a, b, c, normal, materialIndex },
    barycoord: facing.clone().fromArray(weights),
    ...(uv && { uv }),
    ...(uv1 && { uv1 }),
    ...(smooth && { normal: smooth.dot(facing) < 0 ? smooth.negate() : smooth }),
  };
}

/** A batch numbers the triangles of all its geometries together. */
function firstTriangleOf(mesh: Mesh, instanceId: number | undefined): number {
  if (instanceId === undefined || !('isBatchedMesh' in mesh)) return 0;
  const batch = mesh as BatchedMesh;
  return (batch.getGeometryRangeAt(batch.getGeometryIdAt(instanceId))?.start ?? 0) / 3;
}

function materialAt({ geometry, material }: Mesh, faceIndex: number): { materialIndex: number; material: Material } {
  if (!Array.isArray(material)) return { materialIndex: 0, material };
  const { materialIndex = 0 } =
    geometry.groups.find(({ start, count, materialIndex = 0 }) => {
      return material[materialIndex] && Math.floor(start / 3) <= faceIndex && 3 * faceIndex < start + count;
    }) ?? {};
  return { materialIndex, material: material[materialIndex] };
}

/** Releases of three.js that have `getVertexAttribute` pose a normal, in their `Raycaster` too. */
function vertexAttribute<V extends Vector2 | Vector3>(mesh: Mesh, name: string, vertex: number, target: V): V {
  const vector = target as Vector3;
  if (typeof mesh.getVertexAttribute === 'function') mesh.getVertexAttribute(name, vertex, vector);
  else vector.fromBufferAttribute(mesh.geometry.attributes[name], vertex);
  return target;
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
