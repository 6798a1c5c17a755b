// What the browser keeps, in Chrome and in Firefox.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertSameScene, inEachBrowser, linkTo } from '../support/editor-tabs.mjs';
import { sceneFile } from '../support/playground.mjs';

const sample = (version) => readFileSync(new URL(`../scenes/version-${version}.json`, import.meta.url), 'utf8');
const ball = (name) => sceneFile([{ name, type: 'sphere', radius: 1 }]);

/** As many bytes as 250,000 triangles, which is twice what local storage holds. It is quick to draw. */
const BULKY = (() => {
  const vertices = Float32Array.from({ length: 9 * 250_000 }, (_, index) => Math.sin(index));
  const packed = { float32: Buffer.from(vertices.buffer).toString('base64') };
  const geometry = { type: 'mesh', vertices: packed, indices: [0, 1, 2] };
  return sceneFile([{ name: 'Model', type: 'mesh', geometry: 0 }], 'perspective', [geometry]);
})();

/** Writes fail for as long as `window.isFull` is set. */
function fillableStorage() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    if (window.isFull && this.name === 'bodies') throw new DOMException('No room', 'QuotaExceededError');
    return put.apply(this, args);
  };
}

inEachBrowser((newProfile) => {
  test('a scene, its name and its camera survive a reload, a visit to another scene and a new tab', async () => {
    const profile = await newProfile();
    const tab = await profile.tab();
    await tab.open(sample(1));
    await tab.rename('<b>Yard</b>');
    await tab.click('Box');
    const before = await tab.save();
    await tab.press('ArrowLeft', 'ArrowLeft');
    await tab.visit('Closest point');
    await tab.visit('Editor');
    await tab.ready();
    await tab.press('ArrowRight', 'ArrowRight');
    await tab.reload();
    assertSameScene(await tab.save(), before);
    assert.equal(await tab.asksBeforeLeaving(), false);
    await tab.page.close();

    const next = await profile.tab();
    assertSameScene(await next.save(), before);
    await next.click('Cone');
    assert.deepEqual(await next.scenes(), [
      `<b>Yard</b>: 8 colliders: … ${JSON.parse(before).colliders[5].name}, Box, Cone`,
    ]);
  });

  test('two tabs that edit in turn each keep their own scene, and push out no other', async () => {
    const profile = await newProfile();
    const first = await profile.tab();
    for (const name of ['Old', 'Yard']) await first.open(ball(name), `${name}.json`);
    const second = await profile.tab();
    await second.click('Ray');
    assert.equal(
      await second.notice(),
      'Another tab has this scene open or has changed it, so your edits go to a copy: "Yard 2".',
    );
    await first.reload();
    assert.deepEqual(await first.names(), ['Yard']);
    for (let turn = 0; turn < 6; turn++) {
      await first.click('Box');
      await second.click('Ray');
    }
    for (const tab of [first, second]) await tab.reload();
    assert.deepEqual([(await first.names()).at(-1), (await second.names()).at(-1)], ['Box 6', 'Ray 7']);
    assert.deepEqual(await first.scenes(), [
      'Yard 2: 8 colliders: … Ray 5, Ray 6, Ray 7',
      'Yard: 7 colliders: … Box 4, Box 5, Box 6',
      'Old: 1 collider: Old',
    ]);
  });

  test('tabs without locks do not overwrite one another either', async () => {
    const withoutLocks = () => Object.defineProperty(navigator, 'locks', { value: undefined });
    const profile = await newProfile();
    const first = await profile.tab('', withoutLocks);
    await first.open(ball('A'));
    await (await profile.tab('', withoutLocks)).click('Ray');
    await first.click('Box');
    assert.deepEqual(await first.scenes(), ['scene 2: 2 colliders: A, Box', 'scene: 2 colliders: A, Ray']);
  });

  test('an edit of a shared link in one tab leaves another tab its own scene', async () => {
    const profile = await newProfile();
    const first = await profile.tab();
    await first.open(ball('Mine'));
    const second = await profile.tab(linkTo(ball('Theirs')));
    await second.notice();
    await second.click('Box');
    await first.reload();
    assert.deepEqual(await first.names(), ['Mine']);
    await first.show('Shared scene');
    assert.deepEqual(await first.names(), ['Theirs', 'Box']);
  });

  test('a large scene is kept through New, Undo, Example and a reload, and is too large only for a link', async () => {
    const tab = await (await newProfile()).tab();
    await tab.open(BULKY, 'Large.json');
    await tab.click('Share');
    assert.match(await tab.notice(), /^The scene is too large to share: .* the limit is 1,000,000. Save it/);
    await tab.click('New', 'Undo', 'Box', 'Example');
    assert.deepEqual(await tab.texts('.notice'), []);
    await tab.reload();
    assert.equal(await tab.title(), 'Example');
    await tab.show('Large');
    const { colliders, geometries } = JSON.parse(await tab.save());
    assert.deepEqual([colliders.length, geometries], [2, JSON.parse(BULKY).geometries]);
  });

  test('a geometry that is deleted and brought back by Undo is stored again', async () => {
    const tab = await (await newProfile()).tab();
    await tab.click('New', 'Mesh', 'Skin');
    const before = await tab.save();
    await tab.reload();
    await tab.page.click('.outline input');
    await tab.click('Delete', 'Undo');
    await tab.reload();
    assertSameScene(await tab.save(), before);
  });

  test('a double click on a bin deletes one scene, which can be restored until the bin is emptied', async () => {
    const tab = await (await newProfile()).tab();
    for (const name of ['A', 'B', 'C']) await tab.open(ball(name), `${name}.json`);
    const rows = async () => (await tab.scenes()).map((row) => row[0]).join('');
    await tab.openList();
    await tab.page.click('[aria-label="Delete B"]', { count: 2, delay: 60 });
    await tab.click('Close');
    assert.equal(await rows(), 'CA');
    await tab.reload();
    await tab.openList();
    await tab.click('Restore B', 'Delete A', 'Delete C', 'Empty the bin', 'Erase 2 scenes for good');
    await tab.page.waitForFunction(() => !document.querySelector('.scene-list .deleted'));
    await tab.click('Close');
    assert.deepEqual([await rows(), await tab.names()], ['B', []]);
    // C was on screen, so it is still in the history.
    await tab.click('Undo');
    await tab.scenes();
    await tab.reload();
    assert.deepEqual([await rows(), await tab.names()], ['CB', ['C']]);
  });

  test('Undo goes back through scenes as they were left, and takes none of them apart', async () => {
    const tab = await (await newProfile()).tab();
    await tab.click('New', 'Box', 'Cone');
    await tab.rename('Level');
    await tab.click('New', 'Sphere', 'Undo', 'Undo');
    assert.deepEqual(await tab.names(), ['Box', 'Cone']);
    await tab.click('Undo');
    assert.equal(await tab.title(), 'Example');
    await tab.click('Redo', 'New');
    await tab.show('Level');
    await tab.click('Ray', 'New', ...Array(6).fill('Undo'));
    assert.equal(await tab.title(), 'Example');
    await tab.reload();
    assert.deepEqual(await tab.scenes(), ['Level: 3 colliders: Box, Cone, Ray', 'Untitled: Empty']);
  });

  test('a scene that another tab has open cannot be deleted until that tab lets go of it', async () => {
    const profile = await newProfile();
    const first = await profile.tab();
    await first.open(ball('A'), 'A.json');
    const second = await profile.tab();
    await second.click('New');
    const tryToDelete = async () => {
      await second.openList();
      const [row] = await second.texts('.scene-list li');
      await second.click('Delete A', 'Close');
      return [row.includes('Open in another tab'), await second.scenes()];
    };
    assert.deepEqual(await tryToDelete(), [true, ['A: 1 collider: A']]);
    await first.click('New');
    assert.deepEqual(await tryToDelete(), [false, []]);
  });

  test('a name that is still being typed is stored when the page is left', async () => {
    const tab = await (await newProfile()).tab();
    await tab.open(ball('A'), 'A.json');
    await tab.page.click('.nameplate input');
    await tab.press('End', 'b');
    assert.equal(await tab.asksBeforeLeaving(), true);
    await tab.reload();
    assert.equal(await tab.title(), 'Ab');
  });

  test('all that is in local storage moves over whole, even what cannot be read', async () => {
    const newer = sample(1).replace('"version": 1', '"version": 99');
    const earlier = (day) => `sweepcast-scene/earlier/2026-03-${day}T10:00:00.000Z`;
    const profile = await newProfile();
    await profile.withLocalStorage({
      'sweepcast-scene': sample(2),
      [earlier(11)]: sample(1),
      [earlier(12)]: newer,
      ...Object.fromEntries([13, 14, 15, 16, 17, 18, 19, 20].map((day) => [earlier(day), ball(`Day ${day}`)])),
      other: 'Not the playground’s',
    });
    const tab = await profile.tab();
    assertSameScene(await tab.save(), sample(2));
    assert.deepEqual(await tab.page.evaluate(() => Object.keys(localStorage)), ['other']);
    await tab.click('Box');
    await tab.reload();
    assert.deepEqual(JSON.parse(await tab.save()).geometries, JSON.parse(sample(2)).geometries);
    await tab.show('Earlier scene 2');
    assert.match(await tab.notice(), /^Cannot open "Earlier scene 2": it has version 99/);
    await tab.show('Earlier scene');
    assertSameScene(await tab.save(), sample(1));
    const scenes = await tab.scenes();
    assert.deepEqual([scenes.length, scenes[1]], [11, 'Earlier scene 10: 1 collider: Day 20']);
  });

  test('when storage is full, scenes are held and the browser asks, until they are saved or stored', async () => {
    const tab = await (await newProfile()).tab('', fillableStorage);
    await tab.open(ball('A'), 'A.json');
    await tab.page.evaluate(() => Object.assign(window, { isFull: true }) && undefined);
    await tab.click('Box');
    assert.match(await tab.notice(), /storage is full, so a reload would lose the scene/);
    await tab.click('Example');
    await tab.visit('Closest point');
    await tab.visit('Editor');
    assert.equal(await tab.asksBeforeLeaving(), true);
    await tab.show('A');
    assert.deepEqual([await tab.names(), await tab.texts('.nameplate small')], [['A', 'Box'], ['Not stored']]);
    await tab.save();
    assert.equal(await tab.asksBeforeLeaving(), false);

    await tab.click('New', 'Ray');
    assert.equal((await tab.texts('.problem')).length, 1);
    await tab.page.evaluate(() => Object.assign(window, { isFull: false }) && undefined);
    await tab.click('Cone');
    await tab.page.waitForSelector('.problem', { hidden: true });
    await tab.reload();
    assert.deepEqual((await tab.scenes()).sort(), ['A: 2 colliders: A, Box', 'Untitled: 2 colliders: Ray, Cone']);
  });

  test('a browser that blocks its storage is told so, and still edits', async () => {
    const tab = await (await newProfile()).tab('', () => {
      const get = () => {
        throw new DOMException('Denied', 'SecurityError');
      };
      for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) Object.defineProperty(window, name, { get });
    });
    await tab.click('New', 'Box');
    assert.match(await tab.notice(), /storage is blocked/);
    assert.deepEqual([await tab.scenes(), await tab.asksBeforeLeaving()], [['Untitled: 1 collider: Box'], true]);
    await tab.save();
  });
});
