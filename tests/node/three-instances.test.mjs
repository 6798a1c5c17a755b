// Instanced and batched meshes, as their instances move, come and go.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { trianglesOf } from 'sweepcast/three';
import * as THREE from 'three';
import { near, refused } from '../support/checks.mjs';
import {
  assertPicksAsRaycaster,
  groupOf,
  hitAt,
  MATERIAL,
  recordChanges,
  rowOfCubes,
  setUp,
  shifted,
} from '../support/three-scenes.mjs';

/** The instance at each of x = 0, 2, 4 and 6. */
function instancesInRow({ world, colliders }) {
  return [0, 2, 4, 6].map((x) => colliders.resolve(hitAt(world, x)?.id ?? 0)?.instanceId);
}

/** A cube, a ball, a cube and a ball. */
function mixedBatch({ isIndexed = true } = {}) {
  const batch = new THREE.BatchedMesh(8, 2000, 2000, MATERIAL);
  const [cube, ball] = [new THREE.BoxGeometry(), new THREE.SphereGeometry(0.9, 8, 5)].map((geometry) =>
    batch.addGeometry(isIndexed ? geometry : geometry.toNonIndexed(), 300, 300),
  );
  for (const [at, geometry] of [cube, ball, cube, ball].entries()) {
    batch.setMatrixAt(batch.addInstance(geometry), shifted(2 * at));
  }
  return { batch, cube, ball };
}

test('instances come and go with the count, and those that stay keep their ids', () => {
  const setup = setUp();
  const { world, colliders } = setup;
  const row = rowOfCubes(4);
  row.count = 0;
  const description = { type: 'sphere', radius: 0.5, offset: [0, 0, 1], layers: 8 };
  assert.deepEqual(
    colliders.add(row, () => description),
    [],
  );
  description.offset[2] = 9;
  const syncAt = (count) => {
    row.count = count;
    colliders.sync();
    return colliders.ids(row);
  };
  const [first, , third] = syncAt(3);
  assert.deepEqual(instancesInRow(setup), [0, 1, 2, undefined]);
  assert.deepEqual(syncAt(1), [first]);
  assert.equal(colliders.resolve(third), undefined);
  const ids = syncAt(99);
  assert.deepEqual(instancesInRow(setup), [0, 1, 2, 3]);
  assert.deepEqual([...world.ids()], ids);
  assert.equal(ids[0], first);
  const { type, layers, offset } = world.get(ids[3]);
  assert.deepEqual([type, layers, offset.z], ['sphere', 8, 1]);
});

test('only the instances that moved are sent, in one call', () => {
  const { world, colliders } = setUp();
  const row = rowOfCubes(100);
  const ids = colliders.add(row);
  const calls = recordChanges(world);
  colliders.sync();
  for (const instance of [3, 70]) row.setMatrixAt(instance, shifted(-instance));
  colliders.sync();
  colliders.sync();
  assert.deepEqual(calls, [['setMatrices', [ids[3], ids[70]]]]);
  assert.equal(hitAt(world, -70).id, ids[70]);
  row.position.y = 5;
  colliders.sync();
  assert.deepEqual(calls.at(-1), ['setMatrices', ids]);
  assert.equal(hitAt(world, 198, 5).id, ids[99]);
});

test('an instance that is scaled to nothing cannot be hit until it grows again', () => {
  const setup = setUp();
  const row = rowOfCubes(4);
  row.setMatrixAt(1, shifted(2).scale(new THREE.Vector3()));
  row.setMatrixAt(2, new THREE.Matrix4().fromArray(new Array(16).fill(0)));
  setup.colliders.add(row);
  assert.deepEqual(instancesInRow(setup), [0, undefined, undefined, 3]);
  row.setMatrixAt(1, shifted(2));
  setup.colliders.sync();
  assert.deepEqual(instancesInRow(setup), [0, 1, undefined, 3]);
});

test('a bad matrix names its instance, and the sync changes nothing', () => {
  const setup = setUp();
  const row = Object.assign(rowOfCubes(4), { name: 'crates', count: 3 });
  setup.colliders.add(row);
  row.count = 4;
  row.setMatrixAt(0, shifted(-9));
  row.setMatrixAt(2, shifted(NaN));
  refused(() => setup.colliders.sync(), 'invalid-argument', /^Mesh "crates", instance 2: matrix/);
  assert.deepEqual(instancesInRow(setup), [0, 1, 2, undefined]);
  row.setMatrixAt(2, shifted(4));
  setup.colliders.sync();
  assert.deepEqual(instancesInRow(setup), [undefined, 1, 2, 3]);
});

for (const isIndexed of [true, false]) {
  test(`picks in a batch that is ${isIndexed ? 'indexed' : 'unindexed'} are the Raycaster's, as it changes`, () => {
    const { batch, cube, ball } = mixedBatch({ isIndexed });
    const root = groupOf(batch);
    root.rotation.set(0.3, 0.2, 0.5);
    root.scale.set(1, -2, 2);
    const setup = setUp();
    setup.colliders.add(root);
    const cone = isIndexed ? new THREE.ConeGeometry(1, 1, 5) : new THREE.ConeGeometry(1, 1, 5).toNonIndexed();
    const changes = [
      () => batch.setMatrixAt(0, shifted(1, 1, 0)),
      () => batch.setVisibleAt(1, false),
      () => batch.setVisibleAt(1, true),
      () => batch.setGeometryIdAt(2, ball),
      () => batch.deleteInstance(1),
      () => batch.addInstance(cube),
      () => batch.setGeometryAt(ball, cone),
      () => batch.deleteGeometry(cube),
      () => batch.optimize(),
      () => batch.setGeometrySize(3000, 3000),
      () => batch.addInstance(batch.addGeometry(cone.clone().scale(1, 2, 1))),
    ];
    for (const change of changes) {
      change();
      setup.colliders.sync();
      batch.computeBoundingBox();
      batch.computeBoundingSphere();
      assertPicksAsRaycaster(root, setup);
      assert.equal(setup.world.size, batch.instanceCount);
    }
  });
}

test('a batch builds each geometry once, and keeps it when the others change', () => {
  const { world, colliders } = setUp();
  const { batch, ball } = mixedBatch();
  const ids = colliders.add(batch);
  assert.equal(new Set(ids.map((id) => world.get(id).geometry)).size, 2);
  const calls = recordChanges(world);
  batch.setGeometryAt(ball, new THREE.BoxGeometry(1, 1, 3));
  colliders.sync();
  assert.deepEqual(calls, [
    ['set', ids[1]],
    ['set', ids[3]],
  ]);
});

test('a type without measurements is fitted to each geometry of a batch', () => {
  const { world, colliders } = setUp();
  const ids = colliders.add(mixedBatch().batch, () => ({ type: 'box' }));
  near(
    ids.map((id) => world.get(id).size.y),
    [1, 1.8, 1, 1.8],
  );
});

test('a removed collider is looked for once, and later syncs ask the world about no instance', (t) => {
  const { world, colliders } = setUp();
  const row = rowOfCubes(4);
  const ids = colliders.add(row);
  world.remove(ids[1]);
  row.setMatrixAt(1, shifted(NaN));
  row.position.y = 5;
  colliders.sync();
  const [has, calls] = [t.mock.method(world, 'has'), recordChanges(world)];
  row.position.y = 7;
  colliders.sync();
  assert.deepEqual([has.mock.callCount(), calls], [0, [['setMatrices', [ids[0], 0, ids[2], ids[3]]]]]);
  assert.equal(hitAt(world, 6, 7).id, ids[3]);
});

test('a change to any one number of an instance is seen, without needsUpdate', () => {
  const { world, colliders } = setUp();
  const row = rowOfCubes(3);
  const ids = colliders.add(row);
  const calls = recordChanges(world);
  for (let at = 0; at < 16; at++) {
    row.instanceMatrix.array[16 + at] += at % 4 === 3 && at < 15 ? 1e-20 : 0.25;
    colliders.sync();
    assert.deepEqual(calls.splice(0), [['setMatrices', [ids[1]]]]);
  }
});

test("a change to any one number of a mesh's world matrix is seen", () => {
  const { world, colliders } = setUp();
  const row = Object.assign(rowOfCubes(2), { name: 'row', matrixWorldAutoUpdate: false });
  const ids = colliders.add(row);
  const calls = recordChanges(world);
  for (let at = 0; at < 16; at++) {
    row.matrixWorld.elements[at] += at % 4 === 3 && at < 15 ? 1e-20 : 0.25;
    colliders.sync();
    assert.deepEqual(calls.splice(0), [['setMatrices', ids]]);
  }
});

test('a batch is followed through its public methods, should three.js rename its private fields', () => {
  const setup = setUp();
  const { batch } = mixedBatch();
  const withoutInternals = new Proxy(batch, {
    get(target, key) {
      if (key === '_instanceInfo' || key === '_matricesTexture') return undefined;
      return typeof target[key] === 'function' && key !== 'traverse' ? target[key].bind(target) : target[key];
    },
  });
  setup.colliders.add(withoutInternals);
  batch.deleteInstance(1).setMatrixAt(0, shifted(2));
  setup.colliders.sync();
  assert.deepEqual(instancesInRow(setup), [undefined, 0, 2, 3]);
});

// V8 tunes `toArray` to the kind of array that it has seen. A second kind makes the game's `setMatrixAt` 70 times
// slower.
test("the adapter never calls three.js's toArray", (t) => {
  const [{ colliders }, scene] = [setUp(), groupOf(mixedBatch().batch, rowOfCubes(3))];
  const spies = [THREE.Matrix4, THREE.Vector3].map((type) => t.mock.method(type.prototype, 'toArray'));
  colliders.add(scene);
  scene.position.x = 1;
  colliders.sync();
  trianglesOf(scene);
  assert.deepEqual(
    spies.map((spy) => spy.mock.callCount()),
    [0, 0],
  );
});
