// The inspector, the list, the log and the history.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support/checks.mjs';
import { SHAPES, sceneFile, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const APART = [
  { name: 'A', type: 'sphere', radius: 1, position: [-2, 0, 0] },
  { name: 'B', type: 'aabb', min: [-1, -1, -1], max: [1, 1, 1], position: [2, 0, 0] },
];

async function openEditor(colliders) {
  const editor = await open();
  await editor.open(sceneFile(colliders));
  return editor;
}

const choose = (editor, name) => editor.page.getByRole('radio', { name, exact: true }).click();
const saved = async (editor) => JSON.parse(await editor.save()).colliders;

test('the example opens with every shape, and plays', async () => {
  const editor = await open();
  const types = new Set((await saved(editor)).map(({ type }) => type));
  const typeOf = (label) => (label === 'Hull' ? 'convex' : label.toLowerCase().replace('-', ''));
  assert.deepEqual([...types].sort(), SHAPES.map(typeOf).sort());
  assert.deepEqual(await editor.events(), ['begin Crate + Ball', 'begin Beacon + Balloon']);
  await editor.button('Play').click();
  await editor.page.locator('.log li', { hasText: 'end Beacon + Balloon' }).waitFor();
});

test('every shape can be added, chosen from the list, duplicated and deleted, and all of it undone', async () => {
  const editor = await openEditor([]);
  for (const shape of SHAPES) {
    await editor.button(shape).click();
    assert.equal(await editor.selected(), shape);
  }
  const added = await saved(editor);
  assert.equal(new Set(added.map(({ position }) => `${position}`)).size, SHAPES.length);

  await choose(editor, 'Segment');
  assert.deepEqual(await editor.vector('End'), [0.9, 0, 0]);
  await editor.button('Duplicate').click();
  await choose(editor, 'Ray');
  assert.deepEqual(await editor.vector('Direction'), [1, 0, 0]);
  await editor.button('Delete').click();
  const edited = [...SHAPES.filter((shape) => shape !== 'Ray'), 'Segment 2'];
  assert.deepEqual(await editor.names(), edited);

  await editor.press('ControlOrMeta+z');
  assert.equal(await editor.selected(), 'Ray');
  await editor.press('ControlOrMeta+z');
  assert.deepEqual(await saved(editor), added);
  await editor.press('ControlOrMeta+Shift+z', 'ControlOrMeta+y');
  assert.deepEqual(await editor.names(), edited);
  assert.equal(await editor.button('Redo').getAttribute('aria-disabled'), 'true');
});

test('each field of the inspector changes who touches', async () => {
  const editor = await openEditor([APART[0], { ...APART[1], static: true, owner: 5 }]);
  await choose(editor, 'A');
  const edits = [
    ['begin', () => editor.enter('Radius', '3')],
    ['end', () => editor.enter('Offset x', '-0.5')],
    ['begin', () => editor.enter('Rotation y', '180')],
    ['end', () => editor.field('Mask 1').click()],
    ['begin', () => editor.enter('Mask, hex', '0x1')],
    ['end', () => editor.field('Layers 1').click()],
    ['begin', () => editor.enter('Layers, hex', '80000000')],
    ['end', () => editor.enter('Owner', '5')],
    ['begin', () => editor.enter('Owner', '6')],
    ['end', () => editor.field('Static').click()],
    ['begin', () => editor.field('Static').click()],
    ['end', () => editor.field('Enabled').click()],
    ['begin', () => editor.field('Enabled').click()],
    ['end', () => editor.field('Shape').selectOption('Box')],
    ['begin', () => editor.enter('Scale x', '15')],
    ['end', () => editor.enter('Position y', '4')],
  ];
  for (const [index, [kind, edit]] of edits.entries()) {
    await edit();
    const events = await editor.events();
    assert.match(events[0], new RegExp(`^${kind} (A \\+ B|B \\+ A)$`), `${edit}`);
    assert.ok(events.length > index, `${edit}`);
  }
  await editor.field('Sensor').click();
  assert.deepEqual(await editor.vector('Rotation'), [0, 180, 0]);
  assert.deepEqual((await saved(editor))[0], {
    name: 'A',
    type: 'box',
    size: [1.4, 0.9, 0.9],
    position: [-2, 4, 0],
    rotation: [0, 1, 0, 0],
    scale: [15, 1, 1],
    offset: [-0.5, 0, 0],
    layers: 2 ** 31,
    mask: 1,
    owner: 6,
    sensor: true,
  });
});

test('the fields of a capsule, a cylinder, a half-space and a heightfield change who touches', async () => {
  const editor = await openEditor([
    { ...APART[0], position: [0, 0, 0] },
    { ...APART[1], position: [0, 4, 0] },
  ]);
  await choose(editor, 'A');
  for (const [shape, field] of [
    ['Capsule', 'Length'],
    ['Cylinder', 'Height'],
    ['Half-space', 'Distance'],
    ['Heightfield', 'Size y'],
  ]) {
    await editor.field('Shape').selectOption(shape);
    assert.doesNotMatch((await editor.events())[0] ?? '', /^begin/, shape);
    await editor.enter(field, '7');
    assert.match((await editor.events())[0], /^begin/, shape);
  }
  assert.equal(await editor.reading('Rows and columns'), '9 × 9');
});

test('a contact is drawn until it is switched off, and a pair with no depth still shows as touching', async () => {
  const editor = await openEditor([{ ...APART[0], position: [0.5, 0, 0] }, APART[1]]);
  const picture = await editor.picture();
  // The two points, the line between them, and the arrow that points from A to B.
  for (const x of [1, 1.25, 1.5, 1.9]) assert.equal(picture.colourAt(await editor.at(x, 0)), 'near', `at ${x}`);
  assert.equal(picture.colourAt(await editor.at(0.7, 0.3)), 'touching');
  await editor.press('c');
  assert.deepEqual((await editor.picture()).find('near', 1), []);
  await editor.button('Contacts').click();
  await choose(editor, 'A');
  assert.equal(await editor.reading('Touches B'), '0.50 deep');

  for (const shape of ['Mesh', 'Half-space']) {
    await editor.button('New').click();
    await editor.button(shape).click();
    await editor.button('Duplicate').click();
    await editor.enter('Position z', '0.1');
    assert.equal(await editor.reading(`Touches ${shape}`), 'No depth');
    assert.deepEqual(await editor.page.locator('.outline small').allTextContents(), ['touching', 'touching']);
  }
});

test('a bad value is refused with its cause, and leaves nothing to undo', async () => {
  const editor = await openEditor(APART);
  const before = await saved(editor);
  await choose(editor, 'B');
  const refusals = [
    // The 1 is good, and is shown while the 5 is on its way.
    ['Min x', '15', /max must not be less than min/],
    ['Position z', '1e12', /position\[2\] must be between/],
    ['Layers, hex', 'all', /hexadecimal digits/],
    ['Name', 'n'.repeat(101), /name must be 100 characters at most/],
  ];
  for (const [field, text, message] of refusals) {
    const shown = await editor.field(field).inputValue();
    await editor.enter(field, text);
    assert.match(await editor.notice(), message);
    assert.equal(await editor.field(field).inputValue(), shown);
  }
  assert.deepEqual(await saved(editor), before);
  await editor.press('ControlOrMeta+z');
  assert.equal((await editor.names())[0], 'Ground');
});

test('what is typed in a field is no shortcut, and is kept when another collider is clicked', async () => {
  const editor = await openEditor(APART);
  await choose(editor, 'A');
  await editor.field('Name').click();
  await editor.press('Backspace', 'z', 'e', 'r', 'o', 'Space', 'k');
  await editor.page.mouse.click(...(await editor.at(2.5, -0.5)));
  assert.equal(await editor.selected(), 'B');
  assert.deepEqual(await saved(editor), [{ ...APART[0], name: 'zero k' }, APART[1]]);
});

test('the keyboard alone adds, selects, moves, edits and looks round', async () => {
  const editor = await openEditor(APART);
  const tabTo = async (target) => {
    for (let presses = 0; presses < 90; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await editor.page.keyboard.press('Tab');
    }
    assert.fail(`Tab does not reach ${target}`);
  };
  await tabTo(editor.button('Segment'));
  await editor.press('Space');
  await tabTo(editor.page.getByRole('radio', { name: 'Segment' }));
  await editor.press('Delete', 'Space', 'ArrowDown');
  assert.deepEqual([await editor.names(), await editor.selected()], [['A', 'B'], 'B']);

  await editor.press('Shift+ArrowLeft', 'Shift+ArrowLeft', 'Shift+ArrowUp', 'a');
  assert.deepEqual(await editor.vector('Position'), [1.5, 0.25, -0.25]);
  await tabTo(editor.field('Position x'));
  await editor.page.keyboard.type('0');
  await editor.press('Enter');
  assert.equal((await editor.events())[0], 'begin A + B');

  await tabTo(editor.page.locator('#canvas'));
  await editor.press('f', 'ArrowLeft', 'o', '+', 'e', 'Escape');
  assert.equal(await editor.selected(), undefined);
  assert.equal(await editor.button('Turn').getAttribute('aria-pressed'), 'true');
  const { camera } = JSON.parse(await editor.save());
  assert.equal(camera.projection, 'orthographic');
  near(camera.target, [0, 0.25, -0.25]);
  // Framed with a radius of 2, zoomed in by a step, and turned by 15°.
  const distance = (0.85 * 2) / Math.tan((19 * Math.PI) / 180);
  near(camera.position[0], -distance * Math.sin(Math.PI / 12));

  await editor.press('k');
  assert.match(await editor.page.getByRole('dialog').textContent(), /Duplicate/);
});

test('in the inspector, Escape drops an edit, the wheel only scrolls, and undo works from the list of shapes', async () => {
  const editor = await openEditor([APART[0], { ...APART[1], static: true }]);
  await choose(editor, 'B');
  await editor.page.getByText('It is static').waitFor();
  const before = await saved(editor);
  for (const field of ['Name', 'Position x']) {
    const shown = await editor.field(field).inputValue();
    await editor.field(field).click();
    await editor.press('7', 'Escape');
    assert.equal(await editor.field(field).inputValue(), shown);
  }
  await editor.field('Position y').click();
  await editor.page.mouse.wheel(0, 200);
  await editor.page.waitForFunction(() => document.querySelector('[aria-label=Inspector] .body').scrollTop > 0);
  await editor.field('Shape').focus();
  await editor.press('ArrowDown');
  assert.equal(await editor.field('Shape').inputValue(), 'Plane');
  await editor.press('ControlOrMeta+z');
  assert.deepEqual(await saved(editor), before);
});
