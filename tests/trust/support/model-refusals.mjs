// Bad calls for the model test.

import assert from 'node:assert/strict';
import { createGeometry } from 'sweepcast';
import { refused } from '../../support/checks.mjs';
import { CUBE } from '../../support/meshes.mjs';

/** The twin is not told, so any effect on the ids, pairs or clock shows in later calls. */
export function refuse(game) {
  const { world, random, values } = game;
  const bad = random.pick([Number.NaN, Number.POSITIVE_INFINITY, 1e39, '1', null]);
  const id = game.liveId();
  const calls = [
    () => world.add({ ...values.shape(), data: 'lost', scale: [1, bad, 1] }),
    () => world.add({ ...values.shape(), postion: [0, 0, 0] }),
    () => world.update(random.pick([-1, Number.NaN, '1'])),
    () => Object.assign(world, { tickRate: random.pick([0, -1, Number.NaN]) }),
    () => world.raycast(values.point(), [0, 0, 0]),
    () => world.pick(bad, 0, values.camera()),
    () => world.add({ ...CUBE, data: 'lost', vertices: CUBE.vertices.with(7, bad) }),
    () => world.add({ type: 'convex', points: [] }),
    () => createGeometry({ type: 'capsule', radius: 1, length: bad }),
    () => world.raycastMany([...values.point(), ...values.direction(), ...values.point(), 0, 0, 0]),
    () => world.raycastMany([...values.point(), ...values.direction()], { maxDistances: [-1] }),
    () => world.overlap(values.shape(), { margin: bad }),
    () => world.nearest([0, bad, 0]),
    () => world.nearestMany(values.point(), random.pick([bad, -1, 1.5])),
    () => world.shapecast(values.castShape(), [0, 0, 0]),
    () => world.shapecast(CUBE, values.direction()),
    () => world.pickRect(0, 0, 10, bad, values.camera()),
    () => world.contacts([1, 2, 3]),
  ];
  const callsWithId = [
    () =>
      world.set(id, {
        ...values.shape(),
        position: values.point(),
        data: 'lost',
        enabled: false,
        offsetRotation: [0, 0, 0, 0],
      }),
    () => world.set(id, { ...CUBE, position: values.point(), indices: CUBE.indices.with(4, 8) }),
    () => world.set(id, { type: 'heightfield', heights: [0, 0, bad, 0], rows: 2, columns: 2, size: [1, 1, 1] }),
    () => world.contact(id, bad),
    () => world.impact(id, bad),
    () => world.teleport(id, [0, 0, bad]),
    () => world.move(id, [0, bad, 0]),
    () => world.move(id, values.point(), { stepHeight: bad }),
    () => world.set(id, { position: values.point(), swept: true, static: true }),
    () => world.setTransform(id, values.point(), values.rotation(), bad),
    () => world.setMatrix(id, values.matrix().with(13, bad)),
    () => world.setTransforms([id, id], [...values.point(), 0, 0, bad]),
    () => world.setMatrices([id, id], [...values.matrix(), ...values.matrix().with(0, bad)]),
  ];
  const before = game.snapshot();
  refused(random.pick(id ? [...calls, ...callsWithId] : calls), 'invalid-argument');
  refused(() => world.setTransforms([id ?? 0, 1e6], [...values.point(), ...values.point()]), 'unknown-collider');
  refused(() => world.contact(id ?? 0, 1e6), 'unknown-collider');
  assert.deepEqual(game.snapshot(), before);
}
