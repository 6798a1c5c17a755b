// Small three.js scenes, and three.js's own Raycaster as the judge of what a pick should find.

import assert from 'node:assert/strict';
import { World } from 'sweepcast';
import { cameraOf, SceneColliders } from 'sweepcast/three';
import * as THREE from 'three';
import { near } from './checks.mjs';

export const MATERIAL = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
export const VIEWPORT = { width: 400, height: 300 };

export function setUp(options) {
  const world = new World();
  return { world, colliders: new SceneColliders(world, options) };
}

export function meshAt(x, geometry = new THREE.BoxGeometry(), material = MATERIAL) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.x = x;
  return mesh;
}

export const groupOf = (...children) => new THREE.Group().add(...children);

export const shifted = (x, y = 0, z = 0) => new THREE.Matrix4().makeTranslation(x, y, z);

/** Unit cubes at x = 0, 2, 4 and so on. */
export function rowOfCubes(count) {
  const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), MATERIAL, count);
  for (let instance = 0; instance < count; instance++) row.setMatrixAt(instance, shifted(2 * instance));
  return row;
}

/** What a ray down −z finds, at a point that is off every diagonal of a cube at x. */
export const hitAt = (world, x, y = 0.2) => world.raycast([x + 0.1, y, 50], [0, 0, -1]);

/** From here on, lists the calls that change the world. A typed array of ids is copied, since `sync` reuses it. */
export function recordChanges(world) {
  const calls = [];
  for (const name of [
    'add',
    'remove',
    'set',
    'setMatrix',
    'setMatrices',
    'setSkinPose',
    'setTransform',
    'setTransforms',
  ]) {
    const call = world[name].bind(world);
    world[name] = (first, ...rest) => {
      calls.push([name, ArrayBuffer.isView(first) ? [...first] : first]);
      return call(first, ...rest);
    };
  }
  return calls;
}

/** A perspective and an orthographic view of all of an object. `depths` are in radii from its centre. */
export function camerasOn(root, [nearest, farthest] = [-1.5, 1.5], from = [0.45, 0.5, 0.74]) {
  root.updateMatrixWorld(true);
  const { center, radius } = new THREE.Box3().setFromObject(root).getBoundingSphere(new THREE.Sphere());
  const aspect = VIEWPORT.width / VIEWPORT.height;
  const [near, far] = [nearest, farthest].map((depth) => (2 + depth) * radius);
  const half = 0.8 * radius;
  return [
    new THREE.PerspectiveCamera(45, aspect, near, far),
    new THREE.OrthographicCamera(-half * aspect, half * aspect, half, -half, near, far),
  ].map((camera) => {
    camera.position
      .fromArray(from)
      .setLength(2 * radius)
      .add(center);
    camera.lookAt(center);
    return camera;
  });
}

/** The Raycaster's hits on meshes between the near and far planes, nearest first. Its own limits are spheres. */
function raycasterHits(root, camera, x, y) {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * x) / VIEWPORT.width - 1, 1 - (2 * y) / VIEWPORT.height), camera);
  raycaster.layers.mask = camera.layers.mask;
  return raycaster.intersectObject(root).filter(({ point, object }) => {
    const depth = -point.clone().applyMatrix4(camera.matrixWorldInverse).z;
    return object.isMesh && depth >= camera.near && depth <= camera.far;
  });
}

/** Each geometry of a batch numbers its triangles from 0. */
function triangleOf({ object, faceIndex, batchId }) {
  if (batchId === undefined) return faceIndex;
  return faceIndex - object.getGeometryRangeAt(object.getGeometryIdAt(batchId)).start / 3;
}

/**
 * Over a grid of pixels, the object, instance, triangle and point must be the Raycaster's. Returns how many pixels hit.
 * `judge` is the camera that the Raycaster is given, and `check` gets each hit with the Raycaster's.
 */
export function comparePicks({ world, colliders }, root, camera, { judge = camera, side = 24, check } = {}) {
  const view = { ...cameraOf(camera), viewport: VIEWPORT };
  root.updateMatrixWorld(true);
  judge.updateWorldMatrix(true, false);
  const tolerance = 1e-5 * judge.far;
  let hits = 0;
  for (let cell = 0; cell < side * side; cell++) {
    const x = (((cell % side) + 0.37) / side) * VIEWPORT.width;
    const y = ((Math.floor(cell / side) + 0.61) / side) * VIEWPORT.height;
    const expected = raycasterHits(root, judge, x, y);
    const hit = world.pick(x, y, view);
    assert.equal(hit !== null, expected.length > 0, `whether pixel ${x}, ${y} hits`);
    if (!hit) continue;
    near(hit.point, expected[0].point, tolerance);
    const { object, instanceId } = colliders.resolve(hit.id);
    // Where surfaces coincide, any of them is right.
    const tied = expected.filter(({ distance }) => distance <= expected[0].distance + tolerance);
    const isSame = (other) =>
      other.object === object &&
      (other.instanceId ?? other.batchId) === instanceId &&
      triangleOf(other) === hit.triangle;
    assert.ok(tied.some(isSame), `pixel ${x}, ${y} found triangle ${hit.triangle} of ${object.name || object.id}`);
    check?.(hit, tied.find(isSame));
    hits++;
  }
  return hits;
}

/** From both kinds of camera. Without a `setup`, it adds the root to a new world. */
export function assertPicksAsRaycaster(root, setup) {
  const used = setup ?? setUp();
  if (!setup) used.colliders.add(root);
  for (const camera of camerasOn(root)) assert.ok(comparePicks(used, root, camera) >= 10, 'too few pixels hit');
}

/** A scene that has been added to a world, and the name of what a pick near the middle of the screen finds. */
export function viewOf(objects, { describe, ...options } = {}) {
  const [scene, camera] = [new THREE.Scene().add(...objects), new THREE.PerspectiveCamera(50, 4 / 3).translateZ(20)];
  const { world, colliders } = setUp(options);
  colliders.add(scene, describe);
  const pick = (through = camera) => {
    const hit = world.pick(201, 149, { ...cameraOf(through), viewport: VIEWPORT });
    return hit ? colliders.resolve(hit.id).object.name : 'nothing';
  };
  const syncAndPick = () => {
    colliders.sync();
    return pick();
  };
  return { scene, camera, world, colliders, pick, syncAndPick };
}

/** A unit cube on the z axis, with a material of its own that draws front faces. */
export function cube(name, z = 0, fields = {}) {
  return Object.assign(
    new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()).translateZ(z),
    { name },
    fields,
  );
}
