// Model files on the editor, and scenes that hold them.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { Triangle, Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { dracoGltf } from '../support/draco.mjs';
import {
  dataFile,
  glbBytes,
  gltfFile,
  LEVELS,
  needing,
  SQUARE_OBJ,
  TRIANGLE,
  terrainObj,
  textured,
  wavingGltf,
} from '../support/models.mjs';
import { DESKTOP, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const SQUARE = new File([SQUARE_OBJ], 'square.obj');
const needingBuffer = (uri) => gltfFile({ buffers: [{ uri, byteLength: TRIANGLE.byteLength }] });

async function openEmpty(options) {
  const editor = await open('', options);
  await editor.button('New').click();
  return editor;
}

async function dropped(editor, ...files) {
  await editor.drop(files);
  return editor.notice();
}

function savedTriangle({ vertices, indices }, number) {
  const unpacked = (text, Type) => new Type(new Uint8Array(Buffer.from(text, 'base64')).buffer);
  const points = unpacked(vertices.float32, Float32Array);
  const corners = [...unpacked(indices.uint16, Uint16Array).subarray(3 * number, 3 * number + 3)];
  return new Triangle(...corners.map((vertex) => new Vector3().fromArray(points, 3 * vertex)));
}

/** Clicks where the level is drawn, and checks that the hit lies on the triangle that it names. */
async function assertPicks(editor, name, geometry) {
  await editor.press('Escape');
  const drawn = (await editor.picture()).find('static', 4);
  assert.ok(drawn.length > 3000, `it covers ${drawn.length} pixels`);
  await editor.page.mouse.click(...drawn[drawn.length >> 1]);
  assert.equal(await editor.selected(), name);
  const point = new Vector3(...(await editor.numbers('Hit point')));
  const triangle = savedTriangle(geometry, Number(await editor.reading('Triangle')));
  near(triangle.closestPointToPoint(point, new Vector3()), point, 0.01);
}

async function assertKeepsAndPicks(file, triangles) {
  const editor = await openEmpty();
  assert.equal(await dropped(editor, file), `Added "${file.name}": ${triangles.toLocaleString('en')} triangles.`);
  const text = await editor.save();
  const { colliders, geometries } = JSON.parse(text);
  assert.deepEqual(colliders, [{ name: file.name, type: 'mesh', geometry: 0, static: true }]);
  await assertPicks(editor, file.name, geometries[0]);

  await editor.reload();
  assert.deepEqual(JSON.parse(await editor.save()).geometries, geometries);
  await editor.button('New').click();
  assert.match(await editor.open(text), /^Opened/);
  await assertPicks(editor, file.name, geometries[0]);
}

for (const [name, triangles] of LEVELS) {
  test(`${name} is dropped, picked, reloaded, saved and opened`, needing(name), () =>
    assertKeepsAndPicks(dataFile(name), triangles),
  );
}

test('a generated level is dropped, picked, reloaded, saved and opened', () =>
  assertKeepsAndPicks(new File([terrainObj(20)], 'TERRAIN.OBJ'), 800));

test('models are dropped on a panel or chosen, several at once, with names as text, and can be undone', async () => {
  const editor = await openEmpty();
  const name = '<img src=x onerror=alert(1)>.glb';
  await editor.drop([new File([glbBytes()], name), SQUARE, new File(['newmtl a'], 'square.mtl')], [60, 100]);
  assert.equal(
    await editor.notice(),
    `Added "${name}": 1 triangle. Added "square.obj": 2 triangles. Ignored "square.mtl": neither a scene (.json) nor a model (.glb, .gltf or .obj).`,
  );
  assert.equal(await editor.page.locator('main img').count(), 0);

  const choosing = editor.page.waitForEvent('filechooser');
  await editor.button('Model').click();
  const files = [needingBuffer('model.bin'), new File([TRIANGLE], 'model.bin')];
  const chosen = async (file) => ({
    name: file.name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(await file.arrayBuffer()),
  });
  await (await choosing).setFiles(await Promise.all(files.map(chosen)));
  assert.equal(await editor.notice(), 'Added "model.gltf": 1 triangle.');
  assert.deepEqual(await editor.names(), [name, 'square.obj', 'model.gltf']);
  await editor.press('ControlOrMeta+z', 'ControlOrMeta+z');
  assert.deepEqual(await editor.names(), [name]);
  await editor.press('ControlOrMeta+y');
  assert.equal(await editor.reading('Triangles'), '2');
});

test('a file that cannot be used gets its cause named, and changes nothing', async () => {
  const editor = await open();
  const refusals = [
    [new File([], 'empty.glb'), 'Cannot add "empty.glb": it is empty.'],
    [
      needingBuffer('level.bin'),
      'Cannot add "model.gltf": it needs "level.bin". Drop or choose the two files together.',
    ],
    [
      new File([TRIANGLE], 'level.fbx'),
      'Cannot open "level.fbx": it is neither a scene (.json) nor a model (.glb, .gltf or .obj).',
    ],
  ];
  for (const [file, message] of refusals) assert.equal(await dropped(editor, file), message);
  assert.equal(await editor.button('Undo').getAttribute('aria-disabled'), 'true');
});

test('a model fetches nothing', async (context) => {
  const requests = [];
  const server = createServer(({ url }, response) => response.end(`${requests.push(url)}`)).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await once(server, 'listening');
  const host = `//127.0.0.1:${server.address().port}`;
  const editor = await openEmpty();
  assert.match(await dropped(editor, gltfFile(textured(`http:${host}/a.png`))), /^Added/);
  for (const uri of [`http:${host}/a.bin`, `${host}/a.bin`]) {
    assert.ok((await dropped(editor, needingBuffer(uri))).includes(`it needs "${uri}", and nothing is fetched`));
  }
  assert.deepEqual(requests, []);
});

test('progress shows while a model is read, and Cancel or leaving the editor ends that with a notice', async () => {
  // The reader's script is held back, so that the reading lasts.
  const editor = await openEmpty({ ...DESKTOP, prepare: (page) => page.context().route('**/worker*.js', () => {}) });
  await editor.drop([SQUARE]);
  await editor.page.getByRole('progressbar', { name: 'Reading "square.obj"…' }).waitFor();
  await editor.button('Cancel').click();
  assert.equal(await editor.notice(), 'Cancelled "square.obj".');
  assert.deepEqual(await editor.names(), []);

  await editor.drop([SQUARE]);
  await editor.page.getByRole('progressbar').waitFor();
  await editor.page.getByRole('link', { name: 'Closest point' }).click();
  assert.equal(await editor.notice(), 'Cancelled "square.obj".');
});

test('a drop on another scene is turned down, and the page stays', async () => {
  const scene = await open('#/closest-point');
  assert.match(await dropped(scene, SQUARE), /Drop them on the editor/);
  assert.deepEqual(
    scene.page
      .context()
      .pages()
      .map((page) => new URL(page.url()).hash),
    ['#/closest-point'],
  );
});

test('an animated model keeps playing, is picked where it is drawn, and is stored with its animation', async () => {
  const editor = await openEmpty();
  assert.match(await dropped(editor, wavingGltf().file()), /^Added/);
  const text = await editor.save();
  await editor.reload();
  assert.deepEqual(JSON.parse(await editor.save()).geometries, JSON.parse(text).geometries);

  const before = new Set((await editor.picture()).find('idle').map(String));
  let reached = [];
  while (reached.length === 0) {
    await editor.press('Space', 'Space');
    const picture = await editor.picture();
    reached = picture.find('idle', 4).filter(([x, y]) => ![-6, 0, 6].some((step) => before.has(`${x + step},${y}`)));
  }
  await editor.page.mouse.click(...reached[0]);
  assert.equal(await editor.reading('Bone'), '<b>Arm.L</b>');
});

test('a Draco model opens, and one that is far from the origin is recentred with a word', async () => {
  const editor = await openEmpty();
  assert.match(await dropped(editor, dracoGltf(TRIANGLE).file()), /^Added .*: 1 triangle\.$/);
  const far = new File(['v 0 4500000 0\nv 0.1 4500000 0\nv 0 4500000.1 0\nf 1 2 3\n'], 'far.obj');
  assert.match(await dropped(editor, far), /^Added "far.obj": 1 triangle\. It was far from the origin/);
});
