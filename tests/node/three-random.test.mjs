// Random changes to a scene, with every sync checked against a model that uses three.js's own matrices.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { near, refused } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import { groupOf, MATERIAL, meshAt, recordChanges, rowOfCubes, setUp } from '../support/three-scenes.mjs';

const CAPACITY = 24;
const ACTIONS_PER_SEED = 400;
const CUBE = new THREE.BoxGeometry();
const UNIT_CUBE = new THREE.Box3().setFromBufferAttribute(CUBE.attributes.position);

function newBatch() {
  const batch = new THREE.BatchedMesh(CAPACITY, 100, 100, MATERIAL);
  const cube = batch.addGeometry(CUBE);
  for (let index = 0; index < CAPACITY / 2; index++) batch.addInstance(cube);
  return batch;
}

function isInBatch(batch, index) {
  try {
    return batch.getGeometryIdAt(index) >= 0;
  } catch {
    return false;
  }
}

/** The instances that a mesh has now. A plain mesh has one, whose id is undefined. */
function instanceIdsOf(mesh) {
  const all = Array.from({ length: CAPACITY }, (_, index) => index);
  if (mesh.isBatchedMesh) return all.filter((index) => isInBatch(mesh, index));
  return mesh.isInstancedMesh ? all.slice(0, mesh.count) : [undefined];
}

const ancestry = (object) => (object ? [object, ...ancestry(object.parent)] : []);

/** What an instance's collider should be. It writes to no object, so it cannot hide an update that `sync` left out. */
function expectedCollider(mesh, instanceId) {
  const matrix = new THREE.Matrix4();
  if (instanceId !== undefined) mesh.getMatrixAt(instanceId, matrix);
  for (const { position, quaternion, scale } of ancestry(mesh)) {
    matrix.premultiply(new THREE.Matrix4().compose(position, quaternion, scale));
  }
  const enabled =
    ancestry(mesh).every(({ visible }) => visible) && (!mesh.isBatchedMesh || mesh.getVisibleAt(instanceId));
  return { bounds: UNIT_CUBE.clone().applyMatrix4(matrix), enabled };
}

class Trial {
  /** For each added mesh, a map from instance id to the expected collider, or to null if the user has removed it. */
  model = new Map();
  saves = [];

  constructor(seed) {
    Object.assign(this, setUp({ followVisibility: true }));
    this.random = seeded(seed);
    this.meshes = [...[0, 1, 2, 3].map((x) => meshAt(x, CUBE)), rowOfCubes(CAPACITY), rowOfCubes(CAPACITY), newBatch()];
    this.objects = [groupOf(this.meshes[0]), groupOf(this.meshes[4]), groupOf(this.meshes[6]), ...this.meshes];
    /** These are never given children, so that `remove` takes only them. */
    this.leaves = [0, 4, 6].map((index) => this.meshes[index]);
    this.scene = groupOf(...this.objects.filter(({ parent }) => !parent));
    this.calls = recordChanges(this.world);
    this.add(this.scene);
  }

  meshesUnder(root) {
    return this.meshes.filter((mesh) => !root || ancestry(mesh).includes(root));
  }

  anyObject() {
    return this.random.pick([this.scene, ...this.objects]);
  }

  expect(mesh, previous) {
    const expected = (id) => (previous?.get(id) === null ? null : expectedCollider(mesh, id));
    this.model.set(mesh, new Map(instanceIdsOf(mesh).map((id) => [id, expected(id)])));
  }

  add(root) {
    this.colliders.add(root, this.random.chance(0.5) ? () => ({ type: 'box' }) : undefined);
    for (const mesh of this.meshesUnder(root)) this.expect(mesh);
  }

  sync(root) {
    this.colliders.sync(root);
    for (const mesh of this.meshesUnder(root)) if (this.model.has(mesh)) this.expect(mesh, this.model.get(mesh));
    this.calls.length = 0;
    this.colliders.sync(root);
    assert.deepEqual(this.calls, [], 'a second sync sends nothing');
  }

  check() {
    const expected = [...this.model.values()].flatMap((instances) => [...instances.values()]).filter(Boolean);
    assert.equal(this.world.size, expected.length);
    for (const id of this.world.ids()) {
      const { object, instanceId } = this.colliders.resolve(id);
      const { bounds, enabled } = this.model.get(object).get(instanceId);
      const { min, max } = this.world.bounds(id);
      near([...Object.values(min), ...Object.values(max)], [...bounds.min, ...bounds.max], 2e-3);
      assert.equal(this.world.get(id).enabled, enabled);
    }
  }
}

const copyOf = (model) => new Map([...model].map(([mesh, instances]) => [mesh, new Map(instances)]));

/** Poses come from a short list, so that objects often return to one that they had at an earlier sync or save. */
function setRandomPose({ position, rotation, scale }, { pick }) {
  position.set(pick([0, 0, 3]), 0, pick([0, 0, -2]));
  rotation.set(pick([0, 0, 0.7]), 0, pick([0, 0, 0, 2]));
  scale.set(pick([1, 1, 1, -1]), pick([1, 1, 1, 1.5]), 1);
}

const ACTIONS = {
  move: (trial) => setRandomPose(trial.anyObject(), trial.random),
  moveInstances({ random, meshes }) {
    const [mesh, share, pose] = [random.pick(meshes.slice(4)), random.pick([0.1, 0.8, 1]), new THREE.Object3D()];
    for (const id of instanceIdsOf(mesh).filter(() => random.chance(share))) {
      setRandomPose(pose, random);
      pose.updateMatrix();
      mesh.setMatrixAt(id, pose.matrix);
    }
  },
  changeCount({ random, meshes }) {
    random.pick(meshes.slice(4, 6)).count = random.pick([0, 1, 9, 10, CAPACITY]);
  },
  changeBatch({ random, meshes }) {
    const [batch, id] = [meshes[6], Math.floor(random.between(0, CAPACITY))];
    if (!isInBatch(batch, id)) batch.addInstance(0);
    else if (random.chance(0.5)) batch.deleteInstance(id);
    else batch.setVisibleAt(id, !batch.getVisibleAt(id));
  },
  changeVisibility(trial) {
    trial.anyObject().visible = trial.random.chance(0.7);
  },
  changeGeometry({ random, meshes }) {
    random.pick(meshes.slice(0, 6)).geometry = CUBE.clone();
  },
  reparent(trial) {
    const [child, parent] = [trial.random.pick(trial.objects), trial.anyObject()];
    if (ancestry(parent).includes(child)) child.removeFromParent();
    else if (!trial.leaves.includes(parent)) parent.add(child);
  },
  add: (trial) => trial.add(trial.anyObject()),
  remove(trial) {
    const mesh = trial.random.pick(trial.leaves);
    trial.colliders.remove(mesh);
    trial.model.delete(mesh);
  },
  removeFromWorld({ random, world, colliders, model }) {
    if (world.size === 0) return;
    const id = random.pick(world.ids());
    const { object, instanceId } = colliders.resolve(id);
    world.remove(id);
    model.get(object).set(instanceId, null);
  },
  save({ random, saves, world, model }) {
    saves[Math.min(saves.length, random.pick([0, 1, 2]))] = { state: world.save(), model: copyOf(model) };
  },
  load(trial) {
    if (trial.saves.length === 0) return;
    const { state, model } = trial.random.pick(trial.saves);
    trial.world.load(state);
    trial.model = copyOf(model);
  },
  sync: (trial) => trial.sync(),
  syncUnder: (trial) => trial.sync(trial.anyObject()),
  refusedSync({ random, world, colliders }) {
    if (world.size === 0) return;
    const { object, instanceId } = colliders.resolve(random.pick(world.ids()));
    if (!instanceIdsOf(object).includes(instanceId)) return;
    const { y } = object.position;
    object.position.y = Number.NaN;
    refused(() => colliders.sync(), 'invalid-argument', /^Mesh with id \d+(, instance \d+)?: matrix/);
    object.position.y = y;
  },
};

for (let seed = 1; seed <= 12; seed++) {
  test(`sync follows a scene through random changes, saves, loads and refusals, with seed ${seed}`, () => {
    const trial = new Trial(seed);
    const names = [...Object.keys(ACTIONS), 'move', 'moveInstances', 'sync', 'sync'];
    for (let step = 0; step < ACTIONS_PER_SEED; step++) {
      const name = trial.random.pick(names);
      try {
        ACTIONS[name](trial);
        trial.check();
      } catch (cause) {
        throw new Error(`Action ${step}, ${name}, failed`, { cause });
      }
    }
  });
}
