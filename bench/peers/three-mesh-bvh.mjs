// What three.js users take for rays against meshes: its best tree, and its barest call, which needs no scene.

import { DoubleSide, Ray } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { copyVector } from '../contender.mjs';

/**
 * Returns a function that casts the ray at a place in a flat list.
 * @param {MeshBVH} tree
 */
export function casterOf(tree) {
  const ray = new Ray();
  return (/** @type {Float32Array} */ rays, /** @type {number} */ at) => {
    copyVector(ray.origin, rays, at);
    copyVector(ray.direction, rays, at + 3);
    return tree.raycastFirst(ray, DoubleSide);
  };
}

/**
 * The caster of the best tree. It takes a copy, because a tree reorders the triangles.
 * @param {import('three').BufferGeometry} geometry
 */
export const threeMeshBvh = (geometry) => casterOf(new MeshBVH(geometry.clone(), { strategy: SAH }));

/**
 * @param {ReturnType<typeof casterOf>} cast
 * @param {Float32Array} rays
 */
export function countHits(cast, rays) {
  let hits = 0;
  for (let at = 0; at < rays.length; at += 6) if (cast(rays, at)) hits++;
  return hits;
}
