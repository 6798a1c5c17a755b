// Drives the playground with a real mouse. What was selected is judged by the pixels that three.js draws.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { createServer } from 'vite';
import { launchChrome, openPage } from '../support/browser.mjs';

let browser;
let server;

before(async () => {
  browser = await launchChrome();
  server = await (await createServer({ root: 'www', logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })).listen();
});
after(() => Promise.all([browser.close(), server.close()]));

/** It opens paused for those who prefer reduced motion. */
async function openPlayground(options) {
  const opened = await openPage(browser, { viewport: { width: 900, height: 600 }, reducedMotion: 'reduce', ...options });
  await opened.page.goto(server.resolvedUrls.local[0]);
  await opened.page.locator('#pairs', { hasText: /\d/ }).waitFor();
  return opened;
}

const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** What the canvas shows within two CSS pixels of each point: one kind of thing, or "mixed". */
function looks(page, points) {
  return page.evaluate(async (points) => {
    await new Promise(requestAnimationFrame);
    const copy = new OffscreenCanvas(innerWidth, innerHeight).getContext('2d', { willReadFrequently: true });
    copy.drawImage(document.querySelector('canvas'), 0, 0, innerWidth, innerHeight);
    const kindOf = ([red, green, blue]) => {
      if (green > 1.1 * blue && green > 1.5 * red) return 'selected';
      if (red > 1.5 * blue) return 'touching';
      return blue > 32 ? 'idle' : 'background';
    };
    return points.map(([x, y]) => {
      const { data } = copy.getImageData(x - 2, y - 2, 5, 5);
      const pixels = Array.from({ length: 25 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
      // A jump in brightness is the edge between two shapes, where the drawn facets and the exact surface differ.
      const isSmooth = pixels.every((pixel) => Math.abs(pixel[1] - pixels[12][1]) < 12 && kindOf(pixel) === kindOf(pixels[12]));
      return isSmooth ? kindOf(pixels[12]) : 'mixed';
    });
  }, points);
}

const GRID = Array.from({ length: 600 }, (_, i) => [300 + 11 * (i % 30), 200 + 14 * Math.floor(i / 30)]);

async function pointsOn(page, kind) {
  const kinds = await looks(page, GRID);
  return GRID.filter((_, i) => kinds[i] === kind);
}

for (const deviceScaleFactor of [1, 2]) {
  test(`a click selects the shape drawn under the mouse, at pixel ratio ${deviceScaleFactor}`, async () => {
    const { page, errors } = await openPlayground({ deviceScaleFactor });
    assert.equal(await page.textContent('#colliders'), '3,000');
    const [idle, touching] = [await pointsOn(page, 'idle'), await pointsOn(page, 'touching')];
    assert.ok(idle.length > 10 && touching.length > 3, `${idle.length} idle and ${touching.length} lit`);
    const names = new Set();
    for (const point of [idle[0], idle[idle.length >> 1], idle.at(-1), touching[0], touching.at(-1)]) {
      await page.mouse.click(...point);
      await nextFrame(page);
      assert.deepEqual(await looks(page, [point]), ['selected'], `at ${point}`);
      names.add(await page.textContent('#selected'));
    }
    assert.equal([...names].filter((name) => /^(sphere|box) \d+$/.test(name)).length, 5);

    await page.mouse.click(20, 580);
    await page.locator('#selected', { hasText: 'nothing' }).waitFor();
    assert.deepEqual(await pointsOn(page, 'selected'), []);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

test('a drag orbits and selects nothing; the swarm moves and can be resized', async () => {
  const { page, errors } = await openPlayground();
  const before = await looks(page, GRID);
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(470, 320, { steps: 2 });
  await page.mouse.up();
  await nextFrame(page);
  assert.notDeepEqual(await looks(page, GRID), before);
  assert.equal(await page.textContent('#selected'), 'nothing');

  await page.getByRole('combobox').selectOption('1000');
  await page.locator('#colliders', { hasText: '1,000' }).waitFor();
  const pairs = await page.textContent('#pairs');
  await page.getByRole('checkbox').uncheck();
  await page.waitForFunction((pairs) => document.querySelector('#pairs').textContent !== pairs, pairs);
  assert.deepEqual(errors, []);
  await page.close();
});
