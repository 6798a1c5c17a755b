// A pick in a three.js scene finds what is drawn.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { trianglesOf } from 'sweepcast/three';
import * as THREE from 'three';
import { acceleratedRaycast } from 'three-mesh-bvh';
import { near, refused } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import {
  assertPicksAsRaycaster,
  camerasOn,
  comparePicks,
  cube,
  groupOf,
  rowOfCubes,
  setUp,
  shifted,
  viewOf,
} from '../support/three-scenes.mjs';

const SIDES = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide].map((side) => new THREE.MeshBasicMaterial({ side }));
const bowl = () => new THREE.SphereGeometry(1, 10, 6, 0.3, 4.5, 0.6, 2);

for (const seed of [1, 2, 3, 4]) {
  test(`sides, groups, mirrors and layers are the Raycaster's, as they change (seed ${seed})`, () => {
    const { pick, between } = seeded(seed);
    const meshes = Array.from({ length: 9 }, (_, at) => {
      const mesh = at % 3 ? new THREE.Mesh(bowl()) : new THREE.InstancedMesh(bowl(), undefined, 2);
      mesh.setMatrixAt?.(1, shifted(0, 1.5).scale(new THREE.Vector3(pick([1, -1]), 1, 1)));
      mesh.position.set((at % 3) * 1.5, 0, Math.floor(at / 3) * 1.5);
      return mesh.rotateY(between(0, 6));
    });
    const [root, setup] = [groupOf(...meshes), setUp()];
    setup.colliders.add(root);
    for (let round = 0; round < 3; round++) {
      for (const mesh of meshes) {
        // The groups may overlap, and may leave gaps.
        mesh.geometry.clearGroups();
        for (const index of [0, 1, 2]) mesh.geometry.addGroup(3 * Math.floor(between(0, 80)), 150, index);
        mesh.material = pick([pick(SIDES), [pick(SIDES), pick(SIDES), pick(SIDES)]]);
        mesh.scale.x = pick([1, -1]);
        mesh.layers.set(pick([0, 0, 0, 0, 31]));
      }
      setup.colliders.sync();
      assertPicksAsRaycaster(root, setup);
    }
  });
}

test('a wall that is not drawn from here lets a pick through, and still stops a ray', () => {
  const wall = cube('wall', 5, { geometry: new THREE.PlaneGeometry(9, 9).rotateY(Math.PI) });
  const { world, pick, syncAndPick } = viewOf([wall, cube('crate')]);
  assert.deepEqual([pick(), world.raycast([0.1, 0, 20], [0, 0, -1]).distance], ['crate', 15]);
  wall.material.side = THREE.BackSide;
  assert.equal(syncAndPick(), 'wall');
});

test("describe's layers leave pickLayers at all bits, and its pickLayers and pickSide win", () => {
  const picked = (description) => {
    const ghost = cube('ghost', 3);
    ghost.layers.set(1);
    return viewOf([ghost, cube('crate')], { describe: (mesh) => (mesh === ghost ? description : {}) }).pick();
  };
  assert.deepEqual([{}, { layers: 2 }, { layers: 2, pickLayers: 2 }, { pickLayers: 1 }].map(picked), [
    'crate',
    'ghost',
    'crate',
    'ghost',
  ]);
  const { world } = viewOf([cube('crate')], { describe: () => ({ pickSide: 'back' }) });
  assert.equal(world.get(1).pickSide, 'back');
});

test('a raycast with no parameters turns picks off, for a subtree if it returns false, and any other is ignored', () => {
  const original = THREE.Mesh.prototype.raycast;
  const [child, crate] = [cube('child', -1), cube('crate')];
  const parent = cube('parent', 4).add(child);
  const { world, syncAndPick } = viewOf([parent, crate]);
  const wrapper = (...args) => original.apply(parent, args);
  const cases = [
    [() => null, 'child'],
    [acceleratedRaycast, 'parent'],
    [() => false, 'crate'],
    [wrapper, 'parent'],
    [null, 'child'],
    [(_) => false, 'parent'],
  ];
  for (const [raycast, expected] of cases) {
    parent.raycast = raycast;
    assert.equal(syncAndPick(), expected, `${raycast}`);
    assert.equal(world.raycast([0.1, 0, 20], [0, 0, -1]).distance, 15.5);
  }
  assert.equal(
    viewOf([Object.assign(groupOf(cube('child', 3)), { raycast: () => false }), cube('crate')]).pick(),
    'crate',
  );
});

test('a LOD is its finest level, whichever level is shown', () => {
  const coarse = groupOf(cube('coarse', 2));
  const lod = new THREE.LOD().addLevel(coarse, 10).addLevel(cube('fine', 1), 5).add(cube('label', -3));
  const { camera, world, colliders, syncAndPick } = viewOf([lod], { followVisibility: true, watch: true });
  camera.updateMatrixWorld();
  lod.update(camera);
  assert.deepEqual([coarse.visible, syncAndPick(), world.size, trianglesOf(lod).length], [true, 'fine', 2, 2 * 108]);
  lod.addLevel(cube('finest'), 0);
  assert.equal(syncAndPick(), 'finest');
  // A coarse level makes a cheap collider, if it is asked for by itself.
  colliders.add(coarse);
  assert.equal(syncAndPick(), 'coarse');
});

test('what cannot be represented is skipped, and the rest of the scene is added', () => {
  const text = cube('text', 3, { geometry: new THREE.InstancedBufferGeometry().copy(new THREE.PlaneGeometry()) });
  const uploaded = cube('uploaded', 4);
  uploaded.geometry.attributes.position.array = null;
  const shadow = cube('shadow', 0, { matrixAutoUpdate: false });
  shadow.matrix.makeTranslation(0, 0, 5).elements[7] = -0.1;
  const { scene, world, pick } = viewOf([text, uploaded, shadow, cube('crate')]);
  assert.deepEqual([pick(), world.size, trianglesOf(scene).length], ['crate', 1, 108]);
  assert.equal(viewOf([text], { describe: () => ({ type: 'box', size: [2, 1, 0] }) }).pick(), 'text');
});

test('a mesh or an instance counts only while its matrix is affine', () => {
  const [shadow, row] = [cube('shadow', 0, { matrixAutoUpdate: false }), Object.assign(rowOfCubes(2), { name: 'row' })];
  for (const [mesh, numbers] of [
    [shadow, shadow.matrix.elements],
    [row, row.instanceMatrix.array],
  ]) {
    numbers[7] = -0.1;
    const { pick, syncAndPick } = viewOf([mesh, cube('crate', -3)]);
    assert.equal(pick(), 'crate');
    for (const [value, expected] of [
      [0, mesh.name],
      [-0.1, 'crate'],
      [0, mesh.name],
    ]) {
      numbers[7] = value;
      assert.equal(syncAndPick(), expected);
    }
  }
});

function texturedScene() {
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.4, 24, 5), SIDES[2]).translateX(3);
  knot.geometry.setAttribute('uv1', knot.geometry.attributes.uv.clone());
  knot.scale.set(-1, 1.5, 0.7);
  const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(), [...SIDES, ...SIDES], 2);
  boxes.setMatrixAt(1, shifted(0, 2).multiply(new THREE.Matrix4().makeRotationZ(1)));
  const batch = new THREE.BatchedMesh(2, 500, 2000, SIDES[2]);
  for (const [at, geometry] of [new THREE.BoxGeometry(), bowl()].entries()) {
    batch.setMatrixAt(batch.addInstance(batch.addGeometry(geometry)), shifted(-2, 2 * at));
  }
  const morphed = bowl().toNonIndexed();
  morphed.morphAttributes.position = [morphed.clone().scale(1, 2, 1).attributes.position];
  const blob = new THREE.Mesh(morphed, SIDES[1]).translateY(-2);
  blob.morphTargetInfluences[0] = 0.6;
  return groupOf(knot, boxes, batch, blob).rotateY(0.3);
}

test("intersection gives the Raycaster's face, uv and smooth normal, and the material", () => {
  const [root, setup] = [texturedScene(), setUp()];
  setup.colliders.add(root);
  const objects = new Set();
  const check = (hit, expected) => {
    const found = setup.colliders.intersection(hit);
    objects.add(found.object);
    for (const key of ['object', 'faceIndex', 'instanceId', 'batchId']) assert.equal(found[key], expected[key], key);
    assert.deepEqual({ ...found.face, normal: 0 }, { ...expected.face, normal: 0 });
    near(found.face.normal, expected.face.normal);
    for (const key of ['point', 'barycoord', 'uv', 'uv1']) {
      assert.equal(found[key]?.constructor, expected[key]?.constructor, key);
      if (found[key]) near(found[key].toArray(), expected[key].toArray(), 1e-4);
    }
    // At a silhouette, the Raycaster turns a smooth normal to face the ray, and so into the surface.
    near(found.normal, expected.normal.multiplyScalar(Math.sign(found.normal.dot(expected.normal))), 1e-4);
    assert.ok(
      found.normal
        .clone()
        .applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(found.object.matrixWorld))
        .dot(hit.normal) > 0 || found.instanceId,
    );
    assert.equal(found.material, [found.object.material].flat()[found.face.materialIndex]);
  };
  for (const camera of camerasOn(root)) comparePicks(setup, root, camera, { side: 48, check });
  assert.equal(objects.size, 4);
});

test('intersection has no face for another shape, and nothing for a collider that it did not make', () => {
  const crate = cube('crate').rotateY(Math.PI / 2);
  const { world, colliders } = viewOf([crate], { describe: () => ({ type: 'box' }) });
  const hit = world.raycast([0, 0, 5], [0, 0, -1]);
  const { object, face, normal } = colliders.intersection(hit);
  assert.deepEqual([object, face], [crate, undefined]);
  near(normal, [-1, 0, 0]);
  assert.equal(colliders.intersection({ ...hit, id: 99 }), undefined);
  refused(() => colliders.intersection(null), 'invalid-argument', /^hit must be/);
});
