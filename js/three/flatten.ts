import type { Matrix4, Mesh, Object3D } from 'three';
import { checkKind, withMeshName } from './check.js';
import { sourceOf } from './geometry.js';
import { meshesIn } from './graph.js';
import { forEachInstance, instancesOf, worldMatrixAt } from './instances.js';
import type { Triangles } from './shared/fit.js';
import type { ShapeSource } from './shared/shape-source.js';
import { WorldMatrixUpdater } from './world-matrices.js';

interface PlacedTriangles {
  mesh: Mesh;
  matrix: Matrix4;
  triangles: Triangles;
}

/**
 * All the triangles under an object in world space, nine numbers each: the `vertices` of one `mesh` shape, which a
 * worker or a server can use without three.js. It needs no `init`, and leaves checking the numbers to `world.add`.
 */
export function trianglesOf(root: Object3D): Float32Array {
  checkKind(root, 'Object3D', 'root');
  const instances = visibleInstancesIn(root);
  const corners = new Float32Array(3 * instances.reduce((sum, { triangles }) => sum + triangles.indices.length, 0));
  let filled = 0;
  for (const instance of instances) {
    writeCorners(instance, corners.subarray(filled));
    filled += 3 * instance.triangles.indices.length;
  }
  return corners;
}

function visibleInstancesIn(root: Object3D): PlacedTriangles[] {
  const instances: PlacedTriangles[] = [];
  const worldMatrices = new WorldMatrixUpdater();
  const trianglesBySource = new Map<ShapeSource, Triangles>();
  for (const mesh of meshesIn(root)) {
    worldMatrices.update(mesh);
    try {
      forEachInstance(mesh, instancesOf(mesh), sourceOf(mesh), (index, source, isVisible) => {
        if (!isVisible) return;
        const triangles = trianglesBySource.get(source) ?? source.readTriangles();
        trianglesBySource.set(source, triangles);
        instances.push({ mesh, matrix: worldMatrixAt(mesh, index), triangles });
      });
    } catch (error) {
      throw withMeshName(error, mesh);
    }
  }
  return instances;
}

function writeCorners(
  { mesh, matrix, triangles: { vertices, indices } }: PlacedTriangles,
  corners: Float32Array,
): void {
  // A mirroring matrix reverses each triangle's winding. Swapping two corners restores it.
  const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const point = mesh.position.clone();
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner - (corner % 3) + order[corner % 3]];
    point.fromArray(vertices, 3 * vertex).applyMatrix4(matrix);
    corners[3 * corner] = point.x;
    corners[3 * corner + 1] = point.y;
    corners[3 * corner + 2] = point.z;
  }
}
