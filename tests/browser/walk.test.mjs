// Walk, played by keys, mouse and touch, and in a model of the visitor's.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { dataFile, LEVELS, needing, SQUARE_OBJ } from '../support/models.mjs';
import { PHONE, setUpPlayground } from '../support/playground.mjs';
import { importPlayground } from '../support/playground-source.mjs';
import { boxesObj, house, openWalk, roomObj, slab } from '../support/playground-walk.mjs';

const open = setUpPlayground();

/** Few pixels, since a machine without a GPU draws every one of them. */
const SMALL = { viewport: { width: 400, height: 400 } };
const MIDDLE = [200, 200];
const START = '0.00, 0.00, 4.00';
const isOn = (name) => (state) => state['Standing on'] === name;

test('by keys: up the stairs, over a gem, across on the platform, and a shot at a target', async () => {
  const walk = await openWalk(open, SMALL);
  const climb = await walk.holdUntil('KeyW', ({ z }) => z < -12.5);
  const heights = climb.filter(isOn('Stairs')).map(({ y }) => y);
  assert.ok(heights.length > 4 && heights.every((y, step) => y > (heights[step - 1] ?? 0)), `${heights}`);
  const top = climb.at(-1);
  assert.deepEqual([top['Standing on'], top.y, top.Gems, top.Score], ['Terrace', 2, '2/11', '200']);

  await walk.play(0.6);
  await walk.holdUntil('KeyW', ({ z }) => z < -15);
  const ride = await walk.until(({ z }) => z < -26.5);
  assert.ok(ride.every(isOn('Platform')));
  assert.ok(ride.at(-1).x > 0.5, 'it turns its rider too');
  assert.equal(ride.at(-1).Gems, '3/11');
  await walk.holdUntil('KeyW', isOn('Landing'));

  const shots = await walk.holdUntil('KeyF', ({ Targets }) => Targets === '1/5');
  assert.deepEqual([shots.at(-1)['Last hit'], shots.at(-1).Score, shots.at(-1).Falls], ['Target', '550', '0']);
  await walk.playground.press('KeyR');
  const { Position, Score, Time } = await walk.play();
  assert.deepEqual([Position, Score, Time], [START, '0', '0:00']);
});

test('keys go by their place, are let go on blur, and are left to dialogs and buttons', async () => {
  const walk = await openWalk(open, SMALL);
  const { page, playground } = walk;
  await playground.press('k');
  assert.equal((await walk.hold('KeyW', 0.2)).Position, START);
  await playground.press('Escape');

  // The key in the place of W, on a French keyboard.
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z' });
  assert.ok((await walk.play(0.2)).z < 3.5);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  const { Position } = await walk.play(0.5);
  assert.equal((await walk.play(0.2)).Position, Position);

  await playground.button('Restart').press('Space');
  assert.equal((await walk.play(0.1)).Position, START);
  await playground.press('Space');
  assert.ok((await walk.play(0.2)).y > 1, 'a tap between two frames jumps');
});

test('the mouse is captured, looks and fires, and the next scene has it and its camera back', async () => {
  const walk = await openWalk(open, SMALL);
  const { page, playground } = walk;
  await page.mouse.click(200, 250);
  await page.waitForFunction(() => document.pointerLockElement);
  assert.equal((await walk.play(0.2))['Last hit'], 'Plaza');
  await page.mouse.move(375, 250, { steps: 2 });
  await page.mouse.down();
  assert.equal((await walk.play(0.2)).Targets, '1/5');
  await page.mouse.up();
  const { x, z } = await walk.hold('KeyW', 0.2);
  near(Math.atan2(x, 4 - z), 0.44, 0.03);

  await page.evaluate(() => location.assign('#/closest-point'));
  await page.waitForFunction(() => !document.pointerLockElement);
  const before = await playground.picture();
  await playground.drag([30, 130], [130, 130]);
  assert.notDeepEqual((await playground.picture()).find('white'), before.find('white'));
});

test('by touch: a drag looks, and the stick and both buttons work at once', async () => {
  const walk = await openWalk(open, { ...PHONE, deviceScaleFactor: 1 });
  const { page, playground } = walk;
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  await playground.touch([[[150, 300]], [[180, 300]], [[212, 300]]]);
  const stick = await middleOf(page.locator('.stick'));
  const buttons = await Promise.all(['Jump', 'Fire'].map((name) => middleOf(playground.button(name))));
  const fingers = [{ ...stick, y: stick.y - 50 }, ...buttons].map((finger, id) => ({ ...finger, id }));
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers });
  const { x, y, z, Targets } = await walk.play(0.3);
  near(Math.atan2(x, 4 - z), 0.43, 0.03);
  assert.ok(y > 1 && z < 3.5, `${y}, ${z}`);
  assert.equal(Targets, '1/5');

  await session.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
  const { Position } = await walk.play(1);
  assert.equal((await walk.play(0.1)).Position, Position);
});

test('a dropped model is walked in, a bad file changes nothing, and the islands come back', async () => {
  const walk = await openWalk(open, SMALL);
  const { page, playground } = walk;
  await playground.drop([new File([roomObj()], '<img src=x>.obj')], MIDDLE);
  assert.equal(await playground.notice(), 'Walking in "<img src=x>.obj": 12 triangles.');
  const start = await walk.play();
  const moved = await walk.hold('KeyW', 0.3);
  assert.deepEqual([moved['Standing on'], moved.y], ['Model', -2]);
  assert.ok(Math.hypot(moved.x - start.x, moved.z - start.z) > 1);

  for (const [name, content, cause] of [
    ['notes.txt', 'Hello', /it is not a model \(\.glb, \.gltf or \.obj\)/],
    ['empty.glb', '', /it is empty/],
    ['wall.obj', SQUARE_OBJ, /it has no floor/],
  ]) {
    await playground.drop([new File([content], name)], MIDDLE);
    assert.match(await playground.notice(), new RegExp(`^Cannot walk in "${name}": ${cause.source}`));
    assert.deepEqual(await walk.play(), moved);
  }

  await playground.button('Smaller').click();
  assert.equal((await walk.play()).y, -3);
  assert.equal(await playground.notice(), 'The model is scaled by 1.5, so that its longest side measures 30 m.');
  await playground.button('Islands').click();
  assert.equal((await walk.play()).Position, START);
  const choosing = page.waitForEvent('filechooser');
  await playground.button('Model').click();
  await (await choosing).setFiles({ name: 'room.obj', mimeType: 'text/plain', buffer: Buffer.from(roomObj()) });
  assert.match(await playground.notice(), /^Walking in "room.obj"/);
  assert.deepEqual(await walk.play(), start);
});

test('a level with a ceiling starts inside, and the player can choose another start', async () => {
  const walk = await openWalk(open, SMALL);
  const { playground } = walk;
  await playground.drop([new File([boxesObj([slab(20, 0.5), ...house()])], 'house.obj')], MIDDLE);
  await playground.notice();
  near((await walk.play()).y, -2, 0.02);
  await playground.button('Next floor').click();
  assert.equal(await playground.notice(), 'Floor 2 of 2.');
  const onRoof = await walk.play();
  near(onRoof.y, 2.5, 0.02);

  await walk.hold('KeyW', 0.3);
  const chosen = await walk.play(0.5);
  assert.notEqual(chosen.Position, onRoof.Position);
  await playground.button('Start here').click();
  await walk.hold('KeyW', 0.2);
  await playground.press('KeyR');
  assert.equal((await walk.play()).Position, chosen.Position);
});

test('a level on a large ground plane is sized by what stands on it, and any scaling is announced', async () => {
  const { playground } = await openWalk(open, SMALL);
  const notice = async (boxes, unit) => {
    await playground.drop([new File([boxesObj(boxes, unit)], 'a.obj')], MIDDLE);
    return (await playground.notice()).replace(/^Walking in "a.obj": \d+ triangles\. ?/, '');
  };
  assert.equal(await notice([slab(2000), ...house()], 1), '');
  assert.equal(
    await notice([slab(2000), ...house()], 100),
    'The model is scaled by 0.02, so that what stands on its ground plane measures 40 m.',
  );
  assert.equal(
    await notice([slab(20), ...house()], 0.1),
    'The model is scaled by 20, so that its longest side measures 40 m.',
  );
});

test('Space jumps after a dialog, the file chooser or any clicked button', async () => {
  const walk = await openWalk(open, SMALL);
  const { page, playground } = walk;
  let choosers = 0;
  page.on('filechooser', () => choosers++);
  const use =
    (name, how, ...keys) =>
    async () => {
      await (how === 'click' ? playground.button(name).click() : playground.button(name).press(how));
      await playground.press(...keys);
    };
  for (const act of [
    use('Keys', 'click', 'Escape'),
    use('Keys', 'Enter', 'Escape'),
    use('Model', 'click'),
    use('Model', 'Enter'),
    use('Controls', 'click'),
  ]) {
    await act();
    await playground.press('Space');
    assert.ok((await walk.play(0.2)).y > 1);
    await playground.press('KeyR');
  }
  assert.deepEqual([choosers, await page.locator('dialog[open]').count()], [2, 0]);
});

test('Space plays after a dialog in a scene that has no character, too', async () => {
  const playground = await open('#/sweep', SMALL);
  await playground.button('Keys').click();
  await playground.press('Escape', 'Space');
  assert.deepEqual(
    [await playground.button('Pause').count(), await playground.page.locator('dialog[open]').count()],
    [1, 0],
  );
});

test('the score stands still after the finish', async () => {
  // So low a room has no space for targets, so its finish is open from the start.
  const file = new File([roomObj({ height: 2 })], 'room.obj');
  const { readModel, modelLevel } = await importPlayground(
    '/src/model-file/read.ts',
    '/src/walk/levels/model-level.ts',
  );
  const { pieces, start } = modelLevel(await readModel(file, []));
  const [, finish, ...gems] = pieces.map(({ entry }) => new Vector3(...entry.position));
  const [gem] = gems.sort((a, b) => a.distanceTo(finish) - b.distanceTo(finish));

  const walk = await openWalk(open, SMALL);
  await walk.playground.drop([file], MIDDLE);
  await walk.playground.notice();
  const finished = await walk.headFor(finish, start.yaw, (state) => state['In zone'] === 'Finish');
  assert.equal(await walk.page.locator('.result strong').textContent(), `${finished.Score} points`);
  const later = await walk.headFor(gem, start.yaw, (state) => state['In zone'] === 'Gem');
  assert.deepEqual([later.Score, later.Gems], [finished.Score, finished.Gems]);
});

const [[REAL_LEVEL]] = LEVELS;

test(`${REAL_LEVEL} is drawn and walked in`, needing(REAL_LEVEL), async () => {
  const walk = await openWalk(open, SMALL);
  await walk.playground.drop([dataFile(REAL_LEVEL)], MIDDLE);
  assert.match(await walk.playground.notice(), /^Walking in/);
  assert.equal((await walk.hold('KeyW', 0.2))['Standing on'], 'Model');
  assert.ok((await walk.playground.picture()).find('static', 4).length > 10_000);
});
