// sweepcast/babylon, against Babylon.js's own picking.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateLines } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import { cameraOf } from 'sweepcast/babylon';
import { comparePicks, setUp, VIEWPORT } from '../support/babylon.mjs';
import { near, refused } from '../support/checks.mjs';

const at = (mesh, x, y, z = 0) => Object.assign(mesh, { position: new Vector3(x, y, z) });
const box = (name, z = 0, options = {}) => at(CreateBox(name, options), 0, 0, z);
const bowl = (name) => CreateSphere(name, { diameter: 4, segments: 5, arc: 0.7, slice: 0.7 });
const material = (fields) => Object.assign(new StandardMaterial('material'), fields);
const zAt = (world, x = 0.1, y = 0.2) => world.raycast([x, y, 20], [0, 0, -1])?.point.z;

/** Open meshes, of every kind and with every way of culling. */
function buildGallery() {
  const knot = CreateTorusKnot('knot', { radius: 1.5, radialSegments: 24, tubularSegments: 5 });
  const mirrored = Object.assign(at(bowl('mirrored'), 5, 0), { scaling: new Vector3(-1, 1.2, 0.7) });
  const twoSided = Object.assign(at(bowl('two-sided'), -5, 0), { material: material({ backFaceCulling: false }) });
  const culledInFront = Object.assign(at(bowl('culled in front'), -5, 5), {
    material: material({ cullBackFaces: false }),
  });
  const turned = at(bowl('turned'), 0, 5);
  turned.sideOrientation = 1 - turned.sideOrientation;
  const unindexed = at(bowl('unindexed'), 5, 5).convertToUnIndexedMesh().setIndices([]);
  const instance = at(mirrored.createInstance('instance'), 0, -5);
  instance.parent = at(new TransformNode('parent'), 1, 0).addRotation(0, 0, 0.2);
  const thin = Object.assign(at(bowl('thin'), -5, -5), { thinInstanceEnablePicking: true });
  thin.thinInstanceAdd([Matrix.RotationY(1), Matrix.Scaling(-1, 1, 1).multiply(Matrix.Translation(-4, 1, 0))]);
  const parts = at(CreateBox('parts', { size: 3 }), 6, -5).addRotation(0.5, 0.5, 0);
  parts.material = Object.assign(new MultiMaterial('parts'), {
    subMaterials: [material({}), material({ cullBackFaces: false })],
  });
  parts.subMeshes = [];
  for (let face = 0; face < 6; face++) new SubMesh(face % 2, 4 * face, 4, 6 * face, 6, parts);
  CreateLines('lines', { points: [new Vector3(-9, 0, 3), new Vector3(9, 1, 3), new Vector3(0, 5, 3)] });
  return [knot, mirrored, twoSided, culledInFront, turned, unindexed, instance, thin, parts];
}

const LENSES = {
  perspective: {},
  orthographic: { mode: 1, orthoLeft: -12, orthoRight: 11, orthoTop: 8, orthoBottom: -8.5 },
  'off-centre': { viewport: new Viewport(0.25, 0.1, 0.7, 0.6) },
};

for (const isRightHanded of [false, true]) {
  for (const [isNDCHalfZRange, useReverseDepthBuffer] of [
    [false, false],
    [false, true],
    [true, false],
    [true, true],
  ]) {
    test(`picks are scene.pick's, with ${JSON.stringify({ isRightHanded, isNDCHalfZRange, useReverseDepthBuffer })}`, (t) => {
      const setup = setUp(t, { isRightHanded, engineFields: { isNDCHalfZRange, useReverseDepthBuffer } });
      const meshes = buildGallery();
      setup.colliders.add(setup.scene);
      const check = (found, expected) => {
        assert.deepEqual([found.faceId, found.subMeshId], [expected.faceId, expected.subMeshId]);
        near([found.bu, found.bv, 0], [expected.bu, expected.bv, 0], 0.01);
      };
      for (const lens of Object.values(LENSES)) {
        // The near plane cuts through the meshes, so a wrong depth convention would show.
        Object.assign(setup.camera, { mode: 0, minZ: 18.7, maxZ: 40 }, lens).getProjectionMatrix(true);
        assert.deepEqual(new Set(comparePicks(setup, { check })), new Set(meshes));
      }
    });
  }

  test(`a closed mesh shows its outside, mirrored or not, and with no far plane (right-handed: ${isRightHanded})`, (t) => {
    const { scene, camera, world, colliders } = setUp(t, {
      isRightHanded,
      engineFields: { useReverseDepthBuffer: true },
    });
    const crate = box('crate');
    colliders.add(scene);
    camera.maxZ = 0;
    for (const x of [1, -1]) {
      crate.scaling.x = x;
      colliders.sync();
      near(world.pick(200, 150, { ...cameraOf(camera), viewport: VIEWPORT }).point.z, 0.5);
      near(world.raycast([0.1, 0.2, 5], [0, 0, -1], { backfaces: false }).point.z, 0.5);
    }
  });
}

test('isPickable, isVisible and layerMask hide a mesh from picks, and setEnabled and removal from everything', (t) => {
  const { scene, camera, world, colliders, syncAndPick } = setUp(t);
  const [ghost, parent] = [box('ghost', 3), new TransformNode('parent')];
  ghost.parent = parent;
  box('crate');
  colliders.add(scene);
  const toggles = [
    [(isOn) => Object.assign(ghost, { isPickable: isOn }), 3.5],
    [(isOn) => Object.assign(ghost, { isVisible: isOn }), 3.5],
    [(isOn) => Object.assign(ghost, { layerMask: isOn ? camera.layerMask : 1 << 28 }), 3.5],
    [(isOn) => parent.setEnabled(isOn), 0.5],
    [(isOn) => (isOn ? scene.addMesh(ghost) : scene.removeMesh(ghost)), 0.5],
  ];
  for (const [toggle, z] of toggles) {
    toggle(false);
    assert.deepEqual([syncAndPick(), zAt(world)], ['crate', z]);
    toggle(true);
    assert.deepEqual([syncAndPick(), [...world.ids()]], ['ghost', [1, 2]]);
  }
  colliders.attach(parent, { type: 'sphere', radius: 5 });
  parent.dispose();
  assert.deepEqual([syncAndPick(), world.size], ['crate', 1]);
});

test('sync sees moves within one frame, leaves a frozen matrix alone, and follows thin instances', (t) => {
  const { scene, world, colliders } = setUp(t);
  const [crate, parent] = [box('crate'), new TransformNode('parent')];
  crate.parent = parent;
  colliders.add(scene);
  const synced = (...point) => {
    colliders.sync();
    return zAt(world, ...point);
  };
  parent.position.z = 1;
  assert.equal(synced(), 1.5);
  crate.position.z = 2;
  assert.equal(synced(), 3.5);
  crate.freezeWorldMatrix().position.z = 9;
  assert.equal(synced(), 3.5);

  const matrices = Float32Array.from([0, 2, 4].flatMap((x) => [...Matrix.Translation(x, 0, 1).asArray()]));
  crate.thinInstanceSetBuffer('matrix', matrices);
  assert.deepEqual(
    [synced(4.1), world.size, colliders.resolve(world.ids()[2])],
    [4.5, 3, { object: crate, instanceId: 2 }],
  );
  matrices[14] = 2;
  crate.thinInstanceCount = 2;
  assert.deepEqual([synced(), synced(4.1), world.size], [5.5, undefined, 2]);
  crate.thinInstanceSetBuffer('matrix', null);
  assert.deepEqual([synced(), colliders.resolve(world.ids()[0])], [3.5, { object: crate }]);
});

test('a mesh that gains one thin instance reports it', (t) => {
  const { scene, colliders } = setUp(t);
  const crate = box('crate');
  colliders.add(scene);
  crate.thinInstanceAdd(Matrix.Translation(0, 0, 1));
  colliders.sync();
  assert.equal(colliders.resolve(colliders.ids(scene)[0]).instanceId, 0);
});

test('sync follows vertices that are updated in place or replaced, newcomers, and the finest level of detail', (t) => {
  const { scene, world, colliders, syncAndPick } = setUp(t, { watch: true });
  const crate = box('crate', 0, { updatable: true }).addLODLevel(5, box('coarse', 0, { size: 9 }));
  colliders.add(scene, ({ name }) => ({ data: name }));
  const positions = crate.getVerticesData('position');
  for (const index of positions.keys()) positions[index] *= 2;
  crate.updateVerticesData('position', positions);
  assert.deepEqual([syncAndPick(), zAt(world)], ['crate', 1]);
  crate.setVerticesData(
    'position',
    positions.map((value) => 2 * value),
    false,
  );
  assert.deepEqual([syncAndPick(), zAt(world)], ['crate', 2]);
  box('late', 5);
  assert.deepEqual([syncAndPick(), world.data(2)], ['late', 'late']);
});

test('strips and fans are the triangles that they draw', (t) => {
  const { scene, world, colliders } = setUp(t);
  for (const [fillMode, corners] of [
    [7, [0, 0, 1, 0, 0, 1, 1, 1]],
    [8, [0, 0, 1, 0, 1, 1, 0, 1]],
  ]) {
    const mesh = Object.assign(new Mesh('quad', scene), { material: material({ fillMode, sideOrientation: 0 }) });
    mesh
      .setVerticesData(
        'position',
        corners.flatMap((value, index) => (index % 2 ? [value, 0] : value)),
      )
      .setIndices([0, 1, 2, 3]);
    colliders.add(mesh);
    const hits = [
      [0.3, 0.1],
      [0.7, 0.9],
    ].map(([x, y]) => world.raycast([x, y, 5], [0, 0, -1], { backfaces: false }));
    assert.deepEqual(
      hits.map((hit) => hit?.triangle),
      [0, 1],
    );
    colliders.remove(mesh);
  }
});

/**
 * A column with two bones, whose weights do not sum to 1, and a morph target. With eight influences, the second bone's
 * weight is among the extra ones.
 */
function buildArm(scene, influences) {
  const arm = CreateSphere('arm', { diameterX: 2, diameterY: 8, diameterZ: 2, segments: 6 });
  const positions = arm.getVerticesData('position');
  const shares = Array.from({ length: positions.length / 3 }, (_, vertex) => 0.5 + positions[3 * vertex + 1] / 8);
  const set = (kind, four) => arm.setVerticesData(kind, shares.flatMap(four), false, 4);
  set('matricesIndices', () => [0, 1, 0, 0]);
  set('matricesWeights', (share) => [0.8 - 0.8 * share, influences > 4 ? 0 : share, 0, 0]);
  if (influences > 4) set('matricesIndicesExtra', () => [1, 0, 0, 0]);
  if (influences > 4) set('matricesWeightsExtra', (share) => [share, 0, 0, 0]);
  const skeleton = new Skeleton('skeleton', 'skeleton', scene);
  const elbow = new Bone('elbow', skeleton, new Bone('shoulder', skeleton));
  const bulge = new MorphTarget('bulge', 0, scene);
  bulge.setPositions(positions.map((value, index) => (index % 3 === 0 ? 2 * value : value)));
  Object.assign(arm, { skeleton, numBoneInfluencers: influences, morphTargetManager: new MorphTargetManager(scene) });
  arm.morphTargetManager.addTarget(bulge);
  return { arm: arm.addRotation(0, 0.3, 0), elbow, bulge };
}

for (const influences of [4, 8]) {
  test(`sync follows a skeleton with ${influences} influences, and morph targets`, (t) => {
    const setup = setUp(t);
    const { arm, elbow, bulge } = buildArm(setup.scene, influences);
    setup.colliders.add(setup.scene);
    for (const amount of [0.4, 1]) {
      elbow.setRotation(new Vector3(0, 0, amount));
      bulge.influence = amount;
      setup.colliders.sync();
      // Babylon.js picks a skin in its pose only after this.
      arm.refreshBoundingInfo({ applySkeleton: true, applyMorph: true, updatePositionsArray: true });
      const bones = new Set();
      assert.ok(comparePicks(setup, { check: ({ bone }) => bones.add(bone?.name) }).length > 30);
      assert.deepEqual(bones, new Set(influences > 4 ? [undefined] : ['shoulder', 'elbow']));
    }
  });
}

test('a node on a bone is followed, and bad arguments are refused by name', (t) => {
  const { scene, camera, world, colliders } = setUp(t);
  const { arm, elbow } = buildArm(scene, 4);
  const hand = at(new TransformNode('hand'), 0, 4).attachToBone(elbow, arm);
  const id = colliders.attach(hand, { type: 'sphere', radius: 1 });
  elbow.setRotation(new Vector3(0, 0, Math.PI));
  colliders.sync();
  near(world.getPosition(id), [0, -4, 0]);
  assert.deepEqual(colliders.ids(scene), [id]);
  refused(() => colliders.attach(elbow, { type: 'sphere', radius: 1 }), 'invalid-argument', /attachToBone/);
  refused(() => colliders.add({}), 'invalid-argument', /^root must be a Babylon.js Scene or Node/);
  for (const bad of [arm, scene])
    refused(() => cameraOf(bad), 'invalid-argument', /^camera must be a Babylon.js Camera/);
  refused(() => world.pick(0, 0, camera), 'invalid-argument', /cameraOf/);
});

test('sync sees indices that were edited in place, and intersection takes a hit of lists', (t) => {
  const { world, scene, colliders } = setUp(t);
  const crate = box('crate');
  colliders.add(scene);
  crate.setIndices(crate.getIndices().fill(0, 6, 12));
  colliders.sync();
  const hit = world.raycast([0.25, 0, -5], [0, 0, 1], {}, { point: [], normal: new Float32Array(3) });
  assert.deepEqual(colliders.intersection(hit).pickedPoint.asArray(), [0.25, 0, 0.5]);
});
