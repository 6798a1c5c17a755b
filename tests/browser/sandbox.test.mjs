// The sandbox, played by keys, mouse and touch.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support/checks.mjs';
import { PHONE, setUpPlayground } from '../support/playground.mjs';
import { openWalk } from '../support/playground-walk.mjs';

const open = setUpPlayground();

/** Few pixels, since a machine without a GPU draws every one of them. */
const SMALL = { viewport: { width: 400, height: 400 } };
/** Long enough for an edit's dust to go. */
const DUST_SECONDS = 0.8;

const openSandbox = (options = SMALL) => openWalk(open, options, '#/sandbox');
const aimHeight = (state) => Number(state['Aim point'].split(', ')[1]);

async function tap(sandbox, key) {
  await sandbox.playground.press(key);
  return sandbox.play(0.1);
}

/** How many pixels of the uncovered area differ clearly. */
function difference(first, second) {
  const { x, y, width, height } = first.view;
  let count = 0;
  for (let row = Math.ceil(y); row < y + height - 1; row++) {
    for (let column = Math.ceil(x); column < x + width - 1; column++) {
      const other = second.pixel([column, row]);
      if (first.pixel([column, row]).some((channel, index) => Math.abs(channel - other[index]) > 12)) count++;
    }
  }
  return count;
}

test('by keys: earth is dug and heaped, a block is built and dug, and undo brings back the picture', async () => {
  const sandbox = await openSandbox();
  const { playground } = sandbox;
  const start = await sandbox.play();
  const before = await playground.picture();
  assert.deepEqual([start['Standing on'], start['Aimed at']], ['Terrain', 'Terrain']);

  await tap(sandbox, 'Digit2');
  const heaped = await tap(sandbox, 'KeyG');
  assert.ok(aimHeight(heaped) > aimHeight(start) + 0.2);
  assert.ok(aimHeight(await tap(sandbox, 'KeyF')) < aimHeight(heaped) - 0.2);
  await tap(sandbox, 'Digit1');
  assert.equal((await tap(sandbox, 'KeyG'))['Aimed at'], 'Brick');
  assert.equal((await tap(sandbox, 'KeyF'))['Aimed at'], 'Terrain');
  await sandbox.hold('KeyG', 0.6);
  assert.equal((await sandbox.play(DUST_SECONDS))['Saved states'], '5');
  const built = await playground.picture();
  assert.ok(built.find('idle').length > before.find('idle').length + 200, 'the blocks are drawn');

  await playground.press('KeyZ', 'KeyZ', 'KeyZ', 'ControlOrMeta+z');
  await playground.button('Undo').click();
  await sandbox.page.mouse.move(0, 0);
  assert.deepEqual(await sandbox.play(0.1), start);
  assert.ok(difference(before, built) > 500);
  assert.equal(difference(before, await playground.picture()), 0);
  assert.equal(await playground.button('Undo').getAttribute('aria-disabled'), 'true');
});

test('a cave mouth is opened, walked into and dug, and Home and Reset lead out', async () => {
  const sandbox = await openSandbox();
  const { playground } = sandbox;
  const start = await sandbox.play();
  const before = await playground.picture();
  assert.equal(
    (await tap(sandbox, 'KeyC'))['Aimed at'],
    'Nothing',
    'the crosshair goes through the hole, and out of reach',
  );
  await sandbox.play(DUST_SECONDS);
  assert.ok(difference(before, await playground.picture()) > 2000, 'the hole is drawn');

  await sandbox.holdUntil('KeyW', ({ y }) => y === -6);
  const inside = await sandbox.play(0.5);
  assert.equal(inside['Standing on'], 'Blocks');
  assert.notEqual((await tap(sandbox, 'KeyF'))['Aim point'], inside['Aim point']);
  await playground.press('KeyC');
  assert.match(await playground.notice(), /out of doors/);

  assert.equal((await tap(sandbox, 'KeyH')).Position, start.Position);
  await playground.button('Reset').click();
  assert.deepEqual(await sandbox.play(0.1), { ...start, 'Saved states': '3' });
});

test('by mouse: the first click only captures it, and then the right button builds and the left digs', async () => {
  const sandbox = await openSandbox();
  const { page, playground } = sandbox;
  const click = async (button) => {
    await page.mouse.down({ button });
    await page.mouse.up({ button });
    return sandbox.play(0.1);
  };
  await page.mouse.move(200, 250);
  assert.equal((await click('left'))['Saved states'], '0');
  await page.waitForFunction(() => document.pointerLockElement);
  const ring = (await playground.picture()).find('touching').length;
  assert.equal((await click('right'))['Aimed at'], 'Brick');
  const dug = await click('left');
  assert.deepEqual([dug['Aimed at'], dug['Saved states']], ['Terrain', '2']);

  await page.mouse.move(200, 130, { steps: 2 });
  assert.equal((await click('left'))['Aimed at'], 'Nothing');
  assert.match(await page.textContent('.notice p'), /^Nothing is within reach/);
  assert.ok((await playground.picture()).find('touching').length < ring - 100, 'the ring is gone');
});

test('by touch: the buttons build, dig and undo, and the stick walks', async () => {
  const sandbox = await openSandbox({ ...PHONE, deviceScaleFactor: 1, viewport: { width: 320, height: 568 } });
  const { page, playground } = sandbox;
  const start = await sandbox.play();
  const use = async (name) => {
    await playground.button(name).tap();
    return (await sandbox.play(0.1))['Aimed at'];
  };
  const seen = [];
  for (const name of ['Build', 'Dig', 'Undo', 'Undo', 'Cave']) seen.push(await use(name));
  assert.deepEqual(seen, ['Brick', 'Terrain', 'Brick', 'Terrain', 'Nothing']);

  const { x, y, width } = await page.locator('.stick').boundingBox();
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + width / 2, y: y + 10 }],
  });
  const moved = await sandbox.play(0.4);
  near(moved.x, start.x, 0.05);
  assert.ok(moved.z < start.z - 1.5);
});
