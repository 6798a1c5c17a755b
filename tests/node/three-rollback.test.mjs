// A SceneColliders goes back with its world.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { World } from 'sweepcast';
import { SceneColliders } from 'sweepcast/three';
import { sphere } from '../support/checks.mjs';
import { hitAt, meshAt, recordChanges, rowOfCubes, setUp } from '../support/three-scenes.mjs';

test('a load undoes adds and removals, and an id that is given again is not the old mesh', () => {
  const [{ world, colliders }, early, late] = [setUp(), meshAt(0), meshAt(5)];
  const [id] = colliders.add(early);
  const state = world.save();
  for (let round = 0; round < 2; round++) {
    const [lateId] = colliders.add(late);
    colliders.remove(early);
    world.load(state);
    assert.deepEqual([colliders.ids(early), colliders.ids(late)], [[id], []]);
    assert.equal(colliders.resolve(id).object, early);
    assert.equal(world.add(sphere(1)), lateId);
    assert.equal(colliders.resolve(lateId), undefined);
    colliders.remove(late);
    assert.ok(world.has(lateId));
    world.load(state);
  }
});

test('the sync after a load sends what has moved since the save, and nothing else', () => {
  const [{ world, colliders }, still, mover] = [setUp(), meshAt(0), meshAt(5)];
  const [, id] = [still, mover].flatMap((mesh) => colliders.add(mesh));
  const state = world.save();
  mover.position.x = 9;
  colliders.sync();
  world.load(state);
  assert.deepEqual([hitAt(world, 5)?.id, hitAt(world, 9)], [id, null]);
  const changes = recordChanges(world);
  colliders.sync(still);
  assert.equal(changes.length, 0);
  colliders.sync();
  assert.deepEqual([hitAt(world, 5), hitAt(world, 9)?.id], [null, id]);
});

test('a later state may be loaded after an earlier one, and a state may be reused', () => {
  const [{ world, colliders }, row] = [setUp(), rowOfCubes(4)];
  const [empty, ids, full] = [world.save(), colliders.add(row), world.save()];
  row.count = 2;
  colliders.sync();
  world.load(empty);
  assert.deepEqual(colliders.ids(row), []);
  world.load(full);
  assert.deepEqual(colliders.ids(row), ids);
  colliders.sync();
  world.save(empty);
  world.load(full);
  world.load(empty);
  assert.deepEqual(colliders.ids(row), ids.slice(0, 2));
});

test("each SceneColliders of a world rolls back, and another world's state holds none of their meshes", () => {
  const [world, other, mesh] = [new World(), new World(), meshAt(0)];
  const both = [new SceneColliders(world), new SceneColliders(world)];
  for (const colliders of both) colliders.add(mesh);
  const state = world.save();
  other.add(sphere(1));
  world.load(other.save());
  assert.ok(both.every((colliders) => colliders.resolve(1) === undefined));
  world.load(state);
  assert.deepEqual(
    both.map((colliders) => colliders.ids(mesh)),
    [[1], [2]],
  );
});

test('a state that another world has overwritten holds none of the meshes', () => {
  const [{ world, colliders }, other] = [setUp(), new World()];
  colliders.add(meshAt(0));
  other.add(sphere(1));
  world.load(other.save(world.save()));
  assert.equal(colliders.resolve(1), undefined);
});

test('the adapter loads and rolls back where there is no WeakRef and no FinalizationRegistry', () => {
  // Node loads its own Response on first use, and needs WeakRef for that.
  const program = `
    new Response();
    delete globalThis.WeakRef;
    delete globalThis.FinalizationRegistry;
    const { meshAt, setUp } = await import(${JSON.stringify(import.meta.resolve('../support/three-scenes.mjs'))});
    const [{ world, colliders }, mesh] = [setUp(), meshAt(0)];
    colliders.add(mesh);
    const state = world.save();
    colliders.remove(mesh);
    world.load(state);
    console.log(JSON.stringify(colliders.ids(mesh)));`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', program], { encoding: 'utf8' });
  assert.deepEqual(JSON.parse(printed), [1]);
});

for (const [name, moveAway] of Object.entries({
  move: (world, id) => world.move(id, [9, 0, 0]),
  teleport: (world, id) => world.teleport(id, [9, 0, 0]),
})) {
  test(`after ${name}, a sync finds a mesh that is back where the last sync saw it, even across a load`, () => {
    const [{ world, colliders }, mesh] = [setUp(), meshAt(1)];
    const [id] = colliders.add(mesh, () => ({ type: 'box', static: false }));
    moveAway(world, id);
    const state = world.save();
    for (let round = 0; round < 2; round++) {
      colliders.sync();
      assert.equal(world.getPosition(id).x, 1);
      world.load(state);
    }
  });
}

test('the intersection of a hit in the past is where the shot struck, however the mesh has moved since', () => {
  const [world, mesh] = [new World({ history: 4 }), meshAt(0)];
  const colliders = new SceneColliders(world);
  colliders.add(mesh);
  world.step();
  const struck = () => {
    const { uv, normal } = colliders.intersection(
      world.raycast([0.2, 9, 0.1], [0, -1, 0], { at: 1, barycentric: true }),
    );
    return [...uv, ...normal];
  };
  const before = struck();
  mesh.rotateZ(2.5).translateX(5);
  colliders.sync();
  world.step();
  assert.deepEqual(struck(), before);
});
