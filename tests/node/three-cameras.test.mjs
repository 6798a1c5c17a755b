// Picks through three.js's cameras, and scenes made with other builds of three.js.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { project } from 'sweepcast';
import { cameraOf } from 'sweepcast/three';
import * as THREE from 'three';
import { near, refused } from '../support/checks.mjs';
import {
  assertPicksAsRaycaster,
  camerasOn,
  comparePicks,
  groupOf,
  MATERIAL,
  meshAt,
  setUp,
  VIEWPORT,
} from '../support/three-scenes.mjs';

const knot = meshAt(0, new THREE.TorusKnotGeometry(1, 0.4, 24, 5));
const setup = setUp();
setup.colliders.add(knot);

/** Both planes cut the knot, so a wrong depth convention shows. */
const slicingCameras = () => camerasOn(knot, [-0.15, 0.15]);

function assertPicks(camera, judge) {
  assert.ok(comparePicks(setup, knot, camera, { judge }) >= 10, 'too few pixels hit');
}

/** As the renderers set a camera up. */
const CONVENTIONS = [
  ['negative-one-to-one', {}],
  ['zero-to-one', { coordinateSystem: THREE.WebGPUCoordinateSystem }],
  ['one-to-zero', { _reversedDepth: true }],
  ['one-to-zero', { coordinateSystem: THREE.WebGPUCoordinateSystem, _reversedDepth: true }],
];

for (const [depth, fields] of CONVENTIONS) {
  const skip =
    fields._reversedDepth && !('reversedDepth' in THREE.Camera.prototype) && 'this three.js has no such depth';
  test(`a camera with ${JSON.stringify(fields)} has the depth ${depth}, and so has its clone`, { skip }, () => {
    for (const judge of slicingCameras()) {
      const camera = Object.assign(judge.clone(), fields);
      camera.updateProjectionMatrix();
      for (const tried of [camera, camera.clone()]) {
        assert.equal(cameraOf(tried).depth, depth);
        assertPicks(tried, judge);
      }
    }
  });
}

test('a camera in a rig that has moved since the last render picks from where it is now', () => {
  for (const judge of slicingCameras()) {
    const camera = judge.clone();
    camera.position.set(0, 0, 2);
    camera.quaternion.identity();
    const head = groupOf(camera);
    const body = groupOf(head);
    body.updateMatrixWorld();
    head.quaternion.copy(judge.quaternion);
    body.position.copy(judge.position).sub(camera.position.clone().applyQuaternion(judge.quaternion));
    assertPicks(camera, judge);
  }
});

test('a camera in a scaled rig sees what the renderer draws', () => {
  const camera = new THREE.PerspectiveCamera();
  camera.position.set(1, 0, 4);
  const rig = groupOf(camera);
  rig.scale.set(2, 3, 2);
  const pixel = project([0.5, 0.5, 0], { ...cameraOf(camera), viewport: VIEWPORT });
  rig.updateMatrixWorld();
  const drawn = new THREE.Vector3(0.5, 0.5, 0).project(camera);
  near(pixel, [((1 + drawn.x) / 2) * VIEWPORT.width, ((1 - drawn.y) / 2) * VIEWPORT.height, (1 + drawn.z) / 2]);
});

test('zoom and a view offset are followed', () => {
  for (const camera of slicingCameras()) {
    camera.zoom = 1.3;
    camera.setViewOffset(800, 600, 200, 100, 400, 300);
    assertPicks(camera);
  }
});

test('a camera whose matrices the caller keeps is left as it is', () => {
  const [judge] = slicingCameras();
  judge.updateMatrixWorld();
  const camera = judge.clone();
  camera.matrixWorldAutoUpdate = false;
  camera.position.set(0, 0, 0);
  assertPicks(camera, judge);
});

test('what is not a camera is refused', () => {
  for (const bad of [undefined, knot, {}]) refused(() => cameraOf(bad), 'invalid-argument', /^camera must be/);
});

test('the entry imports nothing of three.js, and takes objects from a second copy of it', async () => {
  assert.doesNotMatch(readFileSync('dist/three.js', 'utf8'), /(from|import)\s*\(?["']three/);
  const stdin = { contents: "export { BoxGeometry, InstancedMesh, Matrix4 } from 'three'", resolveDir: '.' };
  const [{ text }] = buildSync({ stdin, bundle: true, format: 'esm', write: false }).outputFiles;
  const copy = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const row = new copy.InstancedMesh(new copy.BoxGeometry(), MATERIAL, 2);
  row.setMatrixAt(1, new copy.Matrix4().makeTranslation(2, 0, 0));
  assert.ok(!(row instanceof THREE.Object3D));
  assertPicksAsRaycaster(row);
});

test("three/webgpu's meshes are taken, and its wide lines are skipped", async () => {
  const webgpu = await import('three/webgpu');
  const { Line2 } = await import('three/addons/lines/webgpu/Line2.js');
  const mesh = new webgpu.Mesh(new webgpu.BoxGeometry(), new webgpu.MeshBasicNodeMaterial({ side: webgpu.DoubleSide }));
  assertPicksAsRaycaster(mesh);
  assert.deepEqual(setUp().colliders.add(new Line2()), []);
});
