// Picks in other people's levels and glTF samples, against three.js's Raycaster.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { loadGltf } from '../../bench/gltf.mjs';
import { LEVELS, pathOf } from '../../bench/levels.mjs';
import { needing } from '../support/models.mjs';
import { camerasOn, comparePicks, MATERIAL, setUp } from '../support/three-scenes.mjs';

const SAMPLES = [
  'BoxInterleaved.glb',
  'MeshPrimitiveModes.gltf',
  'Node_NegativeScale_01.gltf',
  'OrientationTest.glb',
  'SimpleSparseAccessor.gltf',
  'TriangleWithoutIndices.gltf',
].map((name) => `gltf/${name}`);

/** The whole model from two sides, and a slice of it that both the near and the far plane cut. */
const VIEWS = [
  { depths: [-1.5, 1.5], from: [0.45, 0.5, 0.74] },
  { depths: [-1.5, 1.5], from: [-0.3, -0.6, -0.74] },
  { depths: [-0.25, 0.3], from: [0.45, 0.5, 0.74] },
];

const load = async (path) =>
  path.endsWith('.obj') ? new OBJLoader().parse(readFileSync(path, 'utf8')) : (await loadGltf(path)).scene;

for (const name of [...LEVELS, ...SAMPLES]) {
  test(`picks in ${name} are the Raycaster's`, needing(name), async (t) => {
    const root = await load(pathOf(name));
    root.traverse((object) => {
      if (object.isMesh) object.material = Array.isArray(object.material) ? object.material.fill(MATERIAL) : MATERIAL;
    });
    const setup = setUp();
    setup.colliders.add(root);
    const cameras = VIEWS.flatMap(({ depths, from }) => camerasOn(root, depths, from));
    const hits = cameras.map((camera) => comparePicks(setup, root, camera, { side: 32 }));
    t.diagnostic(`pixels that hit: ${hits}`);
    assert.ok(Math.min(...hits) >= 5, 'too few pixels hit');
  });
}
