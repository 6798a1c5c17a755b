// The built worker, with the decoders that are bundled into it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dracoGltf } from '../support/draco.mjs';
import { gltfFile, TRIANGLE } from '../support/models.mjs';
import { setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

test('a Draco model opens with no request outside the site, and a damaged model names its fault', async () => {
  const editor = await open('#/editor');
  await editor.drop([dracoGltf(Float32Array.of(...TRIANGLE, 1, 0, 0, 1, 1, 0, 0, 1, 0)).file('packed.gltf')]);
  assert.match(await editor.notice(), /^Added "packed.gltf": 2 triangles/);
  await editor.drop([gltfFile({ nodes: [{ mesh: 7 }] })]);
  assert.match(
    await editor.notice(),
    /it is damaged: nodes\[0\]\.mesh must be the index of one of its meshes, but is 7/,
  );
});
