// pickEvent with real clicks, on canvases that a page has moved, padded, scaled, turned and letterboxed.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChrome, openPage } from '../support/browser.mjs';
import { orthographic } from '../support/cameras.mjs';
import { near } from '../support/checks.mjs';

/** The test answers every request to it, so nothing is sent. */
const ORIGIN = 'http://localhost';

let browser;
before(async () => {
  browser = await launchChrome();
});
after(() => browser.close());

/** Shows a canvas before a wall, and returns a function that clicks and gives the device coordinates picked. */
async function pageWith(body, { viewport, deviceScaleFactor = 1 } = {}) {
  const { page } = await openPage(browser, { viewport: { width: 1200, height: 900 }, deviceScaleFactor });
  await page.route(`${ORIGIN}/`, (route) =>
    route.fulfill({ contentType: 'text/html', body: `<!doctype html><body style="margin: 0">${body}` }),
  );
  await page.route(`${ORIGIN}/dist/*`, (route) =>
    route.fulfill({ path: `.${new URL(route.request().url()).pathname}` }),
  );
  await page.goto(ORIGIN);
  await page.evaluate(
    async (camera) => {
      const { init, World } = await import('/dist/index.js');
      await init();
      const world = new World();
      world.add({ type: 'plane', normal: [0, 0, 1], distance: 0 });
      addEventListener('click', (event) => {
        window.pick = (event) => world.pickEvent(event, document.querySelector('canvas'), camera);
        window.hit = window.pick(event);
      });
    },
    { ...orthographic(), viewport },
  );
  const click = async (x, y) => {
    await page.mouse.click(x, y);
    const hit = await page.evaluate(() => window.hit);
    return hit && [hit.point.x / 10, hit.point.y / 10];
  };
  return { page, click };
}

const canvas = (style) => `<canvas width="800" height="600" style="display: block; ${style}"></canvas>`;

test('a canvas is measured where its container has scrolled it to', async () => {
  const { page, click } = await pageWith(
    `<div style="height: 880px; overflow: auto">${canvas('margin: 500px 0 900px 100px')}</div>`,
  );
  near(await click(500, 800), [0, 0]);
  await page.evaluate(() => document.querySelector('div').scrollTo(0, 450));
  near(await click(500, 350), [0, 0]);
  assert.equal(await click(99, 350), null);
});

test('border, padding, CSS scale and pixel ratio are allowed for', async () => {
  const scaled = 'transform: scale(2); transform-origin: 0 0';
  const boxes = [
    'width: 400px; height: 300px; border: 32px solid',
    'width: 400px; height: 300px; border: 12px solid; padding: 20px 7px 3px 20px',
    'width: 464px; height: 364px; border: 16px solid; padding: 16px; box-sizing: border-box',
  ];
  for (const deviceScaleFactor of [1, 2]) {
    for (const style of boxes) {
      const { click } = await pageWith(canvas(`${style}; ${scaled}`), { deviceScaleFactor });
      near(await click(264, 214), [-0.5, 0.5]);
      assert.equal(await click(60, 214), null, 'on the border');
    }
  }
});

test("a viewport is in CSS pixels from the content's top left", async () => {
  const viewport = { x: 200, y: 0, width: 200, height: 300 };
  const { click } = await pageWith(canvas('width: 400px; height: 300px; border: 10px solid'), { viewport });
  near(await click(360, 85), [0.5, 0.5]);
  assert.equal(await click(110, 85), null);
});

test('object-fit and object-position move the picture within the content', async () => {
  const cases = [
    ['object-fit: contain', [400, 75], [200, 75]],
    ['object-fit: contain; object-position: left', [200, 75], [600, 75]],
    ['object-fit: scale-down; object-position: right 100px top 0', [500, 75], [750, 75]],
    ['object-fit: cover', [400, 0], [400, 320]],
  ];
  for (const [fit, inside, outside] of cases) {
    const { click } = await pageWith(canvas(`width: 800px; height: 300px; ${fit}`));
    near(await click(...inside), [0, 0.5]);
    assert.equal(await click(outside[0] - 1, outside[1]), null, fit);
  }
});

test('a canvas that CSS has turned, mirrored or skewed is picked where the browser says that the click is', async () => {
  const inside = (style, inner) => `<div style="width: 500px; pointer-events: none; ${style}">${inner}</div>`;
  const small = (style = '') =>
    canvas(`width: 400px; height: 200px; margin: 250px; border: 9px solid; pointer-events: auto; ${style}`);
  const bodies = [
    small('transform: scaleX(-1)'),
    small('transform: rotateY(180deg)'),
    small('transform: rotate(90deg)'),
    small('rotate: 30deg; scale: -1.2 0.9; transform: skewX(10deg); transform-origin: 40% 60%'),
    small('rotate: x 180deg; zoom: 1.1'),
    inside('rotate: -15deg', inside('transform: scale(1.1, 0.9)', small('rotate: 1 1 0 40deg'))),
    inside('transform: rotateX(30deg); transform-style: preserve-3d', small('transform: rotateY(30deg)')),
    inside('perspective: 600px', small('transform: rotateY(30deg)')),
    `<span style="rotate: 90deg">${small()}</span>`,
    `<svg width="900" height="800"><foreignObject width="900" height="800" transform="rotate(10 450 350)">${small()}</foreignObject></svg>`,
    `<div style="rotate: 20deg"><template shadowrootmode="open"><p style="scale: 1 -1"><slot></slot></p></template>${small()}</div>`,
    inside(
      'rotate: 90deg',
      `<dialog style="inset: 0 auto auto 0">${small()}</dialog><script>document.querySelector('dialog').showModal()</script>`,
    ),
  ];
  for (const body of bodies) {
    const { page, click } = await pageWith(body);
    const { x, y, width, height } = await page.locator('canvas').boundingBox();
    await page.evaluate(() => {
      addEventListener('pointerdown', ({ offsetX, offsetY, target }) => {
        const zoom = target.currentCSSZoom;
        window.expected = [offsetX / zoom / 200 - 1, 1 - offsetY / zoom / 100];
      });
    });
    const picked = await click(Math.round(x + width / 2 + 40), Math.round(y + height / 2 - 30));
    assert.ok(picked, body);
    near(picked, await page.evaluate(() => window.expected), 0.011);
  }
  const { click } = await pageWith(canvas('width: 400px; height: 200px; transform: scaleX(-1)'));
  near(await click(100, 50), [0.5, 0.5]);
});

test("under a CSS perspective, an event that is not the canvas's own is refused", async () => {
  const { page, click } = await pageWith(canvas('transform: perspective(900px) rotateY(20deg)'));
  near(await click(400, 300), [0, 0], 0.01);
  await assert.rejects(
    page.evaluate(() => window.pick({ clientX: 400, clientY: 300 })),
    /in perspective/,
  );
});

test('under pointer lock, the middle of the viewport is picked', async () => {
  const { page, click } = await pageWith(canvas(''), { viewport: { x: 400, width: 400, height: 600 } });
  near(await click(500, 150), [-0.5, 0.5]);
  await page.evaluate(() => document.querySelector('canvas').requestPointerLock());
  await page.waitForFunction(() => document.pointerLockElement);
  near(await click(500, 150), [0, 0]);
  const touch = await page.evaluate(() => window.pick({ clientX: 500, clientY: 150, pointerType: 'touch' }));
  near(touch.point, [-5, 5, 0]);
});

test('a hidden canvas is missed', async () => {
  const { click } = await pageWith(`<p style="height: 99px; margin: 0"></p>${canvas('display: none')}`);
  assert.equal(await click(0, 0), null);
});

test('a geometry that is built in a worker is used on the main thread', async () => {
  const { page } = await pageWith('');
  const code = `import { createGeometry, init } from '${ORIGIN}/dist/index.js';
    await init();
    const bytes = createGeometry({ type: 'mesh', vertices: [-1, 2, -1, 0, 2, 1, 1, 2, -1] }).toBytes();
    postMessage(bytes, [bytes.buffer]);`;
  await page.route(`${ORIGIN}/worker.js`, (route) => route.fulfill({ contentType: 'text/javascript', body: code }));
  const distance = await page.evaluate(async () => {
    const { geometryFromBytes, World } = await import('/dist/index.js');
    const worker = new Worker('/worker.js', { type: 'module' });
    const { data } = await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    const world = new World();
    world.add({ type: 'geometry', geometry: geometryFromBytes(data) });
    return world.raycast([0, 5, 0], [0, -1, 0]).distance;
  });
  assert.equal(distance, 3);
});

test('sweepcast/slim streams the bare module from a URL', async () => {
  const { page } = await pageWith('');
  await page.reload();
  const id = await page.evaluate(async () => {
    const { init, World } = await import('/dist/slim.js');
    await init('/dist/sweepcast.wasm');
    return new World().add({ type: 'sphere', radius: 1 });
  });
  assert.equal(id, 1);
});
