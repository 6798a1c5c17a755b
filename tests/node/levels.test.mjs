// Rays in four real levels, against three-mesh-bvh. The levels are not in this repository; see docs/development.md.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { absenceOf, loadLevel, RAY_LEVELS } from '../../bench/levels.mjs';
import { raysIn } from '../../bench/mesh-rays.mjs';
import { threeMeshBvh } from '../../bench/peers/three-mesh-bvh.mjs';
import { worldOf } from '../support/cases.mjs';
import { xyz } from '../support/checks.mjs';
import { meshOf, trianglesOf } from '../support/meshes.mjs';

const RAYS = 100_000;
const TOLERANCE = 1e-3;
const MISS = { id: 0, distance: Number.POSITIVE_INFINITY, normal: [0, 0, 0] };

const agrees = (hit, expected) =>
  hit?.id && expected
    ? Math.abs(hit.distance - expected.distance) <= TOLERANCE && expected.point.distanceTo(hit.point) <= TOLERANCE
    : !hit?.id && !expected;

/** To within eight float32 steps of its coordinates. Such a ray hits at 0 even as it leaves; the peer's does not. */
function startsOn(triangle, ray) {
  const origin = new Vector3().fromArray(ray);
  return triangle.closestPointToPoint(origin, new Vector3()).distanceTo(origin) <= 2 ** -20 * origin.length();
}

for (const name of RAY_LEVELS) {
  test(`rays in ${name} hit where three-mesh-bvh's do, in a batch and singly`, { skip: absenceOf(name) }, async (t) => {
    const geometry = await loadLevel(name);
    const [world, triangles] = [worldOf(meshOf(geometry)), trianglesOf(meshOf(geometry))];
    const [rays, peer] = [raysIn(geometry, RAYS), threeMeshBvh(geometry)];
    const { ids, distances, normals } = world.raycastMany(rays);
    const wrong = [];
    for (let i = 0; i < RAYS; i++) {
      const ray = rays.subarray(6 * i, 6 * i + 6);
      const hit = world.raycast(ray, ray.subarray(3)) ?? MISS;
      const single = [hit.id, hit.distance, ...xyz(hit.normal)].map(Math.fround);
      const batched = [ids[i], distances[i], ...normals.subarray(3 * i, 3 * i + 3)];
      const expected = peer(rays, 6 * i);
      const isRight =
        agrees(hit, expected) ||
        (hit.distance === 0 &&
          startsOn(triangles[hit.triangle], ray) &&
          agrees(world.raycast(ray, ray.subarray(3), { inside: 'skip' }), expected));
      if (!isRight || single.some((value, k) => value !== batched[k])) wrong.push({ ray, single, batched, expected });
    }
    assert.deepEqual(wrong.slice(0, 3), [], `${wrong.length} rays are wrong`);
    const hits = ids.filter(Boolean).length;
    assert.ok(hits > RAYS / 10 && hits < RAYS, `${hits} rays hit`);
    t.diagnostic(`${triangles.length} triangles; ${hits} of ${RAYS} rays hit`);
  });
}
