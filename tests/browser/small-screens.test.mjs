// The room that the page leaves for the scene, and the size of what a finger must hit.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DESKTOP, PHONE, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const phone = (width, height) => ({ ...PHONE, deviceScaleFactor: 1, viewport: { width, height } });

/** Each has the least width and height of the view while a panel is open. */
const PHONES = [
  { width: 390, height: 780, view: [390, 350] },
  { width: 320, height: 568, view: [320, 180] },
  { width: 780, height: 390, view: [380, 240] },
  { width: 667, height: 375, view: [300, 220] },
  { width: 740, height: 340, view: [300, 190] },
];

/** Copies one of the editor's tools until there are as many as the layout is meant to hold. */
function fillToCapacity() {
  if (location.hash !== '#/editor') return;
  const tools = [...document.querySelectorAll('#toolbar button')];
  for (let count = tools.length; count < 15; count++) tools.at(-1).after(tools[1].cloneNode(true));
}

/** The targets that are smaller than `least`, whose words are cut off, or that a tap cannot reach. */
function faultyTargets(least) {
  const targets = [...document.querySelectorAll('a, button, select')].filter((target) => target.checkVisibility());
  const isFaulty = (target) => {
    // A panel may scroll, but the masthead and the toolbar must show all that they have.
    if (target.closest('.panel')) target.scrollIntoView({ block: 'center' });
    const { left, right, top, bottom, width, height } = target.getBoundingClientRect();
    const isCut = !target.closest('#help') && target.scrollWidth > target.clientWidth + 1;
    const ends = [
      [left + 1, top + height / 2],
      [right - 1, top + height / 2],
      [left + width / 2, top + 1],
      [left + width / 2, bottom - 1],
    ];
    const isReached = ends.every((point) => target.contains(document.elementFromPoint(...point)));
    return Math.min(width, height) < least || isCut || !isReached;
  };
  return targets.filter(isFaulty).map((target) => target.ariaLabel ?? target.textContent);
}

/** The share of the window in which a touch lands on the scene. */
function shareOfScene() {
  const points = Array.from({ length: 2500 }, (_, index) => [
    (((index % 50) + 0.5) / 50) * innerWidth,
    ((Math.floor(index / 50) + 0.5) / 50) * innerHeight,
  ]);
  return points.filter((point) => document.elementFromPoint(...point).id === 'canvas').length / points.length;
}

async function openFull(address, options) {
  const playground = await open(address, options);
  await playground.settle();
  await playground.page.evaluate(fillToCapacity);
  return playground;
}

for (const { width, height, view } of PHONES) {
  test(`at ${width} × ${height}, every target of every scene is in reach and 40 px, and the scene has room`, async () => {
    const playground = await open('#/editor', phone(width, height));
    const { page } = playground;
    const addresses = await page.locator('#scenes a').evaluateAll((links) => links.map(({ hash }) => hash));
    assert.equal(addresses.length, 7);
    for (const address of addresses) {
      await page.locator(`a[href="${address}"]`).first().tap();
      await page.locator(`a[href="${address}"][aria-current]`).waitFor();
      await playground.settle();
      await page.evaluate(fillToCapacity);
      const openTab = page.locator('#tabs [aria-pressed=true]');
      for (const tab of await page.locator('#tabs button').all()) {
        if ((await tab.getAttribute('aria-pressed')) !== 'true') await tab.tap();
        assert.deepEqual(await page.evaluate(faultyTargets, 40), [], address);
        const box = await page.locator('#view').boundingBox();
        assert.ok(box.width >= view[0] && box.height >= view[1], `${address}: ${box.width} × ${box.height}`);
      }
      await openTab.tap();
      const share = await page.evaluate(shareOfScene);
      assert.ok(share > 0.6, `${address}: the scene has ${share} of the window with the panels put away`);
    }
  });
}

test('on an upright phone, the editor’s scene has most of the screen even with a panel open', async () => {
  const { page } = await openFull('#/editor', phone(390, 780));
  assert.equal(await page.locator('.panel:visible').count(), 1);
  assert.ok((await page.evaluate(shareOfScene)) > 0.5);
});

test('on a desktop, 7 links and 15 tools each fit one row, and 19 shapes need no scrolling', async () => {
  const { page } = await openFull('#/editor', DESKTOP);
  assert.deepEqual(await page.evaluate(faultyTargets, 24), []);
  for (const selector of ['#scenes a', '#toolbar button']) {
    const tops = await page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top));
    assert.equal(new Set(tops).size, 1, selector);
  }

  const closest = await openFull('#/closest-point', DESKTOP);
  assert.deepEqual(await closest.page.evaluate(faultyTargets, 24), []);
  const hidden = (bodies) => bodies.map((body) => body.scrollHeight - body.clientHeight);
  assert.deepEqual(await closest.page.locator('.panel > .body').evaluateAll(hidden), [0, 0]);
});
