// A sync follows geometry that changes, and meshes that leave or join a scene.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { raycast } from 'sweepcast';
import { shapeOf } from 'sweepcast/three';
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { near, refused } from '../support/checks.mjs';
import {
  assertPicksAsRaycaster,
  cube,
  groupOf,
  hitAt,
  meshAt,
  recordChanges,
  rowOfCubes,
  setUp,
  shifted,
  viewOf,
} from '../support/three-scenes.mjs';

const knot = () => new THREE.TorusKnotGeometry(1, 0.4, 24, 5);

const EDITS = {
  'moved vertices': (geometry) => geometry.rotateX(1),
  'new positions': (geometry) => geometry.setAttribute('position', knot().scale(1, 2, 1).attributes.position),
  'a new index': (geometry) => geometry.setIndex([...geometry.index.array].slice(300)),
  'an edited index': ({ index }) => Object.assign(index, { needsUpdate: true }).array.reverse(),
  'a draw range': (geometry) => geometry.setDrawRange(90, 450),
  'a morph target': (geometry, meshes) => {
    geometry.morphAttributes.position = [knot().scale(1, 0.5, 1).attributes.position];
    meshes[0].morphTargetInfluences = [0.7];
  },
};

for (const [name, edit] of Object.entries(EDITS)) {
  test(`sync follows ${name}, in every mesh and world that shares the geometry`, () => {
    const geometry = knot();
    const meshes = [meshAt(0, geometry), meshAt(3, geometry)];
    const [root, setups] = [groupOf(...meshes), [setUp(), setUp()]];
    for (const { colliders } of setups) colliders.add(root);
    edit(geometry, meshes);
    geometry.computeBoundingSphere();
    for (const setup of setups) {
      setup.colliders.sync();
      assert.deepEqual([...setup.world.ids()], [1, 2]);
      assertPicksAsRaycaster(root, setup);
    }
  });
}

test('a geometry that is marked but has not changed is not sent again', () => {
  const crate = cube('crate');
  const { world, colliders } = viewOf([crate]);
  const calls = recordChanges(world);
  crate.geometry.attributes.position.needsUpdate = true;
  colliders.sync();
  colliders.add(crate);
  assert.deepEqual(calls, []);
});

test('add reads the arrays afresh, though no version has been raised', () => {
  const [first, second] = [meshAt(0, knot()), meshAt(3)];
  second.geometry = first.geometry;
  const [root, setup] = [groupOf(first, second), setUp()];
  setup.colliders.add(root);
  const { position } = first.geometry.attributes;
  for (const edit of [
    () => new MeshBVH(first.geometry),
    () => position.array.set(position.array.map((value) => 0.8 * value)),
  ]) {
    edit();
    setup.colliders.add(first);
    setup.colliders.sync();
    assertPicksAsRaycaster(root, setup);
  }
});

test('shapes that were handed out, and saved states, outlive a change to their geometry', () => {
  const crate = cube('crate');
  const { world, colliders } = viewOf([crate]);
  const [shapes, state] = [[shapeOf(crate.geometry), world.get(1)], world.save()];
  for (const _ of [1, 2]) {
    crate.geometry.scale(1, 1, 2);
    colliders.sync();
    shapes.push(world.get(1));
  }
  assert.deepEqual(
    shapes.map((shape) => raycast(shape, [0.1, 0.2, 5], [0, 0, -1]).point.z),
    [0.5, 0.5, 1, 2],
  );
  world.load(state);
  near(hitAt(world, 0).point.z, 0.5);
  colliders.sync();
  near(hitAt(world, 0).point.z, 2);
});

test('a mesh whose arrays were freed after they were uploaded keeps its collider', () => {
  const crate = cube('crate');
  const { scene, colliders, syncAndPick } = viewOf([crate]);
  crate.geometry.attributes.position.array = crate.geometry.index.array = null;
  colliders.add(scene);
  assert.equal(syncAndPick(), 'crate');
});

test('a vertex that turns bad is refused by name, and the sync changes nothing until it is mended', () => {
  const [crate, other] = [cube('crate'), cube('other', -3)];
  const { world, colliders } = viewOf([crate, other]);
  const { position } = crate.geometry.attributes;
  other.position.x = 5;
  Object.assign(position, { needsUpdate: true }).array[0] = Number.NaN;
  refused(() => colliders.sync(), 'invalid-argument', /^Mesh "crate": geometry has a vertex/);
  assert.equal(world.getPosition(2).x, 0);
  Object.assign(position, { needsUpdate: true }).array[0] = 0.5;
  colliders.sync();
  assert.equal(world.getPosition(2).x, 5);
});

test('a mesh or an attached object that leaves its scene is disabled until it is back', () => {
  const holder = groupOf(cube('crate'), cube('off', 3));
  const { scene, world, colliders, syncAndPick } = viewOf([holder], {
    describe: ({ name }) => ({ enabled: name !== 'off' }),
  });
  const attached = colliders.attach(holder, { type: 'sphere', radius: 0.1 });
  holder.removeFromParent();
  assert.deepEqual([syncAndPick(), world.get(attached).enabled], ['nothing', false]);
  new THREE.Scene().add(groupOf(holder));
  assert.deepEqual([syncAndPick(), world.get(attached).enabled, [...world.ids()]], ['crate', true, [1, 2, 3]]);

  const loose = cube('loose', 5);
  colliders.add(loose);
  assert.equal(syncAndPick(), 'loose');
  scene.add(loose);
  colliders.sync();
  loose.removeFromParent();
  assert.equal(syncAndPick(), 'crate');
});

test("with watch, a newcomer is added by its nearest root's describe, which is asked once", () => {
  const [inner, asked] = [groupOf(), []];
  const describe = (mesh) => asked.push(mesh.name) && mesh.name !== 'sky' && { data: 'outer' };
  const { scene, world, colliders } = viewOf([inner], { watch: true, describe });
  colliders.add(inner, () => ({ data: 'inner' }));
  scene.add(groupOf(cube('a')), cube('sky'));
  inner.add(cube('b'));
  colliders.sync(inner);
  assert.equal(world.size, 1);
  colliders.sync();
  colliders.sync();
  assert.deepEqual(
    [[...world.ids()].map((id) => world.data(id)), asked],
    [
      ['inner', 'outer'],
      ['a', 'sky'],
    ],
  );
  inner.add(cube('c'));
  assert.equal(world.data(colliders.add(scene).at(-1)), 'inner');
  const unwatched = viewOf([groupOf()]);
  unwatched.scene.add(cube('late'));
  assert.equal(unwatched.syncAndPick(), 'nothing');
});

test('with watch, a removed mesh stays out until it has left and come back, and a removed root is not watched', () => {
  const crate = cube('crate');
  const { scene, colliders, syncAndPick } = viewOf([crate], { watch: true });
  colliders.remove(crate);
  assert.equal(syncAndPick(), 'nothing');
  crate.removeFromParent();
  colliders.sync();
  scene.add(crate);
  assert.equal(syncAndPick(), 'crate');
  colliders.remove(scene);
  scene.add(cube('late'));
  assert.equal(syncAndPick(), 'nothing');
});

test('a load rewinds which roots are watched, and a bad newcomer changes nothing', () => {
  const crate = cube('crate');
  const { scene, world, colliders, syncAndPick } = viewOf([crate], { watch: true });
  const state = world.save();
  colliders.add(groupOf(cube('later', 5)));
  scene.add(cube('newcomer', 3));
  world.load(state);
  assert.deepEqual([syncAndPick(), world.size], ['newcomer', 2]);
  crate.position.x = 4;
  scene.add(cube('bad', Number.NaN));
  refused(() => colliders.sync(), 'invalid-argument', /^Mesh "bad"/);
  assert.deepEqual([world.getPosition(1).x, world.size], [0, 2]);
});

test('with trustNeedsUpdate, instances are read after needsUpdate, a load, or a move of their mesh', () => {
  const [{ world, colliders }, row] = [setUp({ trustNeedsUpdate: true }), rowOfCubes(2)];
  const [id] = colliders.add(row);
  const state = world.save();
  const syncedY = () => {
    colliders.sync();
    return world.getPosition(id).y;
  };
  row.setMatrixAt(0, shifted(0, 1));
  assert.equal(syncedY(), 0);
  row.instanceMatrix.needsUpdate = true;
  assert.equal(syncedY(), 1);
  world.load(state);
  assert.equal(syncedY(), 1);
  row.position.y = 2;
  assert.equal(syncedY(), 3);
  row.instanceMatrix.setUsage(THREE.DynamicDrawUsage).array[13] = 5;
  assert.equal(syncedY(), 7);
});
