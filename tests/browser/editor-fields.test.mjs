// What the inspector's fields read and show.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support/checks.mjs';
import { DESKTOP, PHONE, sceneFile, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const BALL = { name: 'Ball', type: 'sphere', radius: 1 };

/** With the collider at the origin clicked. */
async function openOn(colliders, options = DESKTOP, geometries = undefined) {
  const editor = await open('', options);
  await editor.open(sceneFile(colliders, 'orthographic', geometries));
  await editor.page.mouse.click(...(await editor.at(-0.4, -0.4)));
  await editor.settle();
  return editor;
}

const saved = async (editor) => JSON.parse(await editor.save()).colliders;

for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: { ...PHONE, deviceScaleFactor: 1 } })) {
  test(`on a ${device}, a number field takes a decimal comma, and refuses what is no number`, async () => {
    const editor = await openOn([BALL], options);
    for (const [text, value] of Object.entries({ '2,5': 2.5, '0,75': 0.75, ' −1,5e1 ': -15, '+.5': 0.5 })) {
      await editor.enter('Position x', text);
      assert.equal((await saved(editor))[0].position[0], value, text);
    }
    for (const text of ['2*3', '1.000,5', '3 m', '0x10', '1e999', ' ']) {
      await editor.enter('Position x', text);
      assert.equal(await editor.notice(), `Not changed: "${text}" is not a number.`);
      assert.deepEqual(await editor.vector('Position'), [0.5, 0, 0]);
    }
    await editor.press('ControlOrMeta+z');
    assert.deepEqual(await editor.vector('Position'), [-15, 0, 0]);
  });
}

test('the number fields of other scenes read in the same way', async () => {
  const sweep = await open('#/sweep');
  await sweep.enter('Length x', '10,5');
  assert.equal(await sweep.field('Length x').inputValue(), '10.5');
  await sweep.enter('Length x', '6*2');
  assert.equal(await sweep.notice(), 'Not changed: "6*2" is not a number.');
  assert.equal(await sweep.field('Length x').inputValue(), '10.5');
});

test('no edit moves a field from under the pointer, even with the inspector scrolled to its end', async () => {
  const editor = await openOn([BALL, { ...BALL, position: [1.5, 0, 0] }]);
  await editor.page
    .getByRole('region', { name: 'Inspector' })
    .locator('.body')
    .evaluate((body) => body.scrollBy(0, 1e4));
  const box = await editor.field('Layers 1').boundingBox();
  for (const kind of ['end', 'begin']) {
    await editor.page.mouse.click(box.x + 5, box.y + 5);
    assert.equal((await editor.events())[0], `${kind} Ball + Ball`);
    assert.deepEqual(await editor.field('Layers 1').boundingBox(), box);
  }
  assert.deepEqual((await saved(editor))[0], BALL);
});

test('a typed rotation is shown as typed after Undo, and as plainly as it can be after a reload', async () => {
  const editor = await openOn([BALL]);
  await editor.enter('Rotation x', '120');
  await editor.enter('Rotation y', '270');
  await editor.enter('Rotation z', '10');
  await editor.press('ControlOrMeta+z');
  assert.deepEqual(await editor.vector('Rotation'), [120, 270, 0]);
  await editor.press('ControlOrMeta+z');
  assert.deepEqual(await editor.vector('Rotation'), [120, 0, 0]);
  await editor.reload();
  await editor.page.getByRole('radio').click();
  assert.deepEqual(await editor.vector('Rotation'), [120, 0, 0]);
});

test('a spinning collider stays where it is when its spin is changed, and its copy appears beside it', async () => {
  const editor = await openOn([
    { ...BALL, radius: 0.5, offset: [3, 0, 0], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2], spin: 90 },
  ]);
  const place = async () => {
    await editor.press('Escape');
    await editor.page.mouse.move(0, 0);
    const pixels = [...(await editor.picture()).find('idle', 3), ...(await editor.picture()).find('touching', 3)];
    return [0, 1].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length);
  };
  const start = await place();
  let spun = start;
  while (Math.hypot(spun[0] - start[0], spun[1] - start[1]) < 80) {
    await editor.press('Space', 'Space');
    spun = await place();
  }
  for (const spin of ['0', '0.5']) {
    await editor.page.getByRole('radio').click();
    await editor.enter('Spin, °/s', spin);
    near(await place(), spun, 1);
    await editor.press('ControlOrMeta+z');
    near(await place(), spun, 1);
  }
  await editor.page.getByRole('radio').click();
  await editor.button('Duplicate').click();
  await editor.enter('Position x', '0');
  assert.equal(await editor.reading('Touches Ball'), '0.50 deep');
});

test('rounding, a solid inside and the options for picks change who touches and what is picked', async () => {
  const cube = {
    type: 'mesh',
    vertices: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 1 : -1))),
    indices: [...'021123456576014154263673042246135375'].map(Number),
  };
  const inner = { name: 'Inner', type: 'box', size: [1, 1, 1] };
  const editor = await openOn([{ name: 'Shell', type: 'mesh', geometry: 0 }, inner], DESKTOP, [cube]);
  const latest = async () => (await editor.events())[0];
  assert.deepEqual([await editor.selected(), await latest()], ['Shell', undefined]);
  await editor.field('Inside').selectOption('Solid');
  assert.equal(await latest(), 'begin Shell + Inner');
  await editor.field('Pick only').click();
  assert.equal(await latest(), 'end Shell + Inner');
  await editor.field('Inside').selectOption('Hollow');
  await editor.field('Pick only').click();
  await editor.field('Pick side').selectOption('Back');
  await editor.enter('One way y', '1');
  await editor.page.mouse.click(...(await editor.at(-0.4, -0.4)));
  assert.equal(await editor.selected(), 'Inner');
  await editor.enter('Rounding', '0,6');
  assert.equal(await latest(), 'begin Shell + Inner');
  await editor.field('Pick layers 1').click();
  await editor.page.mouse.click(...(await editor.at(-0.4, -0.4)));
  assert.equal(await editor.selected(), 'Shell');
  assert.deepEqual(await saved(editor), [
    { name: 'Shell', type: 'mesh', geometry: 0, solid: false, oneWay: [0, 1, 0], pickSide: 'back' },
    { ...inner, rounding: 0.6, pickLayers: 0xffff_fffe },
  ]);
});

test('a fraction is refused as an owner', async () => {
  const editor = await openOn([BALL]);
  await editor.enter('Owner', '1,5');
  assert.match(await editor.notice(), /^Not changed: .*whole number/);
  assert.equal(await editor.field('Owner').inputValue(), '0');
});

test('a model that is given another shape says so, and comes back when its own is chosen again', async () => {
  const model = { type: 'mesh', vertices: [-2, -2, 0, 2, -2, 0, 0, 2, 0], indices: [0, 1, 2] };
  const editor = await openOn([{ name: 'Model', type: 'mesh', geometry: 0, pickSide: 'front' }], DESKTOP, [model]);
  const before = await editor.save();
  await editor.field('Shape').selectOption('Hull');
  assert.match(await editor.notice(), /stock shape.* choose Mesh again/);
  for (const shape of ['Box', 'Mesh']) {
    await editor.field('Shape').selectOption(shape);
    await editor.settle();
  }
  assert.equal(await editor.save(), before);
});
