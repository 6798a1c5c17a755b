// Opens the built playground, and acts on it as a visitor would: by real input, roles, text and pixels.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { PNG } from 'pngjs';
import { serveSite } from '../../scripts/lib/site.mjs';
import { launchChrome, openPage } from './browser.mjs';
import { Picture } from './picture.mjs';

export const DESKTOP = { viewport: { width: 1060, height: 620 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export const SHAPES = [
  'Sphere',
  'Box',
  'AABB',
  'Plane',
  'Segment',
  'Ray',
  'Capsule',
  'Cylinder',
  'Cone',
  'Ellipsoid',
  'Half-space',
  'Hull',
  'Mesh',
  'Heightfield',
  'Voxels',
  'Compound',
  'Skin',
  'Points',
  'Lines',
];

/** Sets up a test file, and returns the way to open a page. A console error or an outside request fails the test. */
export function setUpPlayground() {
  let browser;
  let site;
  let faults = [];
  before(async () => {
    [browser, site] = await Promise.all([launchChrome(), serveSite()]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const found = faults.flat();
    faults = [];
    assert.deepEqual(found, []);
  });
  after(() => Promise.all([browser.close(), site.close()]));

  return async (hash = '', { context, prepare, ...options } = DESKTOP) => {
    // With reduced motion the scenes open paused.
    const opener = context ?? (await browser.newContext({ reducedMotion: 'reduce', ...options }));
    const { page, errors } = await openPage(opener);
    faults.push(errors);
    page.on('request', (request) => {
      if (!request.url().startsWith(site.address) && !/^(data|blob):/.test(request.url())) errors.push(request.url());
    });
    // Playwright starts to catch file choosers some time after the first listener is added.
    page.on('filechooser', () => {});
    await prepare?.(page);
    await page.goto(site.address + hash);
    const playground = new Playground(page);
    await playground.ready();
    return playground;
  };
}

export function sceneFile(colliders, projection = 'perspective', geometries = undefined) {
  const camera = { projection, position: [0, 0, 12], target: [0, 0, 0] };
  return JSON.stringify({ format: 'sweepcast-scene', version: 3, camera, colliders, geometries });
}

export class Playground {
  constructor(page) {
    this.page = page;
  }

  async ready() {
    await this.page.locator('.panel').first().waitFor({ state: 'attached' });
    await this.settle();
  }

  /** Waits until what has happened so far is on screen. */
  settle() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.page.locator('.panel').getByLabel(name, { exact: true });
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Types over a field, key by key. */
  async enter(name, text) {
    await this.field(name).click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  async vector(name) {
    await this.settle();
    return Promise.all([...'xyz'].map(async (axis) => Number(await this.field(`${name} ${axis}`).inputValue())));
  }

  async reading(label) {
    await this.settle();
    return this.#readout(label).textContent();
  }

  async numbers(label) {
    return (await this.reading(label)).split(', ').map((text) => Number.parseFloat(text.replaceAll(',', '')));
  }

  untilReading(label, text) {
    return this.#readout(label)
      .filter({ hasText: typeof text === 'string' ? new RegExp(`^${text}$`) : text })
      .waitFor({ state: 'attached' });
  }

  async #texts(selector) {
    await this.settle();
    return (await this.page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());
  }

  names() {
    return this.#texts('.outline bdi');
  }

  /** Newest first. */
  events() {
    return this.#texts('.log li');
  }

  async selected() {
    return (await this.#texts('.outline :checked ~ bdi'))[0];
  }

  allSelected() {
    return this.#texts('.outline .selected bdi');
  }

  async hovered() {
    return (await this.#texts('.outline .hovered bdi'))[0];
  }

  /** Returns the notice that it brings, and dismisses that. */
  async open(content, name = 'scene.json') {
    const choosing = this.page.waitForEvent('filechooser');
    await this.page.keyboard.press('ControlOrMeta+o');
    await (await choosing).setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(content) });
    return this.notice();
  }

  /** Drags real files from the disk onto a point of the page. */
  async drop(files, [x, y] = [500, 300]) {
    const folder = mkdtempSync(join(tmpdir(), 'sweepcast-drop-'));
    this.page.once('close', () => rmSync(folder, { recursive: true }));
    for (const file of files) writeFileSync(join(folder, file.name), Buffer.from(await file.arrayBuffer()));
    const data = { items: [], files: files.map(({ name }) => join(folder, name)), dragOperationsMask: 1 };
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x, y, data });
  }

  async reload() {
    await this.settle();
    await this.page.locator('.nameplate .storing').waitFor({ state: 'detached' });
    await this.page.reload();
    await this.ready();
  }

  async holding(key, act) {
    await this.page.keyboard.down(key);
    await act();
    await this.page.keyboard.up(key);
  }

  async notice() {
    const text = await this.page.locator('.notice p').textContent();
    await this.button('Dismiss').click();
    await this.settle();
    return text;
  }

  async save() {
    const downloading = this.page.waitForEvent('download');
    await this.page.keyboard.press('ControlOrMeta+s');
    return readFileSync(await (await downloading).path(), 'utf8');
  }

  /** Where the camera of `sceneFile` shows a point of the plane z = 0. It sees 38° across the uncovered area. */
  async at(x, y) {
    const view = await this.page.locator('#view').boundingBox();
    const unit = Math.min(view.width, view.height) / 2 / (12 * Math.tan((19 * Math.PI) / 180));
    return [view.x + view.width / 2 + unit * x, view.y + view.height / 2 - unit * y];
  }

  async drag(from, to, during) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 2 });
    await during?.();
    await mouse.up();
    await this.settle();
  }

  /** Each step is the places of the fingers that are down. */
  async touch(steps, end = 'touchEnd') {
    const session = await this.page.context().newCDPSession(this.page);
    let fingers = 0;
    for (const step of steps) {
      const touchPoints = step.map(([x, y], id) => ({ x, y, id }));
      await session.send('Input.dispatchTouchEvent', {
        type: step.length > fingers ? 'touchStart' : 'touchMove',
        touchPoints,
      });
      fingers = step.length;
      await this.settle();
    }
    await session.send('Input.dispatchTouchEvent', { type: end, touchPoints: [] });
    await this.settle();
  }

  async picture() {
    await this.settle();
    const view = await this.page.locator('#view').boundingBox();
    return new Picture(PNG.sync.read(await this.page.screenshot({ scale: 'css' })), view);
  }

  #readout(label) {
    return this.page.locator(`dt:text-is("${label}") + dd`);
  }
}
