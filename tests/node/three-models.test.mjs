// Picks in other people's levels and models, with their own materials, against three.js's Raycaster.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { AnimationMixer } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { loadGltf } from '../../bench/gltf.mjs';
import { pathOf } from '../../bench/levels.mjs';
import { MODELS, needing } from '../support/models.mjs';
import { plainGltf } from '../support/plain-gltf.mjs';
import { camerasOn, comparePicks, setUp } from '../support/three-scenes.mjs';

/** The whole model from two sides, and a slice of it that both the near and the far plane cut. */
const VIEWS = [
  { depths: [-1.5, 1.5], from: [0.45, 0.5, 0.74] },
  { depths: [-1.5, 1.5], from: [-0.3, -0.6, -0.74] },
  { depths: [-0.25, 0.3], from: [0.45, 0.5, 0.74] },
];

async function load(path) {
  if (path.endsWith('.obj')) return new OBJLoader().parse(readFileSync(path, 'utf8'));
  const { scene, animations } = await loadGltf(path, await plainGltf(path));
  if (animations.length > 0) new AnimationMixer(scene).clipAction(animations[0]).play().getMixer().setTime(0.4);
  return scene;
}

for (const [name, side] of MODELS) {
  test(`picks in ${name} are the Raycaster's`, needing(name), async (t) => {
    const root = await load(pathOf(name));
    const setup = setUp();
    setup.colliders.add(root);
    const cameras = VIEWS.flatMap(({ depths, from }) => camerasOn(root, depths, from));
    const hits = cameras.map((camera) => comparePicks(setup, root, camera, { side }));
    t.diagnostic(`pixels that hit: ${hits}`);
    assert.ok(Math.min(hits[0], hits[1], hits[4], hits[5]) >= 5, 'too few pixels hit from the front');
  });
}
