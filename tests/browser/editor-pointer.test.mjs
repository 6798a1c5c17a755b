// Picking and the gizmo, by mouse and by touch.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support/checks.mjs';
import { DESKTOP, PHONE, sceneFile, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const BALL = { name: 'Ball', type: 'sphere', radius: 1.2, position: [-2, 0, 0] };
/** Its front is the plane z = 0. */
const CRATE = { name: 'Crate', type: 'box', size: [2, 2, 2], position: [2, 0, -1] };
/** Behind everything, and under the panels too. */
const BACKDROP = { name: 'Backdrop', type: 'box', size: [90, 90, 1], position: [0, 0, -5], static: true };

async function openEditor(options, colliders, projection) {
  const editor = await open('#/editor', options);
  await editor.open(sceneFile(colliders, projection));
  return editor;
}

async function click(editor, x, y) {
  await editor.page.mouse.click(...(await editor.at(x, y)));
  return editor.selected();
}

const shifted = ([x, y], right, down = 0) => [x + right, y + down];

for (const deviceScaleFactor of [1, 2]) {
  const screen = { ...DESKTOP, deviceScaleFactor };

  test(`hover lights, and a click selects and shows the hit, at pixel ratio ${deviceScaleFactor}`, async () => {
    const editor = await openEditor(screen, [BALL, CRATE]);
    const onCrate = await editor.at(2.7, -0.7);
    const unlit = (await editor.picture()).pixel(onCrate);
    await editor.page.mouse.move(...onCrate);
    assert.equal(await editor.hovered(), 'Crate');
    assert.ok((await editor.picture()).pixel(onCrate)[1] > unlit[1] + 20);

    assert.equal(await click(editor, 2.7, -0.7), 'Crate');
    near(await editor.numbers('Hit point'), [2.7, -0.7, 0], 0.03);
    assert.deepEqual(await editor.numbers('Normal'), [0, 0, 1]);
    const picture = await editor.picture();
    assert.equal(picture.colourAt(onCrate), 'white');
    assert.ok(picture.find('selected').length > 200);

    await editor.press('o');
    assert.equal(await click(editor, -2, 0.72), 'Ball');
    near(await editor.numbers('Hit point'), [-2, 0.72, 0.96], 0.03);
    near(await editor.numbers('Normal'), [0, 0.6, 0.8], 0.03);
    assert.equal(await click(editor, 0, -3.5), undefined);
  });

  test(`nothing is picked through a panel or after an orbit, at pixel ratio ${deviceScaleFactor}`, async () => {
    const editor = await openEditor(screen, [BACKDROP]);
    const { page } = editor;
    const heading = await page.getByRole('heading', { name: 'Events' }).boundingBox();
    const onPanel = [heading.x + 100, heading.y + 10];
    const inView = await editor.at(0, 2);
    await page.mouse.move(...inView);
    assert.equal(await editor.hovered(), 'Backdrop');
    await page.mouse.click(...onPanel);
    await editor.button('Turn').click();
    assert.deepEqual([await editor.selected(), await editor.hovered()], [undefined, undefined]);
    await editor.drag(onPanel, inView);
    assert.equal(await editor.selected(), undefined);

    // An orbit that ends where it began is still no click.
    await editor.drag(inView, shifted(inView, 30), async () => {
      assert.equal(await editor.hovered(), undefined);
      assert.ok(JSON.parse(await editor.save()).camera.position[0] < -1);
      await page.mouse.move(...inView);
    });
    await page.mouse.click(...inView, { button: 'right' });
    assert.equal(await editor.selected(), undefined);

    // The backdrop was there to be picked: it shows in the gap beside the panel.
    await page.mouse.click(heading.x - 6, heading.y + 10);
    assert.equal(await editor.selected(), 'Backdrop');
  });

  test(`the gizmo moves its collider and selects nothing, at pixel ratio ${deviceScaleFactor}`, async () => {
    const editor = await openEditor(screen, [BALL, CRATE, BACKDROP]);
    assert.equal(await click(editor, -2.6, -0.6), 'Ball');
    const arrow = (await editor.picture()).handle('x');

    // It ends over the crate.
    const reach = (await editor.at(2, 0))[0] - (await editor.at(0, 0))[0];
    await editor.drag(arrow, shifted(arrow, reach), async () => assert.equal(await editor.hovered(), undefined));
    assert.equal(await editor.selected(), 'Ball');
    near(await editor.vector('Position'), [0, 0, 0], 0.03);
    assert.deepEqual(await editor.events(), ['begin Ball + Crate']);
    assert.equal((await editor.picture()).colourAt(await editor.at(2.7, -0.7)), 'touching');
    near(JSON.parse(await editor.save()).camera.position, [0, 0, 12], 1e-9);

    await editor.button('Undo').click();
    assert.deepEqual(await editor.vector('Position'), [-2, 0, 0]);
    assert.equal((await editor.events())[0], 'end Ball + Crate');
    assert.equal((await editor.picture()).colourAt(await editor.at(2.7, -0.7)), 'idle');
  });
}

test('the gizmo scales and turns, and Escape gives up a drag', async () => {
  const editor = await openEditor(DESKTOP, [{ ...CRATE, position: [0, 0, 0] }], 'orthographic');
  assert.equal(await click(editor, -0.7, -0.7), 'Crate');
  const centre = await editor.at(0, 0);
  await editor.button('Scale').click();
  const cube = (await editor.picture()).handle('x');
  await editor.drag(cube, shifted(cube, cube[0] - centre[0]));
  near(await editor.vector('Scale'), [2, 1, 1], 0.03);
  await editor.drag(centre, shifted(centre, -100));
  near(await editor.vector('Scale'), [1, 0.5, 0.5], 0.03);

  await editor.button('Turn').click();
  // The ring round y is seen edge on. three.js turns by 20 radians for a drag as long as the camera's distance.
  await editor.drag(await editor.at(0.6, 0), await editor.at(0.6 + (12 / 20) * (Math.PI / 4), 0));
  near(await editor.vector('Rotation'), [0, 45, 0], 2);

  await editor.button('Move').click();
  const arrow = (await editor.picture()).handle('y');
  await editor.drag(arrow, shifted(arrow, 0, 50), async () => {
    assert.ok((await editor.vector('Position'))[1] < -0.5);
    await editor.press('Delete', 'Escape');
    await editor.page.mouse.move(...shifted(arrow, 0, 80));
  });
  assert.deepEqual(await editor.vector('Position'), [0, 0, 0]);
  near(JSON.parse(await editor.save()).camera.position, [0, 0, 12], 1e-9);
});

for (const [device, options] of Object.entries({ mouse: DESKTOP, finger: { ...PHONE, deviceScaleFactor: 1 } })) {
  test(`a ${device} that wobbles on the gizmo moves nothing, and picks what is behind it`, async () => {
    const editor = await openEditor(options, [BALL, BACKDROP]);
    await click(editor, -2.6, -0.6);
    const arrow = (await editor.picture()).handle('y');
    if (device === 'mouse') await editor.drag(arrow, shifted(arrow, 0, -4));
    else await editor.touch([[arrow], [shifted(arrow, 0, -4)]]);
    assert.equal(await editor.selected(), 'Backdrop');
    assert.deepEqual(JSON.parse(await editor.save()).colliders, [BALL, BACKDROP]);
  });
}

test('in an orthographic view the gizmo works behind the camera, and turns at one rate at any zoom', async () => {
  const editor = await openEditor(DESKTOP, [{ ...CRATE, position: [0, 0, 20] }], 'orthographic');
  await click(editor, -0.7, -0.7);
  const centre = await editor.at(0, 0);
  const turns = [];
  await editor.button('Turn').click();
  for (const zoom of [[], Array(8).fill('-')]) {
    await editor.press(...zoom);
    await editor.drag(shifted(centre, 25), shifted(centre, 45));
    turns.push((await editor.vector('Rotation'))[1]);
    await editor.press('ControlOrMeta+z');
  }
  assert.ok(turns[0] > 20);
  near(turns[1], turns[0], 0.5);

  await editor.button('Move').click();
  const arrow = (await editor.picture()).handle('x');
  await editor.drag(arrow, shifted(arrow, (await editor.at(1, 0))[0] - centre[0]));
  near(await editor.vector('Position'), [0.85 ** -8, 0, 20], 0.1);
});

test('a plane is picked only where it is drawn, a sensor is picked, and a disabled collider is not', async () => {
  const editor = await openEditor(DESKTOP, [
    { name: 'Pane', type: 'plane', normal: [0, 0, 1], distance: 0, position: [0, 2.5, 0] },
    { ...CRATE, name: 'Zone', position: [2.5, -2, -2], sensor: true },
    { ...BALL, position: [-2.5, -2, 0], enabled: false },
  ]);
  assert.equal(await click(editor, 0.5, 2), 'Pane');
  assert.equal(await click(editor, 2.5, -2), 'Zone');
  assert.equal(await click(editor, -2.5, -2), undefined);
});

test('on a phone, a tap selects, a finger drags the gizmo, and a swipe or a pinch selects nothing', async () => {
  const editor = await openEditor(PHONE, [BALL, CRATE]);
  const [onBall, onCrate] = [await editor.at(-2.6, -0.6), await editor.at(2, 0)];
  await editor.touch([[onBall], [onBall, onCrate]]);
  assert.equal(await editor.selected(), undefined);

  await editor.touch([[onBall], [shifted(onBall, 3, 2)]]);
  assert.equal(await editor.selected(), 'Ball');
  assert.ok(await editor.page.getByText('Hit point').isVisible());
  const arrow = (await editor.picture()).handle('x');
  const end = shifted(arrow, onCrate[0] - (await editor.at(0, 0))[0]);
  // A second finger that lands and moves meanwhile is ignored, and a cancelled touch ends the drag.
  await editor.touch([[arrow], [end], [end, [60, 150]], [end, [20, 190]]], 'touchCancel');
  near(await editor.vector('Position'), [0, 0, 0], 0.05);
  assert.deepEqual(await editor.events(), ['begin Ball + Crate']);

  await editor.touch([[[60, 400]], [[100, 400]], [[140, 400]]]);
  await editor.touch([
    [[150, 410]],
    [
      [150, 410],
      [240, 410],
    ],
    [
      [105, 410],
      [285, 410],
    ],
  ]);
  assert.equal(await editor.selected(), 'Ball');
  const { position } = JSON.parse(await editor.save()).camera;
  assert.ok(position[0] < -1, 'the swipe orbits');
  near(Math.hypot(...position), 6, 0.5);

  await editor.button('Add').tap();
  await editor.button('Ray').tap();
  await editor.button('Scene').tap();
  await editor.page.getByRole('radio', { name: 'Crate' }).tap();
  await editor.button('Delete').tap();
  assert.deepEqual(await editor.names(), ['Ball', 'Ray']);
});
