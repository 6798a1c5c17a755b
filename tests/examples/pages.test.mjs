// Each example in Chrome, served as `npm run examples` serves it. React's StrictMode acts only on such a server.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { build, preview } from 'vite';
import { launchChrome, openPage } from '../support/browser.mjs';
import { Picture } from '../support/picture.mjs';
import { Project } from '../support/project.mjs';

const viewport = { width: 800, height: 500 };
/** Between the heading and the status line, whose letters have coloured edges. */
const STAGE = { x: 0, y: 75, width: 800, height: 380 };
/** For a slow machine to draw without a GPU, and for Vite to prepare an engine. */
const PATIENCE_MS = 90_000;

const server = spawn(process.execPath, ['examples/start.mjs'], {
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.on('exit', () => server.kill());
const address = await printedAddress(server.stdout);
const packed = await serveFromTarball(['react', 'babylon']);
const browser = await launchChrome();
after(async () => {
  await browser.close();
  await packed.close();
  server.kill();
});

/** Builds some examples as a user would, in a project that has installed the packed package. */
async function serveFromTarball(names) {
  const project = new Project().install();
  for (const name of ['style.css', ...names]) cpSync(`examples/${name}`, project.path(name), { recursive: true });
  for (const name of ['@babylonjs/core', '@react-three/fiber', 'react', 'react-dom', 'three'])
    project.lend('examples', name);
  const config = { root: project.folder, logLevel: 'error' };
  await build({
    ...config,
    build: { rolldownOptions: { input: names.map((name) => project.path(name, 'index.html')) } },
  });
  const pages = await preview({ ...config, preview: { port: 0 } });
  return { address: pages.resolvedUrls.local[0], close: () => pages.close().then(() => project.remove()) };
}

async function printedAddress(input) {
  for await (const line of createInterface({ input })) {
    const [found] = line.match(/http:\S+/) ?? [];
    if (found) return found;
  }
  throw new Error('The examples did not start');
}

/** Follows the front page's link to an example. With a `folder`, it also tests that build from the packed package. */
function testExample(link, title, body, folder) {
  testPage(`${link}: ${title}`, body, async (page) => {
    await page.goto(address);
    await page.getByRole('link', { name: link }).click();
  });
  if (folder) testPage(`${link}, from the packed package`, body, (page) => page.goto(`${packed.address}${folder}/`));
}

/** The page must log no error. */
function testPage(title, body, open) {
  test(title, async (t) => {
    const { page, errors } = await openPage(browser, { viewport });
    t.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    await open(page);
    try {
      await body(page);
    } finally {
      assert.deepEqual(errors, []);
    }
  });
}

const says = (page, text) => page.locator('output', { hasText: text }).waitFor();

async function pointsOf(page, colour, margin) {
  return new Picture(PNG.sync.read(await page.screenshot()), STAGE).find(colour, margin);
}

/** Waits until the points of a colour are as wanted, and returns them. */
async function shows(page, colour, margin = 2, isWanted = (points) => points.length > 0) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; ) {
    const points = await pointsOf(page, colour, margin);
    if (isWanted(points)) return points;
  }
  assert.fail(`What is drawn as "${colour}" never came to be as wanted`);
}

const isNone = (points) => points.length === 0;

testExample('three.js', 'the ball goes to a gem that is clicked, and collects it', async (page) => {
  await says(page, 'Gems: 0 of 6');
  const [x, y] = (await shows(page, 'touching')).at(-1);
  const isAtGem = (point) => Math.hypot(point[0] - x, point[1] - y) < 25;
  assert.equal((await shows(page, 'selected')).some(isAtGem), false);

  await page.mouse.click(x, y);
  await says(page, 'Gems: 1 of 6');
  await shows(page, 'selected', 2, (ball) => ball.some(isAtGem));
  await shows(page, 'touching', 2, (gems) => gems.length > 0 && !gems.some(isAtGem));
});

testExample(
  'React Three Fiber',
  'touched pillars light up, and take their colliders when they go',
  async (page) => {
    await page.mouse.move(0, 0);
    // With the ball, and none left over from StrictMode's extra mount.
    await says(page, 'Pillars: 70. Colliders: 71.');
    await page.mouse.move(400, 250);
    await shows(page, 'selected');
    await shows(page, 'touching', 2, isNone);

    await page.mouse.move(400, 340);
    await shows(page, 'touching');
    await page.mouse.move(400, 250);
    await shows(page, 'touching', 2, isNone);

    await page.mouse.move(400, 340);
    await shows(page, 'touching');
    await page.mouse.click(400, 340);
    await shows(page, 'touching', 2, isNone);
    const [pillars] = (await page.locator('output').textContent()).match(/\d+/).map(Number);
    assert.ok(pillars < 70);
    await says(page, `Pillars: ${pillars}. Colliders: ${pillars + 1}.`);
  },
  'react',
);

testExample(
  'Babylon.js',
  'the thin pane is picked, and stops a bullet',
  async (page) => {
    await page.mouse.move(0, 0);
    await says(page, 'Picked: nothing. Shot: 0 of 5.');
    await shows(page, 'idle');
    assert.deepEqual([await pointsOf(page, 'selected', 2), await pointsOf(page, 'touching', 2)], [[], []]);

    const pane = [608, 186];
    const coversPane = (points) => points.some(([x, y]) => x === pane[0] && y === pane[1]);
    await page.mouse.move(...pane);
    await says(page, 'Picked: pane.');
    await shows(page, 'selected', 2, coversPane);
    await page.mouse.click(...pane);
    await says(page, 'Shot: 1 of 5.');
    await shows(page, 'touching', 2, coversPane);
  },
  'babylon',
);

testExample('PlayCanvas', 'its camera picks, and its matrices place what touches', async (page) => {
  await page.mouse.move(0, 0);
  await says(page, 'Picked: nothing');
  await shows(page, 'touching');
  await page.mouse.move(158, 250);
  await says(page, 'Picked: box');
  await shows(page, 'selected');
});

testExample('WebGL with no engine', 'wireframes show what touches, and what is picked', async (page) => {
  await page.mouse.move(0, 0);
  await says(page, 'Picked: nothing');
  await shows(page, 'touching', 0);
  assert.deepEqual(await pointsOf(page, 'selected', 0), []);

  await page.mouse.move(400, 340);
  await says(page, 'Picked: box');
  await shows(page, 'selected', 0);
});

/** Runs in the page, so that the disc cannot move between being seen and being shot at. The lowest is the nearest. */
function shootNearestDisc() {
  const canvas = document.querySelector('canvas');
  const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const pixels = new Uint32Array(data.buffer);
  const bottom = pixels.lastIndexOf(0xffe09b6f);
  canvas.dispatchEvent(new PointerEvent('pointerdown', { clientX: bottom % width, clientY: bottom / width - 15 }));
}

testExample('Shots judged in the past', 'a shot at a disc that is seen late hits it', async (page) => {
  await says(page, /^No shots yet. Hashes: [1-9]\d* matched, 0 did not/);
  await shows(page, 'idle');
  assert.deepEqual(await pointsOf(page, 'touching', 5), []);
  await page.evaluate(shootNearestDisc);
  await says(page, /^Hit Ash, judged [1-9]\d* ticks ago/);
  await shows(page, 'touching', 5);
});
