import type { Mesh, Object3D } from 'three';
import { unlessUnsupported, withLabel } from '../scene/check.js';
import { meshesIn } from '../scene/engine.js';
import { inOneReading } from '../scene/fingerprint.js';
import { isProjective, worldMatrixAt } from '../scene/matrices.js';
import type { ShapeSource } from '../scene/shape-source.js';
import type { Triangles } from '../scene/triangles.js';
import { checkKind } from './check.js';
import { ThreeEngine } from './engine.js';

interface PlacedTriangles {
  mesh: Mesh;
  matrix: number[];
  triangles: Triangles;
}

/**
 * All the triangles under an object in world space, nine numbers each: the `vertices` of one `mesh` shape, which a
 * worker or a server can use without three.js. It needs no `init`, and leaves checking the numbers to `world.add`.
 */
export function trianglesOf(root: Object3D): Float32Array {
  checkKind(root, 'Object3D', 'root');
  const instances = inOneReading(() => visibleInstancesIn(root));
  const corners = new Float32Array(3 * instances.reduce((sum, { triangles }) => sum + triangles.indices.length, 0));
  let filled = 0;
  for (const instance of instances) {
    writeCorners(instance, corners.subarray(filled));
    filled += 3 * instance.triangles.indices.length;
  }
  return corners;
}

function visibleInstancesIn(root: Object3D): PlacedTriangles[] {
  const engine = new ThreeEngine();
  const instances: PlacedTriangles[] = [];
  const read = new Map<ShapeSource, Triangles | undefined>();
  for (const mesh of meshesIn<Object3D, Mesh>(engine, root).filter((mesh) => !engine.isCoarse(mesh, root))) {
    try {
      // A shape that is fitted takes the mesh in its pose, where exact triangles would be a skin at rest.
      const drawn = engine.read(mesh, 'convex');
      drawn.update();
      const matrices = drawn.instanceMatrices();
      drawn.forEachInstance((index, source, isVisible) => {
        const matrix = Array.from(worldMatrixAt(drawn.matrix, matrices, index));
        if (!isVisible || source.isEmpty || isProjective(matrix, 0)) return;
        if (!read.has(source)) read.set(source, unlessUnsupported(source.readTriangles));
        const triangles = read.get(source);
        if (triangles) instances.push({ mesh, matrix, triangles });
      });
    } catch (error) {
      throw withLabel(error, engine.labelOf(mesh));
    }
  }
  return instances;
}

function writeCorners(
  { mesh, matrix: elements, triangles: { vertices, indices } }: PlacedTriangles,
  corners: Float32Array,
): void {
  const [matrix, point] = [mesh.matrixWorld.clone().fromArray(elements), mesh.position.clone()];
  // A mirroring matrix reverses each triangle's winding. Swapping two corners restores it.
  const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner - (corner % 3) + order[corner % 3]];
    point.fromArray(vertices, 3 * vertex).applyMatrix4(matrix);
    corners[3 * corner] = point.x;
    corners[3 * corner + 1] = point.y;
    corners[3 * corner + 2] = point.z;
  }
}
