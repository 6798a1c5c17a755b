// Saving, opening, reloading and sharing.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { near } from '../support/checks.mjs';
import { DESKTOP, sceneFile, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const SAMPLES = new URL('../scenes/', import.meta.url);
const SAMPLE = readFileSync(new URL('version-1.json', SAMPLES), 'utf8');
const BALL = { name: 'Ball', type: 'sphere', radius: 1 };
const STORAGE_KEY = 'sweepcast-scene';

const linkTo = (text) => `#/editor?scene=${gzipSync(text).toString('base64url')}`;
const store = (text) => (page) =>
  page.addInitScript(
    ([key, text]) => localStorage.getItem(key) ?? localStorage.setItem(key, text),
    [STORAGE_KEY, text],
  );

function assertSameScene(actualText, expectedText) {
  const [actual, expected] = [JSON.parse(actualText), JSON.parse(expectedText)];
  assert.deepEqual(actual.colliders, expected.colliders);
  assert.deepEqual(actual.geometries, expected.geometries);
  assert.equal(actual.camera.projection, expected.camera.projection);
  near(actual.camera.position, expected.camera.position);
  near(actual.camera.target, expected.camera.target);
}

for (const name of readdirSync(SAMPLES)) {
  const text = readFileSync(new URL(name, SAMPLES), 'utf8');

  test(`${name} opens whole as a file, as a link and from storage`, async () => {
    const editor = await open();
    assert.match(await editor.open(text), /^Opened/);
    assertSameScene(await editor.save(), text);
    const linked = await open(linkTo(text));
    assert.match(await linked.notice(), /^Opened a shared scene/);
    assertSameScene(await linked.save(), text);
    const returning = await open('', { ...DESKTOP, prepare: store(text) });
    assertSameScene(await returning.save(), text);
  });
}

test('a file opens the same with a byte-order mark, CRLF or other indentation', async () => {
  const editor = await open();
  const json = JSON.parse(SAMPLE);
  const utf16 = Buffer.from(`\ufeff${SAMPLE}`, 'utf16le');
  const variants = [
    `\ufeff${SAMPLE}`,
    SAMPLE.replaceAll('\n', '\r\n'),
    JSON.stringify(json, null, '\t'),
    `\n\n${JSON.stringify(json)}  `,
    utf16,
    Buffer.from(utf16).swap16(),
  ];
  for (const variant of variants) {
    await editor.button('New').click();
    assert.match(await editor.open(variant), /^Opened/);
    assertSameScene(await editor.save(), SAMPLE);
  }
  assert.deepEqual((await editor.events()).sort(), [
    'begin Café ☕ <b>ball</b> "one" + Plank',
    'begin Floor + Wire',
    'begin Zone + Wire',
  ]);
});

test('a broken or oversized file gets its cause named, and the open scene stays', async () => {
  const editor = await open();
  await editor.open(SAMPLE);
  const broken = [
    [SAMPLE.slice(0, 300), /^Cannot open "scene.json": it is not valid JSON/],
    [sceneFile([BALL, { ...BALL, radius: -1 }]), /in collider 2 \("Ball"\), radius must not be negative/],
    [Buffer.from(sceneFile([{ ...BALL, name: 'Café' }]), 'latin1'), /not UTF-8/],
  ];
  for (const [content, message] of broken) assert.match(await editor.open(content), message);
  await editor.drop([new File([SAMPLE, Buffer.alloc(80e6, ' ')], 'padded.json')]);
  assert.match(await editor.notice(), /larger than the limit of 80 MB/);
  assertSameScene(await editor.save(), SAMPLE);
});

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

test('the scene and its camera survive a reload, and a visit to another scene', async () => {
  const editor = await open();
  await editor.open(SAMPLE);
  await editor.press('ArrowLeft');
  await editor.button('Box').click();
  const before = await editor.save();
  await editor.press('ArrowLeft', 'ArrowLeft');
  await editor.page.getByRole('link', { name: 'The sweep' }).click();
  await editor.untilReading('Sweep axis', 'x');
  await editor.page.goBack();
  await editor.button('Box').waitFor();
  await editor.press('ArrowRight', 'ArrowRight');
  await editor.reload();
  assertSameScene(await editor.save(), before);
});

test('a shared link opens elsewhere, and spares the scene kept there until it is edited', async () => {
  const sender = await open('', { ...DESKTOP, permissions: ['clipboard-read', 'clipboard-write'] });
  await sender.open(SAMPLE);
  await sender.button('Share').click();
  await sender.button('Copy').click();
  assert.equal(await sender.notice(), 'The link is copied.');
  const { hash } = new URL(await sender.page.evaluate(() => navigator.clipboard.readText()));

  const receiver = await open(hash, { ...DESKTOP, prepare: store(sceneFile([BALL])) });
  await receiver.notice();
  assertSameScene(await receiver.save(), SAMPLE);
  await receiver.reload();
  await receiver.notice();
  await receiver.button('Undo').click();
  assert.deepEqual(await receiver.names(), ['Ball']);
  await receiver.button('Redo').click();
  await receiver.button('Ray').click();
  await receiver.settle();
  await receiver.reload();
  assert.equal((await receiver.names()).length, 7);
});

test('a link that is cut short, or that unpacks past the limit, is refused', async () => {
  const editor = await open(linkTo(SAMPLE).slice(0, -24));
  assert.match(await editor.notice(), /^Cannot open the link: it is cut short or damaged/);
  await editor.page.goto(new URL(linkTo(Buffer.alloc(100e6, ' ')), editor.page.url()).href);
  assert.match(await editor.notice(), /larger than the limit of 80 MB/);
  assert.equal((await editor.names())[0], 'Ground');
});

test('a stored scene is not overwritten by a tab that cannot read it, or that made no edit', async () => {
  const newer = SAMPLE.replace('"version": 1', '"version": 99');
  const first = await open('', { ...DESKTOP, prepare: store(newer) });
  assert.match(await first.notice(), /last visit: it has version 99/);
  await first.reload();
  assert.equal(await first.page.evaluate((key) => localStorage.getItem(key), STORAGE_KEY), newer);

  await first.button('New').click();
  await first.settle();
  const second = await open('', { context: first.page.context() });
  await second.button('Box').click();
  await second.settle();
  await first.press('ArrowLeft');
  await first.reload();
  assert.deepEqual(await first.names(), ['Box']);
});

test('a browser that blocks storage is told so, and still edits', async () => {
  const prepare = (page) =>
    page.addInitScript(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      }),
    );
  const editor = await open('', { ...DESKTOP, prepare });
  await editor.button('Box').click();
  assert.match(await editor.notice(), /storage is full or blocked/);
  assert.equal(await editor.selected(), 'Box');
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

test('a scene that New, a link or another tab replaces can be had back', async () => {
  const balls = (count) => sceneFile(Array(count).fill(BALL));
  const first = await open('', { ...DESKTOP, prepare: store(balls(3)) });
  await first.button('New').click();
  await first.page.getByRole('link', { name: 'Editor' }).click();
  await first.button('Undo').click();
  assert.equal((await first.names()).length, 3);

  const second = await open(linkTo(balls(5)), { context: first.page.context() });
  await second.notice();
  await second.button('Box').click();
  await second.settle();
  await first.button('Ray').click();
  await first.button('Ray').click();
  await first.reload();
  await first.button('Earlier').click();
  const choices = first.page.getByRole('dialog').getByRole('button', { name: /^\d+ colliders/ });
  assert.deepEqual((await choices.allTextContents()).map((text) => Number.parseInt(text, 10)).slice(0, 3), [6, 3, 0]);
  await choices.first().click();
  assert.deepEqual(await first.names(), [...Array(5).fill('Ball'), 'Box']);
});

test('a scene with another camera is drawn rightly from its first frame', async () => {
  const editor = await open();
  await editor.open(sceneFile([{ ...BALL, position: [2, 2, -6] }], 'orthographic'));
  const picture = await editor.picture();
  const colours = [picture.colourAt(await editor.at(2, 2.8)), picture.colourAt(await editor.at(2, 0.8))];
  assert.deepEqual(colours, ['idle', undefined]);
});
