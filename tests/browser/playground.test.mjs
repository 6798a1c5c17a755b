// Drives the playground with a real mouse. What was selected is judged by the pixels that three.js draws.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { createServer } from 'vite';
import { launchChrome, openPage } from '../support/browser.mjs';

let browser;
let server;

before(async () => {
  browser = await launchChrome();
  server = await (
    await createServer({ root: 'www', logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => Promise.all([browser.close(), server.close()]));

/** It opens paused for those who prefer reduced motion. */
async function openPlayground(options) {
  const opened = await openPage(browser, {
    viewport: { width: 900, height: 600 },
    reducedMotion: 'reduce',
    ...options,
  });
  await opened.page.goto(server.resolvedUrls.local[0]);
  await opened.page.locator('#pairs', { hasText: /\d/ }).waitFor();
  return opened;
}

const nextFrame = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** What kind of thing the page shows at each point, and whether that is well inside it. */
async function looks(page, points) {
  await nextFrame(page);
  const png = (await page.screenshot({ scale: 'css' })).toString('base64');
  return page.evaluate(
    async ([png, points]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const copy = new OffscreenCanvas(innerWidth, innerHeight).getContext('2d', { willReadFrequently: true });
      copy.drawImage(image, 0, 0);
      const kindOf = ([red, green, blue]) => {
        if (green > 1.1 * blue && green > 1.5 * red) return 'selected';
        if (red > 1.5 * blue) return 'touching';
        return blue > 32 ? 'idle' : 'background';
      };
      return points.map(([x, y]) => {
        const { data } = copy.getImageData(x - 2, y - 2, 5, 5);
        const pixels = Array.from({ length: 25 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
        // A jump in brightness is the edge between two shapes, where the drawn facets and the exact surface differ.
        const isSmooth = pixels.every(
          (pixel) => Math.abs(pixel[1] - pixels[12][1]) < 12 && kindOf(pixel) === kindOf(pixels[12]),
        );
        return { kind: kindOf(pixels[12]), isSmooth };
      });
    },
    [png, points],
  );
}

const GRID = Array.from({ length: 6000 }, (_, i) => [300 + 4 * (i % 80), 200 + 4 * Math.floor(i / 80)]);

async function pointsOn(page, kind) {
  const kinds = await looks(page, GRID);
  return GRID.filter((_, i) => kinds[i].kind === kind && kinds[i].isSmooth);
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
      assert.equal((await looks(page, [point]))[0].kind, 'selected', `at ${point}`);
      names.add(await page.textContent('#selected'));
    }
    assert.equal([...names].filter((name) => /^(sphere|box) \d+$/.test(name)).length, 5);

    await page.mouse.click(20, 580);
    await page.locator('#selected', { hasText: 'nothing' }).waitFor();
    assert.deepEqual(await pointsOn(page, 'selected'), []);
    assert.deepEqual(errors, []);
  });
}

test('a drag orbits and selects nothing; the swarm moves and can be resized', async () => {
  const { page, errors } = await openPlayground();
  const before = await looks(page, GRID);
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(470, 320, { steps: 2 });
  await page.mouse.up();
  assert.notDeepEqual(await looks(page, GRID), before);
  assert.equal(await page.textContent('#selected'), 'nothing');

  await page.getByRole('combobox').selectOption('1000');
  await page.locator('#colliders', { hasText: '1,000' }).waitFor();
  const pairs = await page.textContent('#pairs');
  await page.getByRole('checkbox').uncheck();
  await page.waitForFunction((pairs) => document.querySelector('#pairs').textContent !== pairs, pairs);
  assert.deepEqual(errors, []);
});
