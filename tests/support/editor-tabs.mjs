// Opens the editor in tabs of Chrome or Firefox, for the tests of what it keeps. These use Puppeteer, because
// Playwright drives only its own build of Firefox.

import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, describe } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import puppeteer from 'puppeteer-core';
import { findChrome, findFirefox } from '../../scripts/lib/setup.mjs';
import { serveSite } from '../../scripts/lib/site.mjs';
import { near } from './checks.mjs';

const LAUNCHES = {
  Chrome: () => ({
    executablePath: findChrome(),
    args: [
      ...['--enable-unsafe-swiftshader', '--disable-quic', '--force-prefers-reduced-motion'],
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  }),
  Firefox: () => ({
    browser: 'firefox',
    executablePath: findFirefox(),
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1, 'webgl.force-enabled': true, 'gfx.x11-egl.force-enabled': true },
    // With no display on Linux, WebGL needs Mesa's EGL.
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: '1', EGL_PLATFORM: 'surfaceless' },
  }),
};

export const linkTo = (text) => `#/editor?scene=${gzipSync(text).toString('base64url')}`;

export function assertSameScene(actualText, expectedText) {
  const [actual, expected] = [JSON.parse(actualText), JSON.parse(expectedText)];
  assert.deepEqual(actual.colliders, expected.colliders);
  assert.deepEqual(actual.geometries, expected.geometries);
  assert.equal(actual.camera.projection, expected.camera.projection);
  near(actual.camera.position, expected.camera.position);
  near(actual.camera.target, expected.camera.target);
}

/** Declares tests once for each browser. They get a function that makes a profile with empty storage. */
export function inEachBrowser(declare) {
  for (const [name, launch] of Object.entries(LAUNCHES)) {
    describe(name, () => {
      let [browser, site, profiles] = [undefined, undefined, []];
      before(async () => {
        const defaultViewport = { width: 1000, height: 560 };
        [browser, site] = await Promise.all([puppeteer.launch({ ...launch(), defaultViewport }), serveSite()]);
      });
      afterEach(async () => {
        const errors = await Promise.all(profiles.splice(0).map((profile) => profile.close()));
        assert.deepEqual(errors.flat(), []);
      });
      after(() => Promise.all([browser.close(), site.close()]));
      declare(async () => {
        const folder = mkdtempSync(join(tmpdir(), 'sweepcast-files-'));
        const downloadBehavior = { policy: 'allow', downloadPath: folder };
        profiles.push(new Profile(await browser.createBrowserContext({ downloadBehavior }), site.address, folder));
        return profiles.at(-1);
      });
    });
  }
}

class Profile {
  errors = [];

  constructor(context, address, folder) {
    Object.assign(this, { context, address, folder });
  }

  /** Fills local storage, as an earlier release would have. */
  async withLocalStorage(items) {
    const page = await this.context.newPage();
    await page.goto(`${this.address}#/closest-point`);
    await page.evaluate((items) => void Object.assign(localStorage, items), items);
    await page.close();
    return this;
  }

  /** `prepare` runs in the page before each load. */
  async tab(hash = '', prepare = undefined) {
    const page = await this.context.newPage();
    const tab = new Tab(page, this.folder);
    page.on('pageerror', (error) => this.errors.push(error.message));
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(this.address + hash);
    await tab.ready();
    return tab;
  }

  async close() {
    await this.context.close();
    rmSync(this.folder, { recursive: true });
    return this.errors;
  }
}

class Tab {
  constructor(page, folder) {
    Object.assign(this, { page, folder });
  }

  async ready() {
    await this.page.waitForSelector('.nameplate');
    await this.settle();
  }

  /** Waits until what has happened so far is on screen, and is stored if it can be. */
  async settle() {
    await this.page.bringToFront();
    await this.page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      await frame();
      do await frame();
      while (document.querySelector('.nameplate .storing'));
    });
  }

  async click(...labels) {
    for (const label of labels) {
      await this.page.bringToFront();
      const button = await this.page.waitForSelector(`button[aria-label=${JSON.stringify(label)}]`, { visible: true });
      await button.click();
      await this.settle();
    }
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async texts(selector) {
    await this.settle();
    return this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent.replace(/\s+/g, ' ').trim()));
  }

  names() {
    return this.texts('.outline bdi');
  }

  async title() {
    await this.settle();
    return this.page.$eval('.nameplate input', ({ value }) => value);
  }

  async rename(name) {
    await this.page.focus('.nameplate input');
    await this.page.$eval('.nameplate input', (input) => input.select());
    await this.page.keyboard.type(name);
    await this.press('Enter');
  }

  async notice() {
    const text = await (await this.page.waitForSelector('.notice p')).evaluate(({ textContent }) => textContent);
    await this.click('Dismiss');
    return text;
  }

  /** Chooses a file, and returns the notice that it brings. */
  async open(content, name = 'scene.json', button = 'Open') {
    const path = join(mkdtempSync(join(this.folder, 'chosen-')), name);
    writeFileSync(path, content);
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.click(button)]);
    await chooser.accept([path]);
    return this.notice();
  }

  /** Returns the text of the download. */
  async save() {
    await this.click('Save');
    for (let tries = 0; tries < 600; tries++) {
      const names = readdirSync(this.folder).filter((name) => !name.startsWith('chosen-'));
      // Firefox makes an empty file before it writes beside it.
      const text =
        names.length === 1 && names[0].endsWith('.json') && readFileSync(join(this.folder, names[0]), 'utf8');
      if (text) {
        rmSync(join(this.folder, names[0]));
        this.savedName = names[0];
        return text;
      }
      await pause(50);
    }
    assert.fail('nothing was downloaded');
  }

  async reload() {
    await this.settle();
    await this.page.reload();
    await this.ready();
  }

  /** Whether the browser would ask before the page is left. */
  async asksBeforeLeaving() {
    await this.settle();
    return this.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  }

  async visit(title) {
    await this.page.click(`#scenes ::-p-text(${title})`);
    await this.settle();
  }

  async openList() {
    await this.click('My scenes');
    await this.page.waitForSelector('dialog[open]');
  }

  /** The name and the contents of each scene that is not in the bin. */
  async scenes() {
    await this.openList();
    const names = await this.texts('.scene-list li:not(.deleted) bdi');
    const contents = await this.texts('.scene-list li:not(.deleted) bdi + small');
    await this.click('Close');
    return names.map((name, row) => `${name}: ${contents[row]}`);
  }

  async show(name) {
    await this.openList();
    const row = (await this.texts('.scene-list bdi')).indexOf(name);
    await (await this.page.$$('.scene-list li > :first-child'))[row].click();
    const isDone = (name) =>
      document.querySelector('.nameplate input').value === name || document.querySelector('.problem');
    await this.page.waitForFunction(isDone, {}, name);
  }
}
