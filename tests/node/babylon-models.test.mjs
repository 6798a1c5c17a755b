// Picks in other people's levels and models, as Babylon.js loads them, against its own picking.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/OBJ/objFileLoader.js';
import { AppendSceneAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { pathOf } from '../../bench/levels.mjs';
import { comparePicks, setUp } from '../support/babylon.mjs';
import { MODELS, needing } from '../support/models.mjs';
import { plainGltf } from '../support/plain-gltf.mjs';

async function load(path, scene) {
  const isObj = path.endsWith('.obj');
  const text = isObj ? readFileSync(path, 'utf8') : JSON.stringify({ scene: 0, ...(await plainGltf(path)) });
  await AppendSceneAsync(`data:${text}`, scene, {
    pluginExtension: isObj ? '.obj' : '.gltf',
    pluginOptions: { obj: { skipMaterials: true } },
  });
  scene.animationGroups[0]?.goToFrame(25);
}

for (const [name, side] of MODELS) {
  for (const isRightHanded of [false, true]) {
    test(
      `picks in ${name} are scene.pick's, in a ${isRightHanded ? 'right' : 'left'}-handed scene`,
      needing(name),
      async (t) => {
        const setup = setUp(t, { isRightHanded });
        const { scene, camera, colliders } = setup;
        await load(pathOf(name), scene);
        // scene.pick misses a fan, takes lines for solid, and tells a predicate nothing of the way round that a strip goes.
        for (const mesh of scene.meshes) if (mesh.material?.fillMode > 0) mesh.isPickable = false;
        colliders.add(scene);
        const meshes = scene.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
        for (const mesh of meshes) mesh.refreshBoundingInfo({ applySkeleton: true, updatePositionsArray: true });
        const { min, max } = scene.getWorldExtends((mesh) => meshes.includes(mesh));
        const [centre, size] = [Vector3.Center(min, max), Vector3.Distance(min, max)];
        const hits = [new Vector3(0.45, 0.5, 0.74), new Vector3(-0.3, -0.6, -0.74)].flatMap((from) => {
          Object.assign(camera, { position: centre.add(from.scale(size)), minZ: size / 4, maxZ: 2 * size }).setTarget(
            centre,
          );
          return comparePicks(setup, { side, tolerance: 1e-4 * size });
        });
        assert.ok(hits.length >= 5, 'too few pixels hit');
      },
    );
  }
}
