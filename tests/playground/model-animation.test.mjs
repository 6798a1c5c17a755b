// Baking a glTF's animation into a skin, which the package hits where three.js would draw the file.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnimationMixer, MeshBasicMaterial, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { pathOf } from '../../bench/levels.mjs';
import { near } from '../support/checks.mjs';
import { dataFile, GltfBuilder, gltfFile, needing, TRIANGLE, wavingGltf } from '../support/models.mjs';
import { plainGltf } from '../support/plain-gltf.mjs';
import { importPlayground } from '../support/playground-source.mjs';

const { readModel, poseAt, posedVertices, problemOfSkin, skinShapeOf, SkinView, World } = await importPlayground(
  '/src/model-file/read.ts',
  '/src/colliders/skin-data.ts',
  '/src/colliders/skin-view.ts',
);

// three.js reports the progress of a data URI with this, and Node has none.
globalThis.ProgressEvent ??= class extends Event {};

const readAnimated = (file, ...companions) => readModel(file, companions, { animated: true });
const cornersAt = (skin, seconds) => {
  const vertices = posedVertices(skin, poseAt(skin, seconds));
  return [...skin.indices].flatMap((index) => [...vertices.subarray(3 * index, 3 * index + 3)]);
};

/** The corners of every triangle, as three.js alone plays the file. */
async function playedByThree(json, clipIndex, seconds) {
  const { scene, animations } = await new GLTFLoader().parseAsync(JSON.stringify(json), '');
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[clipIndex]).play();
  mixer.setTime(seconds);
  scene.updateMatrixWorld();
  const corners = [];
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    for (const vertex of index?.array ?? Array(attributes.position.count).keys()) {
      corners.push(...mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())));
    }
  });
  return corners;
}

async function checkAgainstThree(skin, json, clipIndex, tolerance) {
  assert.equal(skin.type, 'skin');
  for (const frame of [0, 7, skin.frames - 1]) {
    const seconds = (skin.seconds * frame) / skin.frames;
    near(cornersAt(skin, seconds), await playedByThree(json, clipIndex, seconds), tolerance);
  }
}

test('bones, moving nodes, still nodes and morph targets are baked as three.js plays them', async () => {
  const gltf = wavingGltf();
  const skin = await readAnimated(gltf.file());
  await checkAgainstThree(skin, gltf.toJSON(), 0, 1e-5);
  assert.deepEqual(skin.boneNames, ['Trunk', '<b>Arm.L</b>', 'Flag', 'Root']);
  assert.deepEqual([skin.seconds, skin.frames, skin.morphWeights.length], [1, 30, 30]);
});

for (const [path, clipIndex, tolerance, ...companions] of [
  ['animated/CesiumMan.glb', 0, 1e-5],
  ['animated/Fox.gltf', 0, 1e-3, 'animated/Fox.bin'],
]) {
  test(`${path} is baked as three.js plays it`, needing(path), async () => {
    const skin = await readAnimated(dataFile(path), ...companions.map(dataFile));
    await checkAgainstThree(skin, await plainGltf(pathOf(path)), clipIndex, tolerance);
  });
}

test('the package hits a skin where its view draws it', async () => {
  const skin = await readAnimated(wavingGltf().file());
  const [world, view, pose] = [new World(), new SkinView(skin, new MeshBasicMaterial()), poseAt(skin, 0.41)];
  world.setSkinPose(world.add({ ...skinShapeOf(skin), position: [1, 2, 3] }), pose);
  view.position.set(1, 2, 3);
  view.updateMatrixWorld();
  view.setPose(pose);
  for (let triangle = 0; triangle < skin.indices.length / 3; triangle++) {
    const corners = [0, 1, 2].map((at) => view.getVertexPosition(skin.indices[3 * triangle + at], new Vector3()));
    const centre = view.localToWorld(corners.reduce((sum, corner) => sum.add(corner)).divideScalar(3));
    const hit = world.raycast([centre.x, centre.y, 20], [0, 0, -1]);
    assert.equal(hit.triangle, triangle);
    near(hit.point, [...centre], 1e-4);
  }
});

/** A triangle that slides along x, by one clip for each [name, distance]. */
function sliding(clips, seconds = 1, copies = 1) {
  const gltf = new GltfBuilder();
  const mesh = gltf.mesh({ POSITION: gltf.accessor('VEC3', TRIANGLE) });
  const nodes = Array.from({ length: copies }, () => gltf.root({ mesh }));
  for (const [name, distance] of clips) {
    const channels = nodes.map((node) => [node, 'translation', [0, 0, 0, distance, 0, 0]]);
    gltf.clip(name, [0, seconds], channels);
  }
  return gltf.file();
}

test('a pose is blended between frames, and loops both ways', async () => {
  const skin = await readAnimated(sliding([['Slide', 3]]));
  for (const seconds of [0.25, 5.25, -0.75]) near(cornersAt(skin, seconds)[0], 0.75, 1e-5);
  near(cornersAt(skin, -1e-20)[0], 0);
});

test('the first clip plays, unless another has a word that is asked for', async () => {
  const chosen = async (...names) => {
    const file = sliding(names.map((name, index) => [name, 2 * (index + 1)]));
    near(cornersAt(await readAnimated(file), 0.5)[0], 1, 1e-5);
    const skin = await readModel(file, [], { animated: true, clipWords: ['walk', 'run'] });
    return names[Math.round(cornersAt(skin, 0.5)[0]) - 1];
  };
  assert.equal(await chosen('Idle', 'Run', 'Rig|Walking'), 'Rig|Walking');
  assert.equal(await chosen('Idle', 'fast_run'), 'fast_run');
  assert.equal(await chosen('Idle', 'Jump'), 'Idle');
});

test('a model is a mesh if it does not move, or if no animation is asked for', async () => {
  assert.equal((await readAnimated(gltfFile())).type, 'mesh');
  assert.equal((await readAnimated(sliding([['Rest', 0]]))).type, 'mesh');
  assert.equal((await readModel(wavingGltf().file(), [])).type, 'mesh');
});

test('a long clip is sampled less often', async () => {
  const skin = await readAnimated(sliding([['Slide', 1]], 3600, 100));
  assert.deepEqual([skin.seconds, skin.frames], [3600, 500]);
});

test('arrays that disagree are named', async () => {
  const skin = await readAnimated(wavingGltf().file());
  assert.equal(problemOfSkin(skin), undefined);
  const names = ['vertices', 'indices', 'joints', 'weights', 'morphs', 'poses', 'morphWeights'];
  const changes = [
    ...names.map((name) => [name, skin[name].subarray(1)]),
    ...names.map((name) => [name, skin[name].with(0, /indices|joints/.test(name) ? 999 : NaN)]),
    ['weights', skin.weights.with(0, -1)],
    ['frames', 0.5],
    ['seconds', 0],
  ];
  for (const [name, value] of changes) assert.match(problemOfSkin({ ...skin, [name]: value }), new RegExp(`^${name} `));
  assert.match(problemOfSkin({ ...skin, boneNames: [] }), /^poses must have 0 numbers/);
});

test('a model whose animation is too large or damaged is still, and says why', async () => {
  const large = await readAnimated(sliding([['Slide', 1]], 1, 1001));
  assert.deepEqual([large.type, large.whyStill], ['mesh', 'its animation moves 1,001 bones, and the limit is 1,000']);
  const gltf = wavingGltf();
  gltf.json.animations[0].samplers.pop();
  const damaged = await readAnimated(gltf.file());
  assert.deepEqual(
    [damaged.type, damaged.whyStill],
    ['mesh', 'it is damaged: channel 2 of its animation has no sampler'],
  );
});

test('nodes whose names clash each follow their own track', async () => {
  const gltf = new GltfBuilder();
  const mesh = gltf.mesh({ POSITION: gltf.accessor('VEC3', TRIANGLE) });
  const nodes = ['a', 'a', 'a_1'].map((name) => gltf.root({ name, mesh }));
  gltf.clip(
    'Slide',
    [0, 1],
    nodes.map((node) => [node, 'translation', [0, 0, 0, 2 * (node + 1), 0, 0]]),
  );
  const corners = cornersAt(await readAnimated(gltf.file()), 0.5);
  near([corners[0], corners[9], corners[18]], [1, 2, 3]);
});
