// Picks in other people's levels and glTF samples, against three.js's Raycaster.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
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

async function load(path) {
  const bytes = readFileSync(path);
  if (path.endsWith('.obj')) return new OBJLoader().parse(bytes.toString());
  const loader = new GLTFLoader().register((parser) => fromDisk(parser, dirname(path)));
  return (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).scene;
}

/** Node can neither decode a picture nor fetch a file. */
function fromDisk(parser, folder) {
  const loadOwnChunk = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const { uri } = parser.json.buffers[index];
    if (uri === undefined) return loadOwnChunk(index);
    const bytes = uri.startsWith('data:') ? Buffer.from(uri.split(',')[1], 'base64') : readFileSync(join(folder, uri));
    return new Uint8Array(bytes).buffer;
  };
  return { name: 'from disk', loadTexture: async () => new Texture() };
}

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
