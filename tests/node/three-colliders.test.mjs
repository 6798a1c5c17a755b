// SceneColliders: describing, adding, following and removing meshes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry, World } from 'sweepcast';
import { SceneColliders, shapeOf } from 'sweepcast/three';
import { BoxGeometry } from 'three';
import { near, refused, sphere } from '../support/checks.mjs';
import { groupOf, hitAt, meshAt, recordChanges, rowOfCubes, setUp, shifted } from '../support/three-scenes.mjs';

/** The collider that `describe` makes of a cube at x = 5, whose geometry is centred at z = 1. */
function described(describe) {
  const { world, colliders } = setUp();
  const [id] = colliders.add(meshAt(5, new BoxGeometry().translate(0, 0, 1)), describe);
  return { ...world.get(id), front: hitAt(world, 5)?.point.z, isSolid: world.overlap(sphere(0, [5, 0, 1])).length > 0 };
}

const fieldsOf = (collider, ...keys) => keys.map((key) => collider[key]);

test('a mesh is exact triangles and static, unless describe says otherwise', () => {
  for (const describe of [undefined, () => undefined, () => ({}), () => ({ type: 'mesh', radius: undefined })]) {
    assert.deepEqual(fieldsOf(described(describe), 'static', 'isSolid', 'front'), [true, false, 1.5]);
  }
  const data = { health: 3 };
  const options = described(() => ({ static: false, layers: 6, mask: 1, owner: 9, data }));
  assert.deepEqual(fieldsOf(options, 'static', 'layers', 'mask', 'owner', 'isSolid'), [false, 6, 1, 9, false]);
  assert.equal(options.data, data);
  assert.equal(described(() => ({ type: 'sphere', swept: true })).static, false);
});

test('describe may give any shape, which the mesh then places', () => {
  const capsule = described(() => ({ type: 'capsule', radius: 0.25, length: 1, offset: [0, 0, 1] }));
  assert.deepEqual(fieldsOf(capsule, 'type', 'radius', 'static', 'isSolid'), ['capsule', 0.25, true, true]);
  for (const as of ['convex', 'box']) {
    for (const describe of [(mesh) => shapeOf(mesh.geometry, as), () => ({ type: as })]) {
      assert.ok(described(describe).isSolid);
      near(described(describe).front, 1.5);
    }
  }
  near(described(() => ({ type: 'box', offset: [0, 0, 7] })).front, 7.5);
});

test("a shape of the caller's is built once for all instances, and may be disposed after add", () => {
  const { world, colliders } = setUp();
  const tetrahedron = { type: 'convex', points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] };
  const ids = colliders.add(rowOfCubes(3), () => tetrahedron);
  assert.equal(new Set(ids.map((id) => world.get(id).geometry)).size, 1);
  const geometry = createGeometry(tetrahedron);
  const row = Object.assign(rowOfCubes(3), { count: 1 });
  colliders.add(row, () => ({ type: 'geometry', geometry }));
  geometry.dispose();
  row.count = 3;
  colliders.sync();
  assert.equal(colliders.ids(row).length, 3);
});

test('false skips a mesh and not its children, and ids lists all under an object', () => {
  const { colliders } = setUp();
  const [parent, child, other] = [meshAt(0), meshAt(2), meshAt(4)];
  const root = groupOf(parent.add(child), other);
  const ids = colliders.add(root, (mesh) => mesh !== parent && {});
  assert.deepEqual(
    ids.map((id) => colliders.resolve(id)),
    [{ object: child }, { object: other }],
  );
  assert.deepEqual(
    [root, parent, meshAt(0)].map((object) => colliders.ids(object)),
    [ids, [ids[0]], []],
  );
});

test('adding again keeps ids and descriptions, takes in new meshes, and describes anew if asked', () => {
  const { world, colliders } = setUp();
  const door = meshAt(0, new BoxGeometry().translate(0, 0, 1));
  const root = groupOf(door);
  const [id] = colliders.add(door, () => ({ type: 'box', sensor: true, data: 'door' }));
  const calls = recordChanges(world);
  assert.deepEqual(colliders.add(root), [id]);
  assert.deepEqual(calls, []);
  assert.deepEqual(colliders.add(root.add(meshAt(2))), [id, id + 1]);
  assert.deepEqual(
    colliders.add(door, () => ({ layers: 2 })),
    [id],
  );
  assert.deepEqual(fieldsOf(world.get(id), 'type', 'sensor', 'layers', 'data'), ['geometry', false, 2, null]);
  near(hitAt(world, 0).point.z, 1.5);
});

test('add and sync need no render or updateMatrixWorld first', () => {
  const { world, colliders } = setUp();
  const mesh = meshAt(1);
  const outer = groupOf(groupOf(mesh));
  outer.position.x = 10;
  const [id] = colliders.add(mesh);
  assert.equal(hitAt(world, 11).id, id);
  outer.matrixAutoUpdate = false;
  outer.matrix.copy(shifted(20));
  colliders.sync();
  assert.equal(hitAt(world, 21).id, id);
  mesh.matrixWorldAutoUpdate = false;
  mesh.matrixWorld.copy(shifted(30));
  colliders.sync();
  assert.equal(hitAt(world, 30).id, id);
});

test("a sync leaves three.js's own update of the other objects to happen", () => {
  const { colliders } = setUp();
  const [mesh, sibling] = [meshAt(0), meshAt(0)];
  const root = groupOf(mesh, sibling);
  root.matrixAutoUpdate = sibling.matrixAutoUpdate = false;
  colliders.add(mesh);
  root.position.x = 4;
  root.updateMatrix();
  colliders.sync();
  root.updateMatrixWorld();
  assert.equal(sibling.matrixWorld.elements[12], 4);
});

test('sync sends only what has changed, and only under its root', () => {
  const { world, colliders } = setUp();
  const meshes = [0, 2, 4].map((x) => meshAt(x));
  const ids = colliders.add(groupOf(...meshes));
  const calls = recordChanges(world);
  colliders.sync();
  meshes[1].position.y = meshes[2].position.y = 3;
  colliders.sync(meshes[2]);
  colliders.sync();
  colliders.sync();
  assert.deepEqual(calls, [
    ['setMatrices', [ids[2]]],
    ['setMatrices', [ids[1]]],
  ]);
});

test('hidden meshes collide, unless followVisibility is set, which never enables what describe disabled', () => {
  const [plain, following] = [setUp(), setUp({ followVisibility: true })];
  const [shown, hidden, disabled] = [meshAt(0), meshAt(2), meshAt(4)];
  const root = groupOf(shown, hidden, disabled);
  const scene = groupOf(root);
  hidden.visible = false;
  for (const { colliders } of [plain, following]) colliders.add(root, (mesh) => ({ enabled: mesh !== disabled }));
  const enabledIn = ({ world, colliders }) => {
    colliders.sync();
    return colliders.ids(root).map((id) => world.get(id).enabled);
  };
  assert.deepEqual(enabledIn(following), [true, false, false]);
  scene.visible = false;
  assert.deepEqual(enabledIn(following), [false, false, false]);
  assert.deepEqual(enabledIn(plain), [true, true, false]);
  scene.visible = hidden.visible = true;
  assert.deepEqual(enabledIn(following), [true, true, false]);
});

test('remove takes a part, a detached root, and meshes that have left the root', () => {
  const { world, colliders } = setUp();
  const [part, stays, leaves, rehomed] = [0, 2, 4, 6].map((x) => meshAt(x));
  const level = groupOf(part, stays, leaves, rehomed);
  const scene = groupOf(level);
  const ids = colliders.add(level);
  colliders.remove(part);
  assert.deepEqual([...world.ids()], ids.slice(1));
  assert.equal(colliders.resolve(ids[0]), undefined);
  scene.add(leaves, rehomed).remove(level);
  colliders.add(rehomed);
  colliders.remove(level);
  colliders.remove(level);
  colliders.sync();
  assert.deepEqual([...world.ids()], [ids[3]]);
});

test('a collider that is removed from the world stays gone until its mesh is added again', () => {
  const { world, colliders } = setUp({ followVisibility: true });
  const root = groupOf(meshAt(0), meshAt(2));
  const [gone, kept] = colliders.add(root);
  world.remove(gone);
  root.position.x = 10;
  root.children[0].visible = false;
  colliders.sync();
  assert.equal(hitAt(world, 12).id, kept);
  assert.deepEqual(colliders.ids(root), [kept]);
  assert.equal(colliders.resolve(gone), undefined);
  assert.deepEqual(colliders.add(root), [kept, kept + 1]);
  world.clear();
  assert.deepEqual(colliders.add(root), [kept + 2, kept + 3]);
});

test('a removed mesh resolves in the listeners of its end, and is then forgotten', () => {
  const { world, colliders } = setUp();
  const row = rowOfCubes(2);
  const ids = colliders.add(row);
  const ball = world.add(sphere(0.6, [2, 0, 0]));
  const ended = [];
  world.on('end', (a, b) => ended.push(colliders.resolve(a), colliders.resolve(b), b));
  world.step();
  colliders.remove(row);
  colliders.sync();
  world.step();
  assert.deepEqual(ended, [{ object: row, instanceId: 1 }, undefined, ball]);
  world.step();
  assert.equal(colliders.resolve(ids[1]), undefined);
});

test('a mesh that one listener removes still resolves in the next', () => {
  const { world, colliders } = setUp();
  const coin = meshAt(0);
  colliders.add(coin);
  world.add(sphere(0.6));
  const seen = [];
  world.on('begin', () => colliders.remove(coin));
  world.on('begin', (a) => seen.push(colliders.resolve(a)));
  world.step();
  assert.deepEqual(seen, [{ object: coin }]);
});

test('two of them share a world and a mesh without meeting', () => {
  const { world, colliders } = setUp();
  const zones = new SceneColliders(world);
  const mesh = meshAt(0);
  const [solid] = colliders.add(mesh);
  const [zone] = zones.add(mesh, () => ({ type: 'sphere', sensor: true }));
  assert.equal(colliders.resolve(zone), undefined);
  zones.remove(mesh);
  assert.deepEqual([...world.ids()], [solid]);
});

test('once the world is disposed, cleaning up is safe and the rest throws', () => {
  const { world, colliders } = setUp();
  const mesh = meshAt(0);
  const [id] = colliders.add(mesh);
  world.dispose();
  refused(() => colliders.sync(), 'invalid-state', /disposed/);
  refused(() => colliders.add(meshAt(0)), 'invalid-state', /disposed/);
  assert.deepEqual(colliders.ids(mesh), []);
  assert.equal(colliders.resolve(id), undefined);
  colliders.remove(mesh);
});

const FAILURES = [
  [{ x: NaN }, /matrix/],
  [{ geometry: new BoxGeometry(3e9) }, /geometry has a vertex at/],
  [{ description: { layer: 1 } }, /unknown key "layer"/],
  [{ description: { type: 'box', size: [-1, 1, 1] } }, /size.* must not be negative/],
  [{ description: { radius: 1 } }, /type must be/],
  [{ description: { type: 'capsule' } }, /radius must be/],
  [{ description: { swept: true } }, /swept/],
  [{ description: { position: [1, 2, 3] } }, /position comes from the mesh/],
  [{ description: true }, /describe must return/],
  [{ description: null }, /describe must return/],
  [{ description: Promise.resolve({}) }, /describe must return/],
];

for (const [index, [{ x = 0, geometry, description }, reason]] of FAILURES.entries()) {
  test(`failing add ${index + 1} names the mesh and ${reason}, and changes nothing`, () => {
    const { world, colliders } = setUp();
    const [earlier, bad] = [meshAt(0), Object.assign(meshAt(x, geometry), { name: 'bad' })];
    const [id] = colliders.add(earlier);
    const before = world.get(id);
    earlier.position.x = 3;
    const root = groupOf(earlier, rowOfCubes(2), bad);
    const describe = (mesh) => (mesh === bad ? description : { layers: 2 });
    refused(() => colliders.add(root, describe), 'invalid-argument', new RegExp(`^Mesh "bad": .*${reason.source}`));
    assert.deepEqual(world.get(id), before);
    colliders.sync();
    assert.deepEqual([[...world.ids()], colliders.ids(root)], [[id], [id]]);
  });
}

test("describe's own error comes through as it is, and nothing is added", () => {
  const { world, colliders } = setUp();
  const root = groupOf(meshAt(0), meshAt(2));
  assert.throws(() => colliders.add(root, (mesh) => (mesh.position.x ? mesh.userData.no.such : {})), TypeError);
  assert.equal(world.size, 0);
});

test('a bad argument is refused by name', () => {
  const { colliders } = setUp();
  const calls = [
    [() => new SceneColliders({}), /^world must be/],
    [() => new SceneColliders(new World(), true), /^options must be/],
    [() => new SceneColliders(new World(), { followVisible: true }), /unknown key "followVisible"/],
    [() => new SceneColliders(new World(), { followVisibility: 1 }), /^followVisibility must be/],
    [() => colliders.add({ scene: meshAt(0) }), /^root must be/],
    [() => colliders.add(meshAt(0), { static: false }), /^describe must be/],
    [() => colliders.remove(1), /^root must be/],
    [() => colliders.sync(null), /^root must be/],
    [() => colliders.ids(), /^object must be/],
    [() => colliders.resolve({ id: 1 }), /^id must be/],
  ];
  for (const [call, message] of calls) refused(call, 'invalid-argument', message);
});

test('false takes a collider away, and holds until the mesh is described or added itself', () => {
  const [{ world, colliders }, sky, ground] = [setUp(), meshAt(0), meshAt(5)];
  const scene = groupOf(sky, ground);
  const withoutSky = () => colliders.add(scene, (mesh) => mesh !== sky && {});
  colliders.add(scene);
  for (const bringBack of [() => colliders.add(sky), () => colliders.add(scene, () => ({}))]) {
    assert.deepEqual([withoutSky(), colliders.add(scene), world.size], [[2], [2], 1]);
    bringBack();
    assert.equal(colliders.add(scene).length, 2);
  }
});

test('a mesh that was added again by itself still goes with its level, unless it had joined another', () => {
  const [{ world, colliders }, left, moved] = [setUp(), meshAt(0), meshAt(5)];
  const [level, next] = [groupOf(left, moved), groupOf()];
  colliders.add(level);
  colliders.add(left);
  left.removeFromParent();
  colliders.add(next.add(moved));
  colliders.remove(level);
  assert.deepEqual([...world.ids()], [2]);
});

test('a sync that would give triangles to a swept collider names the mesh, and moves nothing', () => {
  const [{ world, colliders }, bullet, other] = [setUp(), meshAt(0), meshAt(5)];
  colliders.add(groupOf(bullet, other));
  world.set(1, { ...sphere(1), static: false, swept: true });
  Object.assign(bullet, { name: 'bullet', geometry: new BoxGeometry() });
  other.position.x = 9;
  refused(() => colliders.sync(), 'invalid-argument', /bullet.*swept/);
  assert.equal(world.getPosition(2).x, 5);
});
