// One swarm, placed in each of the ways that the package offers.
//
// This module is loaded once for each build of the package. Its URL's query names the build's folder as `package`, and
// a copy of three.js as `three`. The builds then share no code, so neither affects how V8 optimises the other.

import { newVector } from './contender.mjs';

/**
 * @import { Object3D } from 'three'
 * @import { ColliderDesc } from '../dist/index.js'
 * @typedef {import('./scenes.mjs').Scene} Stage
 *
 * @typedef {object} Placement
 * @property {() => void} [prepare] The game's own work, which is not timed: writing this frame's matrices.
 * @property {() => number} turn Returns the number of pairs, or the instance that a ray hit.
 * @property {() => void} [free]
 */

const { package: folder, three } = Object.fromEntries(new URL(import.meta.url).searchParams);
/** @type {typeof import('three')} */
const { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, Quaternion, Scene, Vector3 } = await import(three);
/** @type {typeof import('../dist/index.js')} */
const { init, World } = await import(`${folder}/index.js`);
/** @type {typeof import('../dist/three.js')} */
const { SceneColliders } = await import(`${folder}/three.js`);
await init();

/** Where every collider is a box, the sizes are scaled so that there are about as many pairs as in the bare swarm. */
const AABB_SCALE = 0.98;
const BOX_SCALE = 0.88;

const MOVING_BOX = /** @type {const} */ ({ type: 'box', static: false });
const [position, rotation, scale, matrix] = [new Vector3(), new Quaternion(), new Vector3(), new Matrix4()];

/**
 * Returns a function that steps the world, and counts the pairs from its events.
 * @param {InstanceType<typeof World>} world
 */
function stepperOf(world) {
  let pairs = 0;
  return () => {
    const { began, ended } = world.step();
    pairs += (began.length - ended.length) / 2;
    return pairs;
  };
}

/**
 * @param {Stage} stage
 * @param {(index: number) => ColliderDesc} describe
 */
function worldOf({ count, positions }, describe) {
  const world = new World();
  const add = (/** @type {number} */ i) =>
    world.add({ position: positions.subarray(3 * i, 3 * i + 3), ...describe(i) });
  const ids = Uint32Array.from({ length: count }, (_, i) => add(i));
  return { world, ids, step: stepperOf(world), free: () => world.dispose() };
}

/**
 * @param {Stage} stage
 * @param {(index: number) => ColliderDesc} describe
 * @returns {Placement}
 */
function byTransforms(stage, describe) {
  const { world, ids, step, free } = worldOf(stage, describe);
  const turn = () => {
    world.setTransforms(ids, stage.positions, stage.rotations);
    return step();
  };
  return { turn, free };
}

/** @param {Stage} stage */
export const bare = (stage) => byTransforms(stage, (i) => stage.shapes[i]);

/** @param {Stage} stage */
export const withOffsets = (stage) => byTransforms(stage, (i) => ({ offset: [0.1, 0.2, 0.05], ...stage.shapes[i] }));

/** @param {Stage} stage */
export const withOffsetRotations = (stage) =>
  byTransforms(stage, (i) => ({ offsetRotation: [0.2, 0.4, 0.4, 0.8], ...stage.shapes[i] }));

/** @param {Stage} stage */
export const asAabbs = (stage) =>
  byTransforms(stage, (i) => {
    const max = [...stage.sizes.subarray(3 * i, 3 * i + 3)].map((size) => (AABB_SCALE * size) / 2);
    return { type: 'aabb', min: max.map((half) => -half), max };
  });

/**
 * @param {Stage} stage
 * @returns {Placement}
 */
export function byMatrices(stage) {
  const { world, ids, step, free } = worldOf(stage, (i) => stage.shapes[i]);
  const matrices = new Float32Array(16 * stage.count);
  const prepare = () => {
    for (let i = 0; i < stage.count; i++) {
      readBoxPose(stage, i);
      matrix.compose(position, rotation, scale.setScalar(1)).toArray(matrices, 16 * i);
    }
  };
  const turn = () => {
    world.setMatrices(ids, matrices);
    return step();
  };
  return { prepare, turn, free };
}

/**
 * Sets `position`, `rotation` and `scale` to those that make a unit cube into one of the swarm's boxes.
 * @param {Stage} stage
 * @param {number} i
 */
function readBoxPose({ positions, rotations, sizes }, i) {
  position.fromArray(positions, 3 * i);
  rotation.fromArray(rotations, 4 * i);
  scale.fromArray(sizes, 3 * i).multiplyScalar(BOX_SCALE);
}

/**
 * The swarm as one `InstancedMesh` of boxes, and the function that writes this frame's matrices into it.
 * @param {Stage} stage
 */
export function instancedBoxes(stage) {
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, stage.count);
  const prepare = () => {
    for (let i = 0; i < stage.count; i++) {
      readBoxPose(stage, i);
      mesh.setMatrixAt(i, matrix.compose(position, rotation, scale));
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
  prepare();
  return { root: new Scene().add(mesh), mesh, prepare };
}

/**
 * The swarm as a plain mesh for each box, and the function that gives them this frame's poses.
 * @param {Stage} stage
 * @param {number} [groupSize] How many meshes share a `Group`. Without it, they are all children of the scene.
 */
export function plainBoxes(stage, groupSize) {
  const { geometry, material } = new Mesh(new BoxGeometry());
  const meshes = Array.from({ length: stage.count }, () => new Mesh(geometry, material));
  const root = new Scene();
  meshes.forEach((mesh, i) => {
    if (groupSize && i % groupSize === 0) root.add(new Group());
    (groupSize ? root.children[root.children.length - 1] : root).add(mesh);
  });
  const prepare = () => {
    meshes.forEach((mesh, i) => {
      readBoxPose(stage, i);
      mesh.position.copy(position);
      mesh.quaternion.copy(rotation);
      mesh.scale.copy(scale);
    });
  };
  prepare();
  return { root, meshes, prepare };
}

/**
 * @param {Object3D} root
 * @param {Partial<ColliderDesc>} [description]
 */
function collidersOf(root, description = MOVING_BOX) {
  const world = new World();
  const colliders = new SceneColliders(world);
  colliders.add(root, () => description);
  return { world, colliders, free: () => world.dispose() };
}

/**
 * @param {{ root: Object3D, prepare: () => void }} scene
 * @returns {Placement}
 */
function bySync({ root, prepare }) {
  const { world, colliders, free } = collidersOf(root);
  const step = stepperOf(world);
  const turn = () => {
    colliders.sync();
    return step();
  };
  return { prepare, turn, free };
}

/** @param {Stage} stage */
export const asInstances = (stage) => bySync(instancedBoxes(stage));

/** @param {Stage} stage */
export function asInstancesUnderParent(stage) {
  const scene = instancedBoxes(stage);
  scene.root.position.set(5, -3, 2);
  scene.root.rotation.set(0.3, 0.5, 0.1);
  scene.root.scale.setScalar(1.5);
  return bySync(scene);
}

/** @param {Stage} stage */
export const asPlainMeshes = (stage) => bySync(plainBoxes(stage));

/**
 * A `sync` and one ray. A turn returns the instance that was hit, or −1.
 * @param {Stage} stage
 * @param {import('three').Ray} ray
 * @param {Partial<ColliderDesc>} description
 * @returns {Placement}
 */
export function hovering(stage, ray, description) {
  const { root, prepare } = instancedBoxes(stage);
  const { world, colliders, free } = collidersOf(root, description);
  const out = { id: 0, distance: 0, point: newVector(), normal: newVector() };
  const turn = () => {
    colliders.sync();
    const hit = world.raycast(ray.origin, ray.direction, undefined, out);
    return (hit && colliders.resolve(hit.id)?.instanceId) ?? -1;
  };
  return { prepare, turn, free };
}

/**
 * A `sync` alone.
 * @param {Object3D} root
 * @param {boolean} passesRoot Whether `sync` is given the root.
 * @returns {Placement}
 */
export function syncing(root, passesRoot) {
  const { colliders, free } = collidersOf(root);
  const turn = () => {
    colliders.sync(passesRoot ? root : undefined);
    return 0;
  };
  return { turn, free };
}
