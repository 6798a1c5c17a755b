// Finds the meshes of a scene graph.

import type { Mesh, Object3D } from 'three';

/** In the order of `traverse`. */
export function meshesIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if (isTriangleMesh(object)) meshes.push(object);
  });
  return meshes;
}

export function isUnder(object: Object3D | null, root: Object3D): boolean {
  return object !== null && (object === root || isUnder(object.parent, root));
}

/** `Line2` and `LineSegments2` are flagged as meshes, but their triangles are only a template for the shader. */
function isTriangleMesh(object: Object3D): object is Mesh {
  const { isMesh, geometry } = object as Partial<Mesh>;
  return isMesh === true && geometry !== undefined && !('isLineSegmentsGeometry' in geometry);
}
