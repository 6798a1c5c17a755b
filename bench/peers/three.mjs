// What three.js does by itself, with no index: a ray against instances, and finding the meshes that have moved.

import { Raycaster } from 'three';

/** @import { InstancedMesh, Mesh, Object3D, Ray } from 'three' */

/**
 * Returns a function that casts the ray, and gives the nearest instance, or −1.
 *
 * three.js asks for the bounding sphere to be computed again when instances move out of it. These stay in one room, so
 * the sphere is made large enough once, and the `Raycaster` is spared that work.
 * @param {InstancedMesh} mesh
 * @param {Ray} ray
 */
export function raycasterOf(mesh, ray) {
  mesh.computeBoundingSphere();
  if (mesh.boundingSphere) mesh.boundingSphere.radius *= 2;
  const raycaster = new Raycaster();
  return () => {
    raycaster.set(ray.origin, ray.direction);
    return raycaster.intersectObject(mesh, false)[0]?.instanceId ?? -1;
  };
}

/**
 * Returns a function that updates a scene's world matrices, and counts the meshes that have moved since this call.
 * @param {Object3D} root
 * @param {Mesh[]} meshes
 */
export function moveCounterOf(root, meshes) {
  root.updateMatrixWorld();
  const before = Float64Array.from(meshes.flatMap((mesh) => mesh.matrixWorld.elements));
  return () => {
    root.updateMatrixWorld();
    let moved = 0;
    for (let i = 0; i < meshes.length; i++) {
      const { elements } = meshes[i].matrixWorld;
      let at = 0;
      while (at < 16 && elements[at] === before[16 * i + at]) at++;
      if (at < 16) moved++;
    }
    return moved;
  };
}
