// What every scene shares: addresses, layout, accessibility and WebGL's failures.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { createServer } from 'vite';
import { serveSite } from '../../scripts/lib/site.mjs';
import { launchChrome, openPage } from '../support/browser.mjs';
import { SQUARE_OBJ } from '../support/models.mjs';
import { DESKTOP, PHONE, Playground, sceneFile, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const SCENES = {
  Editor: 'editor',
  Walk: 'walk',
  Arena: 'arena',
  Sandbox: 'sandbox',
  Swarm: 'swarm',
  'The sweep': 'sweep',
  'Closest point': 'closest-point',
};
const BALL = { name: 'Ball', type: 'sphere', radius: 0.5, position: [2.5, 2.5, 0] };

/** The pieces of the page that leave the window, are cut off sideways, or cover each other. */
function layoutFaults() {
  const pieces = [...document.querySelectorAll('#masthead, #scenes, .group, #view, #hint, #tabs, .panel, .body')];
  const shown = pieces.filter((piece) => piece.checkVisibility());
  const name = (piece) => piece.id || piece.ariaLabel || piece.className;
  return shown.flatMap((piece, index) => {
    const a = piece.getBoundingClientRect();
    const covered = shown.slice(index + 1).filter((other) => {
      const b = other.getBoundingClientRect();
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      return !piece.contains(other) && Math.min(across, down) > 0.5;
    });
    const isOutside = Math.max(-a.left, -a.top, a.right - innerWidth, a.bottom - innerHeight) > 0.5;
    const isCut = piece.scrollWidth > piece.clientWidth + 1;
    return [
      ...covered.map((other) => `${name(piece)} covers ${name(other)}`),
      ...(isOutside || isCut ? [name(piece)] : []),
    ];
  });
}

async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

const SCREENS = {
  desktop: DESKTOP,
  phone: { ...PHONE, deviceScaleFactor: 1 },
  'small phone': { ...PHONE, deviceScaleFactor: 1, viewport: { width: 320, height: 568 } },
  'phone on its side': { ...PHONE, deviceScaleFactor: 1, viewport: { width: 740, height: 360 } },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`on a ${screen}, each scene has its address and its hint, fits, and passes axe`, async () => {
    const playground = await open('#/nowhere', options);
    const { page } = playground;
    await playground.button('Segment').click();
    const hints = new Set();
    for (const [title, address] of Object.entries(SCENES)) {
      await page.getByRole('link', { name: title }).click();
      await page.locator('[aria-current]', { hasText: title }).waitFor();
      assert.ok(page.url().endsWith(`/any/path/#/${address}`));
      hints.add(await page.textContent('#hint'));
      const tabs = await page.locator('#tabs button:visible').all();
      for (const tab of [undefined, ...tabs.slice(1)]) {
        await tab?.tap();
        assert.deepEqual(await page.evaluate(layoutFaults), [], title);
        if (screen.includes('desktop') || screen.includes('small'))
          assert.deepEqual(await accessibilityFaults(page), [], title);
      }
    }
    assert.equal(hints.size, 7);
  });
}

test('after each resize the picture is sharp and a click still lands', async () => {
  const editor = await open();
  await editor.open(sceneFile([BALL]));
  for (const size of [
    [500, 900],
    [1300, 600],
    [700, 400],
  ].map(([width, height]) => ({ width, height }))) {
    await editor.page.setViewportSize(size);
    const picture = await editor.picture();
    assert.deepEqual(await editor.page.locator('#canvas').evaluate(({ width, height }) => ({ width, height })), size);
    const onBall = await editor.at(2.5, 2.5);
    assert.equal(picture.colourAt(onBall), 'idle');
    await editor.page.mouse.click(...onBall);
    assert.equal(await editor.selected(), 'Ball');
    await editor.press('Escape');
  }
});

test('a lost WebGL context is reported, editing goes on, and the picture comes back', async () => {
  const editor = await open();
  const { page } = editor;
  await editor.open(sceneFile([BALL]));
  const gpu = await page
    .locator('#canvas')
    .evaluateHandle((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context'));
  await gpu.evaluate((extension) => extension.loseContext());
  await page.getByText('The browser took WebGL away').waitFor();
  await editor.button('Box').click();
  await editor.press('Escape');
  await gpu.evaluate((extension) => extension.restoreContext());
  await page.getByText('The browser took WebGL away').waitFor({ state: 'hidden' });

  const picture = await editor.picture();
  for (const point of [await editor.at(2.5, 2.5), await editor.at(0, 0.2)])
    assert.equal(picture.colourAt(point), 'idle');
  await page.mouse.click(...(await editor.at(0, 0.2)));
  assert.equal(await editor.selected(), 'Box');
});

test('without WebGL, the page says so', async (context) => {
  const [browser, site] = await Promise.all([launchChrome('--disable-3d-apis'), serveSite()]);
  context.after(() => Promise.all([browser.close(), site.close()]));
  const { page, errors } = await openPage(browser);
  await page.goto(site.address);
  await page.getByText('It needs WebGL 2').waitFor();
  assert.deepEqual(errors, []);
});

test('the development server, which `npm start` runs, serves it too', async (context) => {
  const server = await createServer({ root: 'www', logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  const browser = await launchChrome();
  context.after(() => Promise.all([browser.close(), server.close()]));
  const { page, errors } = await openPage(browser, { ...DESKTOP, reducedMotion: 'reduce' });
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  const editor = new Playground(page);
  await editor.ready();
  assert.ok((await editor.picture()).find('touching').length > 100);
  await editor.drop([new File([SQUARE_OBJ], 'square.obj')]);
  assert.match(await editor.notice(), /^Added/);
  assert.deepEqual(errors, []);
});
