// Selecting by rectangle, by lasso and near a line, acting on several colliders at once, and measuring.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support/checks.mjs';
import { DESKTOP, PHONE, sceneFile, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const ball = (name, x, y) => ({ name, type: 'sphere', radius: 0.5, position: [x, y, 0] });
const BALLS = [ball('A', -2, 0), ball('B', 2, 0), ball('C', 0, -3)];
const WALL = { name: 'Wall', type: 'plane', normal: [0, 0, 1], distance: -1, scale: [1.5, 1.5, 1.5], static: true };

async function openEditor(colliders, options = DESKTOP) {
  const editor = await open('#/editor', options);
  await editor.open(sceneFile(colliders, 'orthographic'));
  return editor;
}

async function dragRectangle(editor, from, to, during) {
  const corners = [await editor.at(...from), await editor.at(...to)];
  await editor.holding('Shift', () => editor.drag(...corners, during));
  return editor.allSelected();
}

const saved = async (editor) => JSON.parse(await editor.save());

test('a drag with Shift selects what its rectangle touches, and leaves the camera alone', async () => {
  const editor = await openEditor([...BALLS, WALL]);
  const frame = editor.page.locator('.marquee polygon');
  const during = async () => assert.deepEqual([await frame.isVisible(), await editor.hovered()], [true, 'A']);
  assert.deepEqual(await dragRectangle(editor, [-3, 1], [1.6, -1], during), ['A', 'B']);
  assert.equal(await frame.isVisible(), false);
  const outlines = (await editor.picture()).find('selected');
  const [middle] = await editor.at(0, 0);
  assert.ok(outlines.some(([x]) => x < middle - 60) && outlines.some(([x]) => x > middle + 60));

  // It meets the corner of A's bounds, but not A.
  assert.deepEqual(await dragRectangle(editor, [-3.5, 2], [-2.42, 0.42]), []);
  assert.deepEqual(await dragRectangle(editor, [3, -3.8], [-3, 3]), ['A', 'B', 'C', 'Wall']);
  await editor.press('b');
  await editor.drag(await editor.at(-3, 2), await editor.at(-1, -1), () => editor.press('Escape'));
  assert.equal((await editor.allSelected()).length, 4);
  const { camera } = await saved(editor);
  near(camera.position, [0, 0, 12], 1e-9);
  near(camera.target, [0, 0, 0], 1e-9);

  await editor.press('b');
  await editor.drag(await editor.at(-3, 2), await editor.at(-1, 2));
  assert.ok((await saved(editor)).camera.position[0] < -1, 'a plain drag orbits again');
});

test('Shift or Ctrl adds and takes away, in the view and in the list', async () => {
  const editor = await openEditor(BALLS);
  const row = (name) => editor.page.getByRole('radio', { name, exact: true });
  await row('C').click();
  const onA = await editor.at(-2, 0);
  await editor.holding('Shift', () => editor.page.mouse.click(...onA));
  await row('B').click({ modifiers: ['ControlOrMeta'] });
  await row('C').click({ modifiers: ['Shift'] });
  assert.deepEqual(await editor.allSelected(), ['A', 'B']);
  await row('B').click();
  assert.deepEqual(await editor.allSelected(), ['B']);
  await editor.holding('Control', () => dragRectangle(editor, [-1, -2], [1, -3.8]));
  assert.deepEqual(await editor.allSelected(), ['B', 'C']);
  await editor.press('ControlOrMeta+a');
  assert.deepEqual(await editor.allSelected(), ['A', 'B', 'C']);
});

test('the gizmo, the keys, Duplicate and Delete act on the whole selection, each as one step', async () => {
  const editor = await openEditor(BALLS);
  const assertPositions = async (...expected) => {
    const { colliders } = await saved(editor);
    for (const [index, position] of expected.entries()) near(colliders[index].position, position, 0.08);
    return colliders;
  };
  await dragRectangle(editor, [-3, 1], [3, -1]);
  // The gizmo comes before the rectangle.
  await editor.press('b');
  const [centre, above] = [await editor.at(0, 0), await editor.at(0, 1)];
  const arrow = (await editor.picture()).handle('y');
  await editor.drag(arrow, [arrow[0], arrow[1] + above[1] - centre[1]]);
  await assertPositions([-2, 1, 0], [2, 1, 0], [0, -3, 0]);
  await editor.press('ControlOrMeta+z', 'r');
  await editor.drag(centre, [centre[0] - 100, centre[1]]);
  near((await assertPositions([-1, 0, 0], [1, 0, 0]))[1].scale, [0.5, 0.5, 0.5], 0.02);
  await editor.press('ControlOrMeta+z', 'e');
  await editor.drag(await editor.at(0.6, 0), await editor.at(0.6 + (12 / 20) * (Math.PI / 2), 0));
  near((await assertPositions([0, 0, 2], [0, 0, -2]))[0].rotation, [0, Math.SQRT1_2, 0, Math.SQRT1_2], 0.02);
  await editor.press('ControlOrMeta+z', 'Shift+ArrowUp');
  await assertPositions([-2, 0.25, 0], [2, 0.25, 0], [0, -3, 0]);

  await editor.press('ControlOrMeta+d');
  assert.deepEqual(await editor.allSelected(), ['A 2', 'B 2']);
  await editor.press('ControlOrMeta+z', 'Delete');
  assert.deepEqual(await editor.names(), ['C']);
  await editor.press('ControlOrMeta+z');
  assert.deepEqual(await editor.allSelected(), ['A', 'B']);
});

test('a click within 3 pixels selects a segment or a ray, unless something is in front of it', async () => {
  const editor = await openEditor([
    { name: 'Wire', type: 'segment', start: [-3, 2, 0], end: [3, 2, 0] },
    { name: 'Beam', type: 'ray', origin: [-3, -2, 0], direction: [1, 0, 0] },
    { name: 'Behind', type: 'box', size: [1, 1, 1], position: [0, 2, -2] },
    { name: 'Before', type: 'box', size: [1, 1, 1], position: [2, 2, 2] },
    { name: 'Room', type: 'box', size: [900, 900, 900], sensor: true },
  ]);
  const click = async (x, y, pixelsDown) => {
    const [left, top] = await editor.at(x, y);
    await editor.page.mouse.click(left, top + pixelsDown);
    const name = await editor.selected();
    await editor.press('Escape');
    return name;
  };
  assert.deepEqual([await click(-2, 2, 2), await click(-2, 2, 5), await click(2, -2, -2)], ['Wire', undefined, 'Beam']);
  assert.deepEqual([await click(0, 2, 2), await click(0, 2, 5), await click(2, 2, 0)], ['Wire', 'Behind', 'Before']);
});

test('on a phone, the rectangle is a tool for one finger, and two still zoom', async () => {
  const editor = await openEditor(BALLS, { ...PHONE, deviceScaleFactor: 1 });
  await editor.button('Select by rectangle').tap();
  await editor.touch([[await editor.at(-3, 1)], [await editor.at(0, 0)], [await editor.at(3, -1)]]);
  assert.deepEqual(await editor.allSelected(), ['A', 'B']);
  near((await saved(editor)).camera.position, [0, 0, 12], 1e-9);

  const spread = async (x) => [await editor.at(-x, 3), await editor.at(x, 3)];
  await editor.touch([[await editor.at(-1, 3)], await spread(1), await spread(2)]);
  near(Math.hypot(...(await saved(editor)).camera.position), 6, 0.5);
  await editor.button('Delete').tap();
  assert.deepEqual(await editor.names(), ['C']);
});

test('a lasso selects what it touches, and not what it goes round', async () => {
  const editor = await openEditor([...BALLS, ball('D', 0, 0)]);
  await editor.press('l');
  const corners = [
    [-3, 1],
    [-1, 1],
    [-1, -1.5],
    [1, -1.5],
    [1, 1],
    [3, 1],
    [3, -2],
    [-3, -2],
  ];
  const [first, ...rest] = await Promise.all(corners.map((corner) => editor.at(...corner)));
  await editor.drag(first, rest[0], async () => {
    for (const corner of rest.slice(1)) await editor.page.mouse.move(...corner);
  });
  assert.deepEqual(await editor.allSelected(), ['A', 'B']);
  near((await saved(editor)).camera.position, [0, 0, 12], 1e-9);
});

for (const [device, options] of Object.entries({ mouse: DESKTOP, finger: { ...PHONE, deviceScaleFactor: 1 } })) {
  test(`with a ${device}, the ruler snaps to corners and edges, and selects nothing`, async () => {
    const editor = await openEditor([{ name: 'Slab', type: 'box', size: [4, 3, 2] }], options);
    const mark = async (x, y) => {
      const [left, top] = await editor.at(x, y);
      await (device === 'mouse' ? editor.page.mouse.click(left + 4, top + 3) : editor.touch([[[left + 4, top + 3]]]));
      await editor.settle();
    };
    const label = editor.page.locator('.ruler-label');
    await editor.button('Measure').click();
    await mark(-2, 1.5);
    await mark(2, -1.5);
    assert.deepEqual([await label.innerText(), await editor.numbers('Along x, y, z')], ['5', [4, -3, 0]]);
    assert.deepEqual(await editor.numbers('From vertex'), [-2, 1.5, 1]);
    await mark(0, 1.5);
    assert.deepEqual((await editor.numbers('From edge')).slice(1), [1.5, 1]);
    await mark(0, 0);
    near(await editor.numbers('Distance'), [1.55], 0.05);
    assert.equal(await editor.selected(), undefined);
    await editor.press('Escape');
    assert.equal(await label.isVisible(), false);
  });
}
