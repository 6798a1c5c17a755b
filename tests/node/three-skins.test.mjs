// Skins and morph targets under `sync`, against three.js's Raycaster, and colliders that are attached to objects.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { FOX, loadActor, MAN } from '../../bench/actors.mjs';
import { near, refused, xyz } from '../support/checks.mjs';
import { needing } from '../support/models.mjs';
import { seeded } from '../support/random.mjs';
import { groupOf, hitAt, MATERIAL, meshAt, recordChanges, rowOfCubes, setUp } from '../support/three-scenes.mjs';

/** Aims rays at a posed mesh, and returns the bones that they hit. */
function compareRays({ world, colliders }, root, mesh, random, count) {
  colliders.sync();
  root.updateMatrixWorld(true);
  mesh.computeBoundingSphere?.();
  const bounds = new THREE.Box3().setFromObject(mesh, true);
  const [raycaster, size] = [new THREE.Raycaster(), bounds.getSize(new THREE.Vector3()).length()];
  const bones = Array.from({ length: count }, () => {
    const vertex = Math.floor(random.between(0, mesh.geometry.attributes.position.count));
    const target = mesh.localToWorld(mesh.getVertexPosition(vertex, new THREE.Vector3()));
    const direction = new THREE.Vector3(...random.vector(-1, 1)).normalize();
    target.add(new THREE.Vector3(...random.vector(-size / 30, size / 30)));
    raycaster.set(target.addScaledVector(direction, -2 * size), direction);
    const [expected] = raycaster.intersectObject(mesh, false);
    const others = world.ids().filter((id) => colliders.resolve(id).object !== mesh);
    const hit = world.raycast(raycaster.ray.origin, direction, { exclude: others });
    near(hit?.distance ?? -1, expected?.distance ?? -1, 1e-3);
    if (hit && mesh.skeleton) assertHeaviest(mesh.geometry, expected, hit.bone);
    return hit ? [hit.bone] : [];
  }).flat();
  assert.ok(bones.length > count / 4, `${bones.length} of ${count} rays hit`);
  return bones;
}

function assertHeaviest({ attributes: { skinIndex, skinWeight } }, { face, barycoord }, bone) {
  const totals = new Map();
  for (const [corner, vertex] of [face.a, face.b, face.c].entries()) {
    for (const at of [0, 1, 2, 3]) {
      const joint = skinIndex.getComponent(vertex, at);
      totals.set(
        joint,
        (totals.get(joint) ?? 0) + barycoord.getComponent(corner) * skinWeight.getComponent(vertex, at),
      );
    }
  }
  near(totals.get(bone), Math.max(...totals.values()), 1e-2);
}

for (const [name, clips, rays] of [
  [MAN, 1, 125],
  [FOX, 3, 100],
]) {
  test(`rays at ${name} agree with the Raycaster throughout its clips`, needing(name), async () => {
    const [newActor, random, bones] = [await loadActor(name), seeded(1), new Set()];
    for (let clip = 0; clip < clips; clip++) {
      const [{ root, mixer, mesh }, setup] = [newActor(clip), setUp()];
      mesh.material = MATERIAL;
      setup.colliders.add(root);
      for (let frame = 0; frame < 16; frame++) {
        mixer.update(0.21);
        root.translateX(0.7).rotateY(1);
        for (const bone of compareRays(setup, root, mesh, random, rays)) bones.add(bone);
      }
    }
    assert.ok(bones.size > 15);
  });
}

/** A column that bends at its middle, and that a morph target stretches along z. */
function column(skeleton, weightSum = 1) {
  const geometry = new THREE.BoxGeometry(1, 2, 1, 2, 6, 2);
  const heights = [...geometry.attributes.position.array].filter((_, at) => at % 3 === 1);
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint8BufferAttribute(
      heights.flatMap(() => [0, 1, 200, 0]),
      4,
    ),
  );
  const weights = heights.flatMap((y) => [(1 - y) / 2, (1 + y) / 2, 0, 0].map((weight) => weight * weightSum));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
  geometry.morphAttributes.position = [new THREE.BoxGeometry(1, 2, 3, 2, 6, 2).attributes.position];
  const mesh = new THREE.SkinnedMesh(geometry, MATERIAL);
  mesh.skeleton = skeleton;
  return mesh;
}

function rig(weightSum) {
  const [hip, chest] = [new THREE.Bone(), new THREE.Bone()];
  const skeleton = new THREE.Skeleton([hip, chest]);
  const mesh = column(skeleton, weightSum);
  return { hip, chest, skeleton, mesh, root: groupOf(mesh, hip.add(chest)) };
}

test('it follows two meshes on one skeleton, in either bind mode, under scaled, turned and mirrored parents', () => {
  const random = seeded(2);
  for (const bindMode of [THREE.AttachedBindMode, THREE.DetachedBindMode]) {
    for (const scale of [
      [0.01, 0.01, 0.01],
      [1, 2, 0.5],
      [-1, 1, 1],
    ]) {
      const [{ hip, chest, skeleton, mesh, root }, setup] = [rig(), setUp()];
      const cape = column(skeleton).translateX(2).rotateZ(1);
      root.add(groupOf(cape).translateY(1)).updateMatrixWorld();
      for (const skin of [mesh, cape]) Object.assign(skin, { bindMode }).bind(skeleton, skin.matrixWorld);
      setup.colliders.add(root);
      root.scale.set(...scale);
      for (const boneScale of [
        [1, 1, 1],
        [-1, 1.5, 1],
        [0, 0, 0],
      ]) {
        root.translateZ(1).rotateX(Math.PI / 2);
        hip.rotateY(0.4);
        chest
          .translateX(0.2)
          .rotateZ(0.5)
          .scale.set(...boneScale);
        cape.morphTargetInfluences[0] += 0.4;
        for (const skin of [mesh, cape]) compareRays(setup, root, skin, random, 30);
      }
    }
  }
});

test('it updates bones as the renderer does, in any order, and with groups or own updates among them', () => {
  class Raised extends THREE.Bone {
    updateMatrixWorld(force) {
      this.position.y = 3;
      super.updateMatrixWorld(force);
    }
  }
  const [random, kinds] = [seeded(5), [THREE.Bone, THREE.Bone, THREE.Bone, THREE.Bone, THREE.Group, Raised]];
  const oneOf = (list) => list[Math.floor(random.between(0, list.length))];
  for (let round = 0; round < 100; round++) {
    const [scene, { colliders }] = [new THREE.Scene(), setUp()];
    const nodes = [];
    for (let count = 0; count < 10; count++) {
      const node = new (oneOf(kinds))();
      (oneOf(nodes.slice(-3)) ?? scene).add(node);
      nodes.push(node);
    }
    const bones = round % 2 ? nodes : [...new Set(nodes.map(() => oneOf(nodes)))];
    scene.add(column(new THREE.Skeleton(bones)));
    colliders.add(scene);
    for (const node of nodes) node.rotateZ(0.3).position.set(...random.vector(-1, 1));
    const matrices = () => bones.map((bone) => bone.matrixWorld.toArray());
    colliders.sync();
    const afterSync = matrices();
    scene.updateMatrixWorld();
    assert.deepEqual(afterSync, matrices(), `round ${round}`);
  }
});

test('weights that do not sum to 1 are taken as they are', () => {
  const [{ chest, mesh, root }, setup] = [rig(0.7), setUp()];
  setup.colliders.add(root);
  chest.translateX(1).rotateZ(0.5);
  compareRays(setup, root, mesh, seeded(3), 100);
});

test("it follows the morphs of an InstancedMesh's instances, as their count changes", () => {
  const [row, { world, colliders }] = [rowOfCubes(3), setUp()];
  row.geometry.morphAttributes.position = [new THREE.BoxGeometry(0, 0, 4).attributes.position];
  row.geometry.morphTargetsRelative = true;
  colliders.add(row);
  const depths = () => {
    colliders.sync();
    return [0, 2, 4].map((x) => hitAt(world, x)?.point.z ?? 0);
  };
  near(depths(), [0.5, 0.5, 0.5]);
  for (const [instance, weight] of [
    [1, 0.5],
    [2, 1],
  ])
    row.setMorphAt(instance, { morphTargetInfluences: [weight] });
  row.count = 2;
  near(depths(), [0.5, 1.5, 0]);
  row.count = 3;
  near(depths(), [0.5, 1.5, 2.5]);
});

test('a pose is sent only when it has changed, or a load has taken it back', () => {
  const [{ hip, root }, { world, colliders }] = [rig(), setUp()];
  colliders.add(root);
  const [state, calls] = [world.save(), recordChanges(world)];
  colliders.sync();
  assert.deepEqual(calls, []);
  hip.position.z = 2;
  colliders.sync(root);
  near(hitAt(world, 0).point.z, 2.5);
  world.load(state);
  near(hitAt(world, 0).point.z, 0.5);
  colliders.sync();
  near(hitAt(world, 0).point.z, 2.5);
  assert.deepEqual(calls, [
    ['setSkinPose', 1],
    ['setSkinPose', 1],
  ]);
});

test('a missing or broken bone is refused with the name of its mesh, and changes nothing', () => {
  const [good, bad, { world, colliders }] = [rig(), rig(), setUp()];
  bad.mesh.name = 'cape';
  bad.root.position.x = 5;
  const [root, chest] = [groupOf(good.root, bad.root), bad.skeleton.bones.pop()];
  refused(
    () => colliders.add(root),
    'invalid-argument',
    /^Mesh "cape": skinIndex names bone 1, but the skeleton has only 1/,
  );
  assert.equal(world.size, 0);
  bad.skeleton.bones.push(chest);
  colliders.add(root);
  good.hip.position.z = bad.hip.position.z = 2;
  chest.position.x = Number.NaN;
  refused(() => colliders.sync(), 'invalid-argument', /^Mesh "cape": a bone must be finite/);
  near([hitAt(world, 0).point.z, hitAt(world, 5).point.z], [0.5, 0.5]);
  chest.position.x = 0;
  colliders.sync();
  near([hitAt(world, 0).point.z, hitAt(world, 5).point.z], [2.5, 2.5]);
});

const CAPSULE = { type: 'capsule', radius: 0.3, length: 1.2, offset: [0, 0.9, 0] };
const boundsOf = (world, id) => Object.values(world.bounds(id)).flatMap(xyz);

test('an attached collider takes the position and rotation of its object, and none of its scale', () => {
  for (const scale of [
    [0.01, 0.01, 0.01],
    [-2, 1, 3],
  ]) {
    const [bone, { world, colliders }] = [new THREE.Bone(), setUp()];
    const model = groupOf(groupOf(bone.rotateX(-Math.PI / 2)).rotateX(Math.PI / 2));
    model.scale.set(...scale);
    const id = colliders.attach(bone, { ...CAPSULE, data: 'body' });
    near(boundsOf(world, id), [-0.3, 0, -0.3, 0.3, 1.8, 0.3]);
    model.translateX(5).rotateZ(-Math.PI / 2);
    colliders.sync();
    near(boundsOf(world, id), [5, -0.3, -0.3, 6.8, 0.3, 0.3]);
    assert.deepEqual(
      [colliders.resolve(id), colliders.ids(model), world.data(id), world.get(id).static],
      [{ object: bone }, [id], 'body', false],
    );
  }
});

test('a character walks and rides by its capsule, and is shot in its skin', () => {
  const [{ root }, { world, colliders }] = [rig(), setUp()];
  const lift = meshAt(0, new THREE.BoxGeometry(20, 2, 20)).translateY(-1);
  colliders.add(lift);
  const [skin] = colliders.add(root, () => ({ owner: 1 }));
  const body = colliders.attach(root, { ...CAPSULE, owner: 1, layers: 2 });
  for (let frame = 0; frame <= 20; frame++) {
    lift.position.x = frame / 10;
    colliders.sync();
    root.position.copy(world.move(body, [0.05, -0.1, 0]).position);
    root.rotateY(0.1);
  }
  colliders.sync();
  near(root.position, [3.05, 0.01, 0], 1e-4);
  assert.equal(world.raycast([3.05, 0.5, 9], [0, 0, -1], { mask: 1 }).id, skin);
});

test('attachments follow visibility, loads and removal, and a bad one is refused', () => {
  const [hand, { world, colliders }] = [new THREE.Bone(), setUp({ followVisibility: true })];
  const [arm, other] = [groupOf(hand), new THREE.Group()];
  const ids = [hand, hand, other].map((object) => colliders.attach(object, CAPSULE));
  refused(
    () => colliders.attach(hand, { ...CAPSULE, position: [0, 0, 0] }),
    'invalid-argument',
    /^position comes from the object/,
  );
  refused(() => colliders.attach(hand, { type: 'capsule' }), 'invalid-argument', /^radius/);
  refused(() => colliders.attach({}, CAPSULE), 'invalid-argument', /^object/);
  const state = world.save();
  arm.visible = false;
  arm.position.x = other.position.x = 3;
  colliders.sync(arm);
  assert.deepEqual(
    ids.map((id) => [world.get(id).enabled, world.getPosition(id).x]),
    [
      [false, 3],
      [false, 3],
      [true, 0],
    ],
  );
  colliders.remove(arm);
  world.remove(ids[2]);
  colliders.sync();
  assert.equal(world.size, 0);
  world.load(state);
  arm.visible = true;
  colliders.sync();
  assert.deepEqual(
    ids.map((id) => [world.get(id).enabled, world.getPosition(id).x]),
    ids.map(() => [true, 3]),
  );
});

test("a collider numbers its vertices as its geometry does, so that set takes the geometry's positions", () => {
  for (const hasMorph of [false, true]) {
    // A sphere has vertices at its poles that no triangle uses.
    const [geometry, context] = [new THREE.SphereGeometry(1, 12, 8), setUp()];
    const { position } = geometry.attributes;
    if (hasMorph) geometry.morphAttributes.position = [position.clone()];
    const mesh = meshAt(0, geometry);
    const [id] = context.colliders.add(mesh);
    geometry.scale(1, 2, 0.5);
    context.world.set(id, { vertices: position.array });
    compareRays(context, mesh, mesh, seeded(5), 50);
  }
});

test('sync leaves a skin alone once it has been given another shape', () => {
  const [close, far, { world, colliders }] = [rig(), rig(), setUp()];
  far.root.position.x = 5;
  const [id] = colliders.add(far.root, () => ({ type: 'skin' }));
  colliders.add(close.root);
  world.set(id, { type: 'sphere', radius: 1 });
  close.hip.position.z = far.hip.position.z = 2;
  colliders.sync();
  near(hitAt(world, 0).point.z, 2.5);
  assert.equal(world.get(id).type, 'sphere');
  refused(() => world.setSkinPose(id, new Float32Array(16)), 'invalid-argument', /such as \{ bones \}/);
});
