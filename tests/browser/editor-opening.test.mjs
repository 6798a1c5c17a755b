// Files that are dropped on the editor, what it says of them, and odd scenes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SQUARE_OBJ } from '../support/models.mjs';
import { DESKTOP, sceneFile, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const BALL = { name: 'Ball', type: 'sphere', radius: 1 };

test('a file dropped on the page opens, and a scene with no camera is brought into view', async () => {
  const editor = await open();
  const text = JSON.stringify({ ...JSON.parse(sceneFile([{ ...BALL, position: [500, 0, 0] }])), camera: undefined });
  const dataTransfer = await editor.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'far.json'));
    return transfer;
  }, text);
  await editor.page.dispatchEvent('#canvas', 'drop', { dataTransfer });
  assert.match(await editor.notice(), /^Opened "far.json"/);
  await editor.page.mouse.click(...(await editor.at(0, 0)));
  assert.equal(await editor.selected(), 'Ball');
});

test('names stay text in the list, the log, the inspector and messages', async () => {
  const editor = await open();
  const name = '<img src=x onerror=alert(1)>';
  assert.ok((await editor.open(sceneFile([{ ...BALL, name }, BALL]), name)).includes(name));
  await editor.page.getByRole('radio', { name }).click();
  assert.equal(await editor.field('Name').inputValue(), name);
  assert.deepEqual(await editor.names(), [name, 'Ball']);
  assert.deepEqual(await editor.events(), [`begin ${name} + Ball`]);
  assert.ok((await editor.open(sceneFile([{ name, type: 'sphere' }]))).includes(name));
  assert.equal(await editor.page.locator('main img').count(), 0);
});

test('a scene at the limits of its numbers can be looked at, picked, saved and opened again', async () => {
  const editor = await open();
  const [far, none] = [Array(3).fill(1e9), [0, 0, 0]];
  const colliders = [
    { type: 'box', size: far, position: far, scale: far, offset: far, spin: 3600 },
    { type: 'sphere', radius: 0, scale: none, rotation: [0, 1e-30, 0, 0] },
    { type: 'segment', start: none, end: none, position: far },
    { type: 'plane', normal: [1e-30, 0, 0], distance: -1e9, scale: [0, 0, 1] },
    { type: 'ray', origin: far, direction: [0, 1e9, 0], scale: [1, 0, 1] },
  ];
  assert.match(await editor.open(sceneFile(colliders)), /^Opened/);
  await editor.press('Space');
  for (const radio of await editor.page.getByRole('radio').all()) {
    await radio.click();
    await editor.press('f', 'o');
    await editor.page.mouse.click(...(await editor.at(3, 3)));
    assert.match(await editor.open(await editor.save()), /^Opened/);
  }
});

test('a scene with another camera is drawn rightly from its first frame', async () => {
  const editor = await open();
  await editor.open(sceneFile([{ ...BALL, position: [2, 2, -6] }], 'orthographic'));
  const picture = await editor.picture();
  const colours = [picture.colourAt(await editor.at(2, 2.8)), picture.colourAt(await editor.at(2, 0.8))];
  assert.deepEqual(colours, ['idle', undefined]);
});

test('of several dropped files, each is opened, added, refused or ignored, and the notice says which', async () => {
  const editor = await open();
  const files = {
    'a.json': sceneFile([]),
    'b.json': '',
    'c.obj': SQUARE_OBJ,
    'd.glb': '',
    'e.json': sceneFile([BALL]),
    'f.fbx': '',
  };
  await editor.drop(Object.entries(files).map(([name, text]) => new File([text], name)));
  assert.deepEqual((await editor.notice()).split(/(?<=\.) (?=[A-Z])/), [
    'Opened "a.json".',
    'Cannot open "b.json": it is empty.',
    'Opened "e.json".',
    'Added "c.obj": 2 triangles.',
    'Cannot add "d.glb": it is empty.',
    'Ignored "f.fbx": neither a scene (.json) nor a model (.glb, .gltf or .obj).',
  ]);
  assert.deepEqual(await editor.names(), ['Ball', 'c.obj']);
});

test('the notice of a failure stays until the next edit', async () => {
  const editor = await open();
  const notice = editor.page.getByRole('alert');
  await editor.drop([new File([SQUARE_OBJ], 'good.obj'), new File([], 'bad.obj')]);
  await notice.waitFor();
  await editor.press('Escape', 'ArrowLeft');
  assert.equal(await notice.count(), 1);
  await editor.button('Box').click();
  await notice.waitFor({ state: 'detached' });
  await editor.enter('Size x', '-1');
  assert.equal(await notice.count(), 1);
  await editor.enter('Size x', '1');
  assert.equal(await notice.count(), 0);
});

test('a model opens in a browser that has no AbortSignal.any', async () => {
  const prepare = (page) => page.addInitScript(() => delete AbortSignal.any);
  const editor = await open('', { ...DESKTOP, prepare });
  await editor.drop([new File([SQUARE_OBJ], 'square.obj')]);
  assert.match(await editor.notice(), /^Added/);
});

test('Share copies its link', async () => {
  const editor = await open('', { ...DESKTOP, permissions: ['clipboard-read', 'clipboard-write'] });
  await editor.button('Share').click();
  const link = await editor.page.getByLabel('Link').inputValue();
  await editor.button('Copy').click();
  assert.equal(await editor.notice(), 'The link is copied.');
  assert.equal(await editor.page.evaluate(() => navigator.clipboard.readText()), link);
});
