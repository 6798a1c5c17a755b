// `distance`, against three-mesh-bvh and against brute force.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Matrix4, Quaternion, SphereGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere } from '../support/checks.mjs';
import { flatField, randomProbe, voxelsAsBoxes, voxelsOf } from '../support/grids.mjs';
import { CUBE, meshOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

test('the gap between two meshes is the one that three-mesh-bvh finds', () => {
  const random = seeded(1);
  const [knot, ball] = [new TorusKnotGeometry(1, 0.2, 48, 6), new SphereGeometry(0.3, 10, 8)];
  const tree = new MeshBVH(knot);
  for (let round = 0; round < 60; round++) {
    const other = random.pick([knot, ball]);
    const position = new Vector3(...random.vector(-1, 1)).multiplyScalar(random.pick([1, 4, 30]));
    const matrix = new Matrix4().compose(
      position,
      new Quaternion(...random.rotation()).normalize(),
      new Vector3(1, 1, 1),
    );
    const world = worldOf(meshOf(knot), { ...meshOf(other), matrix });
    const { distance, pointA, pointB } = world.distance(1, 2);
    near(distance, tree.closestPointToGeometry(other, matrix).distance, 1e-4);
    near(new Vector3().copy(pointA).distanceTo(pointB), distance);
    for (const [point, exclude] of [
      [pointA, 2],
      [pointB, 1],
    ])
      near(world.nearest(point, { exclude }).distance, 0, 1e-4);
    assert.deepEqual(world.distance(2, 1), { distance, pointA: pointB, pointB: pointA });
  }
});

test('the gap to voxels is the least gap to a block', () => {
  const random = seeded(2);
  const shape = voxelsOf([6, 5, 20], () => random.chance(0.1));
  const world = worldOf(shape, sphere(1), ...voxelsAsBoxes(shape));
  for (let round = 0; round < 100; round++) {
    world.set(2, randomProbe(random, random.vector(-3, 12)));
    const gaps = [...world.ids()].slice(2).map((id) => world.distance(2, id).distance);
    near(world.distance(1, 2).distance, Math.min(...gaps), 1e-5);
  }
});

test('maxDistance is inclusive, and what is inside a solid is at 0', () => {
  const world = worldOf(
    box([2, 2, 2]),
    sphere(1, [5, 0, 0]),
    { ...CUBE, scale: 20, solid: true },
    flatField(3, 4, { solid: true, position: [-9, 30, 0] }),
  );
  assert.deepEqual(world.distance(1, 2, { maxDistance: 3 }), {
    distance: 3,
    pointA: { x: 1, y: 0, z: 0 },
    pointB: { x: 4, y: 0, z: 0 },
  });
  assert.equal(world.distance(1, 2, { maxDistance: 2.99 }), null);
  assert.deepEqual([world.distance(2, 3).distance, world.distance(2, 2).distance], [0, 0]);
  near(world.distance(1, 4).distance, 6);
  world.set(2, { enabled: false });
  assert.equal(world.distance(1, 2), null);
  refused(
    () => world.distance(1, world.add({ type: 'plane', normal: [0, 1, 0], distance: 9 })),
    'unsupported',
    /^b must be bounded/,
  );
  refused(() => world.distance(1, 3, { maxDistance: -1 }), 'invalid-argument', /^maxDistance/);
  refused(() => world.distance(99, 3), 'unknown-collider', /^a is 99/);
});
