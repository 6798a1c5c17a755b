// The triangles of a three.js scene, in its own space.

import { InstancedMesh, Matrix4, Mesh, type Object3D, Vector3 } from 'three';
import { Problem } from '../scene-file/problem.ts';
import { checkTriangleCount } from './limits.ts';

/** Nine numbers for each triangle. Points and lines are left out. */
export function cornersOf(root: Object3D): Float32Array {
  const meshes: Mesh[] = [];
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (object instanceof Mesh && trianglesIn(object) > 0) meshes.push(object);
  });
  const total = meshes.reduce(
    (sum, mesh) => sum + trianglesIn(mesh) * (mesh instanceof InstancedMesh ? mesh.count : 1),
    0,
  );
  checkTriangleCount(total);
  const corners = new Float32Array(9 * total);
  let start = 0;
  for (const mesh of meshes) {
    for (const matrix of placesOf(mesh)) {
      writeCorners(mesh, matrix, corners.subarray(start));
      start += 9 * trianglesIn(mesh);
    }
  }
  return corners;
}

function trianglesIn({ geometry: { index, attributes } }: Mesh): number {
  return attributes.position ? Math.floor((index ?? attributes.position).count / 3) : 0;
}

function placesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  const placeOf = (index: number) => new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index);
  return Array.from({ length: mesh.count }, (_, index) => placeOf(index).premultiply(mesh.matrixWorld));
}

function writeCorners(mesh: Mesh, matrix: Matrix4, corners: Float32Array): void {
  const { index, attributes } = mesh.geometry;
  // A mirror turns each triangle inside out, unless two of its corners change places.
  const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const point = new Vector3();
  for (let corner = 0, end = 3 * trianglesIn(mesh); corner < end; corner++) {
    const source = corner - (corner % 3) + order[corner % 3];
    const vertex = index ? index.getX(source) : source;
    if (vertex >= attributes.position.count) {
      throw new Problem(`a triangle names vertex ${vertex} of a mesh that has only ${attributes.position.count}`);
    }
    // This applies skins and morph targets, as they stand at rest.
    mesh
      .getVertexPosition(vertex, point)
      .applyMatrix4(matrix)
      .toArray(corners, 3 * corner);
  }
}
