// The built worker that reads models, and the Draco decoder that it fetches.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createServer } from 'vite';
import { launchChrome, openPage } from '../support/browser.mjs';
import { dracoGltf } from '../support/draco.mjs';
import { gltfFile, TRIANGLE } from '../support/models.mjs';
import { DESKTOP, Playground, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const PACKED = dracoGltf(Float32Array.of(...TRIANGLE, 1, 0, 0, 1, 1, 0, 0, 1, 0)).file('packed.gltf');
const DECODER = /draco_decoder.*\.wasm$/;

async function dropped(editor, file) {
  await editor.drop([file]);
  return editor.notice();
}

test('the Draco decoder comes from the site, and only for a Draco model', async () => {
  const editor = await open('#/editor');
  const requests = [];
  editor.page.context().on('request', (request) => DECODER.test(request.url()) && requests.push(request.url()));
  assert.match(await dropped(editor, gltfFile()), /^Added/);
  assert.deepEqual(requests, []);
  assert.match(await dropped(editor, PACKED), /^Added "packed.gltf": 2 triangles/);
  assert.equal(requests.length, 1);
  assert.ok(requests[0].startsWith(editor.page.url().split('#')[0]), requests[0]);
});

test('a decoder that does not load is not blamed on the model, which opens at the next try', async () => {
  const editor = await open('#/editor');
  await editor.page.context().route(DECODER, (route) => route.fulfill({ body: 'Not the decoder' }), { times: 1 });
  assert.match(await dropped(editor, PACKED), /the Draco decoder did not load/);
  assert.match(await dropped(editor, PACKED), /^Added/);
});

test('the development server serves the decoder too', async (context) => {
  const server = await createServer({ root: 'www', logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  const browser = await launchChrome();
  context.after(() => Promise.all([browser.close(), server.close()]));
  const { page, errors } = await openPage(browser, { ...DESKTOP, reducedMotion: 'reduce' });
  await page.goto((await server.listen()).resolvedUrls.local[0], { timeout: 120_000 });
  const editor = new Playground(page);
  await editor.ready();
  assert.match(await dropped(editor, PACKED), /^Added "packed.gltf": 2 triangles/);
  assert.deepEqual(errors, []);
});

test('a damaged model names its fault', async () => {
  assert.match(
    await dropped(await open('#/editor'), gltfFile({ nodes: [{ mesh: 7 }] })),
    /it is damaged: nodes\[0\]\.mesh must be the index of one of its meshes, but is 7/,
  );
});
