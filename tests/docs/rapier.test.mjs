// The recipes of the migration guide, against Rapier itself.

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { World } from 'sweepcast';
import { near } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import { blocksOf } from './pages.mjs';

const RAPIER = createRequire(new URL('../../bench/', import.meta.url))('@dimforge/rapier3d-simd-compat');
await RAPIER.init();
const { ColliderDesc, RigidBodyDesc, Ray, ActiveCollisionTypes } = RAPIER;

/** The guide's own functions, without the lines that show them off. */
const functions = blocksOf('docs/migrating.md').flatMap(({ source }) => source.match(/^function .*?^}/gms) ?? []);
const { fromGroups, castRay, fromHeightfield } = new Function(
  `${functions.join('\n')}; return { fromGroups, castRay, fromHeightfield };`,
)();

const xyz = ([x, y, z]) => ({ x, y, z });

test("pairs and filtered rays are Rapier's, with default groups among the others", () => {
  const { pick } = seeded(1);
  const anyGroups = () =>
    pick([undefined, 0x00020006, (pick([1, 2, 4, 0x8000]) << 16) | pick([1, 3, 6, 0x8002, 0xffff])]);
  const [theirs, ours] = [new RAPIER.World(xyz([0, 0, 0])), new World()];
  const colliders = Array.from({ length: 30 }, (_, at) => {
    const [groups, position] = [anyGroups(), [0.05 * at, 0, 0]];
    const description = ColliderDesc.ball(1).setSensor(true).setActiveCollisionTypes(ActiveCollisionTypes.ALL);
    if (groups !== undefined) description.setCollisionGroups(groups >>> 0);
    ours.add({ type: 'sphere', radius: 1, position, ...fromGroups(groups) });
    return theirs.createCollider(
      description,
      theirs.createRigidBody(RigidBodyDesc.dynamic().setTranslation(...position)),
    );
  });
  theirs.step();
  const pairs = colliders.flatMap((a, i) =>
    colliders.flatMap((b, j) => (i < j && theirs.intersectionPair(a, b) ? [i + 1, j + 1] : [])),
  );
  assert.ok(pairs.length > 100 && pairs.length < 30 * 29);
  assert.deepEqual([...ours.step().pairs], pairs);
  for (let round = 0; round < 100; round++) {
    const [groups, side] = [(anyGroups() ?? -1) >>> 0, pick([1, -1])];
    const ray = [
      [9 * side, 0, 0],
      [-side, 0, 0],
    ];
    const expected = theirs.castRay(new Ray(...ray.map(xyz)), 50, true, undefined, groups);
    assert.equal(castRay(ours, ...ray, groups)?.id ?? 0, colliders.indexOf(expected?.collider) + 1);
  }
});

test("the shapes are Rapier's", () => {
  const { vector, between } = seeded(2);
  const heights = Float32Array.from({ length: 4 * 6 }, () => between(-1, 1));
  const shapes = [
    [ColliderDesc.cuboid(1, 0.5, 2), { type: 'box', size: [2, 1, 4] }],
    [ColliderDesc.capsule(1, 0.5), { type: 'capsule', radius: 0.5, length: 2 }],
    [ColliderDesc.cylinder(1, 0.5), { type: 'cylinder', radius: 0.5, height: 2 }],
    [ColliderDesc.heightfield(3, 5, heights, xyz([4, 0.5, 3])), fromHeightfield(3, 5, heights, xyz([4, 0.5, 3]))],
  ];
  for (const [description, shape] of shapes) {
    const [collider, ours] = [new RAPIER.World(xyz([0, 0, 0])).createCollider(description), new World()];
    ours.add(shape);
    for (let round = 0; round < 100; round++) {
      const target = vector(-0.3, 0.3);
      const origin = [between(-1.4, 1.4), 4, between(-1.4, 1.4)];
      const direction = target.map((value, axis) => value - origin[axis]);
      const time = collider.castRay(new Ray(xyz(origin), xyz(direction)), 50, true);
      near(ours.raycast(origin, direction).distance, time * Math.hypot(...direction), 5e-3);
    }
  }
});
