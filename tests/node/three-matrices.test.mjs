// The adapter updates matrices as the renderer would, and writes nothing else.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project } from 'sweepcast';
import { cameraOf } from 'sweepcast/three';
import * as THREE from 'three';
import { Gyroscope } from 'three/addons/misc/Gyroscope.js';
import { near } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import { cube, groupOf, setUp, shifted, VIEWPORT, viewOf } from '../support/three-scenes.mjs';

/** As a tile set does, it keeps the renderer out of its children. */
class Frozen extends THREE.Group {
  updateMatrixWorld() {}
}

/** What `WebGLRenderer.render` does before it draws. */
function render(scene) {
  if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
}

function randomGraph(seed) {
  const { pick, chance, vector } = seeded(seed);
  const objects = [new THREE.Scene()];
  for (let count = 0; count < 14; count++) {
    const object = pick([
      () => cube(''),
      () => cube(''),
      () => new THREE.Group(),
      () => new (pick([Gyroscope, Frozen, THREE.Camera]))(),
    ])();
    pick(objects).add(object);
    objects.push(object);
  }
  for (const object of objects)
    Object.assign(object, { matrixAutoUpdate: chance(0.6), matrixWorldAutoUpdate: chance(0.8) });
  const edit = () => {
    for (const object of objects) {
      if (chance(0.5)) object.rotateY(1).position.fromArray(vector(-5, 5));
      if (chance(0.2)) object.matrix.copy(shifted(...vector(-5, 5)));
      if (chance(0.2)) object.matrixWorld.copy(shifted(...vector(-5, 5)));
      if (chance(0.1)) object.matrixWorldNeedsUpdate = true;
    }
  };
  return { objects, edit };
}

test('in random graphs, a collider is where the renderer draws its mesh, and the picture is unchanged', () => {
  for (let seed = 1; seed <= 200; seed++) {
    const [ours, theirs] = [randomGraph(seed), randomGraph(seed)];
    const { world, colliders } = setUp();
    for (let frame = 0; frame < 3; frame++) {
      for (const { edit } of [ours, theirs]) edit();
      if (frame === 0) colliders.add(ours.objects[0]);
      else colliders.sync();
      for (const { objects } of [ours, theirs]) render(objects[0]);
      for (const [at, { matrixWorld }] of theirs.objects.entries()) {
        assert.deepEqual(ours.objects[at].matrixWorld.elements, matrixWorld.elements, `seed ${seed}`);
      }
      for (const id of world.ids()) {
        near(world.getPosition(id), colliders.resolve(id).object.matrixWorld.elements.slice(12, 15), 1e-4);
      }
    }
  }
});

test('a mesh that is in no scene follows whichever of its matrices the game writes', () => {
  for (const key of ['matrix', 'matrixWorld']) {
    const [{ world, colliders }, mesh] = [setUp(), cube('', 0, { matrixAutoUpdate: false })];
    mesh[key].copy(shifted(5));
    const [id] = colliders.add(mesh);
    for (const x of [5, 0, 7]) {
      mesh[key].copy(shifted(x));
      colliders.sync();
      assert.deepEqual([world.getPosition(id).x, mesh.matrixWorld.elements[12]], [x, x]);
    }
  }
});

test('a camera whose world matrix the game writes is left as it is', () => {
  const camera = Object.assign(new THREE.PerspectiveCamera(50, 4 / 3), { matrixAutoUpdate: false });
  camera.matrixWorld.copy(shifted(0, 0, 10));
  assert.deepEqual([viewOf([cube('crate', 5)]).pick(camera), camera.matrixWorld.elements[14]], ['crate', 10]);
});

test("WebXR's cameras keep the dolly that the renderer has applied to them", () => {
  const eye = Object.assign(new THREE.PerspectiveCamera(50, 4 / 3), { viewport: new THREE.Vector4() });
  const headset = new THREE.ArrayCamera([eye]);
  headset.projectionMatrix.copy(eye.projectionMatrix);
  const dolly = groupOf().translateZ(10);
  dolly.updateMatrixWorld();
  for (const camera of [headset, eye]) {
    camera.position.z = 1;
    camera.updateMatrix();
    camera.matrixWorldInverse.copy(camera.matrixWorld.multiplyMatrices(dolly.matrixWorld, camera.matrix)).invert();
    assert.deepEqual([viewOf([cube('crate', 5)]).pick(camera), camera.matrixWorld.elements[14]], ['crate', 11]);
  }
});

test("a map's camera, whose projection holds its view too, picks the nearest from any side", () => {
  const { vector } = seeded(5);
  for (let round = 0; round < 40; round++) {
    const from = new THREE.Vector3(...vector(-1, 1)).setLength(30);
    const real = round % 2 ? new THREE.PerspectiveCamera(50, 4 / 3) : new THREE.OrthographicCamera(-4, 4, 3, -3);
    real.position.copy(from);
    real.lookAt(0, 0, 0);
    real.updateMatrixWorld();
    const camera = round % 4 < 2 ? new THREE.PerspectiveCamera() : new THREE.Camera();
    camera.projectionMatrix.multiplyMatrices(real.projectionMatrix, real.matrixWorldInverse);
    const nearer = cube('near');
    nearer.position.copy(from).multiplyScalar(0.2);
    assert.equal(viewOf([nearer, cube('far')]).pick(camera), 'near');
    const [ours, theirs] = [camera, real].map((one) => project([1, 1, 1], { ...cameraOf(one), viewport: VIEWPORT }));
    near(ours, theirs);
  }
});
