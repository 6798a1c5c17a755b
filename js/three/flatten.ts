import type { Matrix4, Mesh, Object3D } from 'three';
import { blame, checkKind } from './check.js';
import { forEachCopy } from './copies.js';
import { meshesIn, Refresher } from './graph.js';
import type { Surface } from './surface.js';
import type { Triangles } from './triangles.js';

interface Piece {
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
  const pieces = piecesIn(root);
  const corners = new Float32Array(3 * pieces.reduce((sum, { triangles }) => sum + triangles.indices.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    writeCorners(piece, corners.subarray(filled));
    filled += 3 * piece.triangles.indices.length;
  }
  return corners;
}

function piecesIn(root: Object3D): Piece[] {
  const pieces: Piece[] = [];
  const refresher = new Refresher();
  const read = new Map<Surface, Triangles>();
  for (const mesh of meshesIn(root)) {
    refresher.refresh(mesh);
    try {
      forEachCopy(mesh, undefined, (_, matrix, surface, isVisible) => {
        if (!isVisible) return;
        const triangles = read.get(surface) ?? surface.read();
        read.set(surface, triangles);
        pieces.push({ mesh, matrix: matrix.clone(), triangles });
      });
    } catch (error) {
      throw blame(error, mesh);
    }
  }
  return pieces;
}

function writeCorners({ mesh, matrix, triangles: { vertices, indices } }: Piece, corners: Float32Array): void {
  // A mirror turns each triangle inside out, unless two of its corners change places.
  const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const point = mesh.position.clone();
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner - (corner % 3) + order[corner % 3]];
    point
      .fromArray(vertices, 3 * vertex)
      .applyMatrix4(matrix)
      .toArray(corners, 3 * corner);
  }
}
