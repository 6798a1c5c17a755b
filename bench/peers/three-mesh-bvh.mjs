// What three.js users take for rays against meshes: its best tree, and its barest call, which needs no scene.

import { DoubleSide, Ray } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { copyVector } from '../contender.mjs';

/**
 * Returns a function that casts the ray at a place in a flat list.
 * @param {import('three').BufferGeometry} geometry
 */
export function threeMeshBvh(geometry) {
  // A copy, because the tree reorders the triangles.
  const tree = new MeshBVH(geometry.clone(), { strategy: SAH });
  const ray = new Ray();
  return (/** @type {Float32Array} */ rays, /** @type {number} */ at) => {
    copyVector(ray.origin, rays, at);
    copyVector(ray.direction, rays, at + 3);
    return tree.raycastFirst(ray, DoubleSide);
  };
}
