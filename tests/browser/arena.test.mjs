// The arena, by mouse, keys and touch.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { GltfBuilder, gltfFile, SQUARE_OBJ, TRIANGLE, wavingGltf } from '../support/models.mjs';
import { DESKTOP, PHONE, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const BONE = /^(Head|Neck|Chest|Spine|Hips|(Left|Right) (upper arm|forearm|hand|thigh|shin|foot))$/;
const [SEEN, PRESENT] = ['As you saw it', 'In the present'];

async function verdict(arena, title) {
  await arena.settle();
  const card = arena.page.getByRole('group', { name: title, includeHidden: true });
  const [bone, target, tick] = await card.locator('strong, .target, .tick').allTextContents();
  return { bone, target, tick: Number(tick.replace('at tick ', '')) };
}

/** A small crowd is quick to draw in software. */
async function openWith(size, options) {
  const arena = await open('#/arena', options);
  await arena.page.locator('.panel select').selectOption(`${size} characters`, { force: true });
  await arena.settle();
  return arena;
}

/** Where the label says that the latest mark is. */
async function markPoint({ page }) {
  const { x, y } = await page.locator('.arena').boundingBox();
  const offsets = await page.locator('.arena .bone').evaluate(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
  return [x + offsets[0], y + offsets[1]];
}

/** Nothing else is red. The crosshair's shadow darkens the mark a little. */
async function assertMarked(arena, point) {
  const [red, green, blue] = (await arena.picture()).pixel(point);
  assert.ok(red > 200 && red > 2 * green && blue > green, `${point} is ${[red, green, blue]}`);
}

/** Points from top to bottom that are well inside drawn bodies. The level's shaded sides are bluish too, but greyer. */
async function bodyPoints(arena, count) {
  const picture = await arena.picture();
  const points = picture.find('idle', 2).filter((point) => picture.pixel(point)[2] > 1.7 * picture.pixel(point)[0]);
  assert.ok(points.length >= count, `only ${points.length} points`);
  return Array.from({ length: count }, (_, at) => points[Math.floor(((at + 0.5) * points.length) / count)]);
}

test('it opens paused on hundreds of characters, with a shot and its timings, and passes axe', async () => {
  const arena = await open('#/arena');
  const { page } = arena;
  await arena.button('Play').waitFor();
  const [seen, present] = [await verdict(arena, SEEN), await verdict(arena, PRESENT)];
  assert.match(seen.bone, BONE);
  assert.equal(present.tick - seen.tick, 6);
  assert.equal(await page.textContent('.arena .bone'), seen.bone);
  assert.match(await page.textContent('.arena .times'), /^200 in the crowd · tick \d+\.\d\d ms · shot \d+\.\d\d ms$/);
  assert.equal(await arena.reading('Bones'), '3,400');
  assert.ok((await arena.picture()).find('idle').length > 20_000);
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => axe.run())).violations, []);
});

test('a click on any drawn body hits a bone and marks that pixel, and a drag does not shoot', async () => {
  const arena = await openWith(50);
  const { mouse } = arena.page;
  await arena.field('Show the present as ghosts').uncheck();
  const targets = new Set();
  for (const point of await bodyPoints(arena, 5)) {
    await mouse.click(...point);
    const { bone, target } = await verdict(arena, SEEN);
    assert.match(bone, BONE, `${point}`);
    await assertMarked(arena, point);
    targets.add(target);
  }
  assert.ok(targets.size > 2);
  const last = await verdict(arena, SEEN);
  await arena.drag([300, 300], [340, 300]);
  assert.deepEqual(await verdict(arena, SEEN), last);
});

test('the slider moves the ghosts and the present verdict, and leaves the seen one', async () => {
  const arena = await openWith(10);
  const seen = await verdict(arena, SEEN);
  await arena.field('Latency').fill('500');
  const present = await verdict(arena, PRESENT);
  assert.deepEqual([present.bone, present.tick], ['Miss', seen.tick + 15]);
  assert.ok((await arena.picture()).find('near').length > 100);
  await arena.page.getByText('your hit would be lost').waitFor();

  await arena.field('Latency').fill('0');
  assert.deepEqual([await verdict(arena, SEEN), await verdict(arena, PRESENT)], [seen, seen]);
  assert.equal((await arena.picture()).find('near', 1).length, 0);
});

test('keys set the latency, aim, fire and play, and the mark goes with its character', async () => {
  const arena = await openWith(10);
  const { page } = arena;
  // The slider keeps only the keys that move it.
  await arena.field('Latency').focus();
  await arena.press('e', 'e', 'q', 'ArrowRight');
  assert.equal(await arena.field('Latency').inputValue(), '260');
  await arena.press('ArrowLeft');
  assert.equal(await arena.field('Latency').inputValue(), '250');

  const start = await markPoint(arena);
  await arena.press('Space');
  await page.waitForFunction(
    (left) => document.querySelector('.arena .bone')?.style.left !== left,
    await page.locator('.arena .bone').evaluate(({ style }) => style.left),
  );
  await arena.press('Space');
  const end = await markPoint(arena);
  assert.notDeepEqual(end, start);
  await assertMarked(arena, end);

  const first = await verdict(arena, SEEN);
  await arena.press('f');
  assert.ok((await verdict(arena, SEEN)).tick > first.tick);
  await arena.press('r', 'd', 'd', 's', 'f');
  const view = await page.locator('#view').boundingBox();
  const aimed = [view.x + view.width / 2 + 12, view.y + view.height / 2 + 6];
  await assertMarked(arena, aimed);
});

test('on a phone a tap shoots, and the slider, both verdicts and the timings are in view', async () => {
  const arena = await openWith(50, { ...PHONE, deviceScaleFactor: 1 });
  const { page } = arena;
  await arena.field('Latency').fill('0');
  const before = await verdict(arena, SEEN);
  await page.touchscreen.tap(...(await bodyPoints(arena, 1))[0]);
  const after = await verdict(arena, SEEN);
  assert.match(after.bone, BONE);
  assert.notEqual(after.target, before.target);
  await arena.field('Latency').tap();
  assert.equal((await verdict(arena, PRESENT)).tick, after.tick + 7.5);
  for (const selector of ['.latency', '.verdicts', '.arena .times']) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 780, selector);
  }
});

test('a dropped model becomes the crowd, is hit where it is drawn, and has its names shown as text', async () => {
  const arena = await openWith(50);
  const { page } = arena;
  await arena.field('Latency').fill('0');
  await arena.drop([wavingGltf().file('flags.gltf'), new File([SQUARE_OBJ], 'square.obj')]);
  assert.equal(
    await arena.notice(),
    'The crowd is "flags.gltf": 4 bones and 6 triangles each. Ignored "square.obj": a crowd has one model.',
  );
  const bones = new Set();
  for (const point of await bodyPoints(arena, 8)) {
    await page.mouse.click(...point);
    bones.add((await verdict(arena, SEEN)).bone);
  }
  assert.ok(bones.has('<b>Arm.L</b>') && bones.has('Trunk') && !bones.has('Miss'), `${[...bones]}`);
  assert.equal(await page.locator('main b').count(), 0);
  await arena.button('Humanoid').click();
  assert.equal(await arena.reading('Bones'), '850');
});

test('a file that cannot be a crowd says why and changes nothing, and a heavy one limits the crowd', async () => {
  const arena = await openWith(50);
  const refusals = [
    [gltfFile(), 'Cannot make a crowd of "model.gltf": it has no animation.'],
    [new File(['a'], 'a.fbx'), 'Cannot make a crowd of "a.fbx": it is not an animated model (.glb or .gltf).'],
    [new File([], 'a.glb'), 'Cannot make a crowd of "a.glb": it is empty.'],
  ];
  for (const [file, message] of refusals) {
    await arena.drop([file]);
    assert.equal(await arena.notice(), message);
  }
  assert.equal(await arena.reading('Bones'), '850');

  const gltf = new GltfBuilder();
  const mesh = gltf.mesh({ POSITION: gltf.accessor('VEC3', TRIANGLE) });
  const tracks = Array.from({ length: 625 }, (_, x) => [gltf.root({ mesh }), 'translation', [x, 0, 0, x, 1, 0]]);
  gltf.clip('Walk', [0, 0.2], tracks);
  const choosing = arena.page.waitForEvent('filechooser');
  await arena.button('Model').click();
  await (await choosing).setFiles({
    name: 'a.gltf',
    mimeType: 'text/plain',
    buffer: Buffer.from(JSON.stringify(gltf)),
  });
  assert.match(await arena.notice(), /625 bones .* limited to a crowd of 40\.$/);
});

/** Counts what the page holds on the GPU. */
function countResources() {
  globalThis.held = 0;
  const methods = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'Texture']) {
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const method = methods[verb + kind];
      methods[verb + kind] = function (...values) {
        globalThis.held += change;
        return method.apply(this, values);
      };
    }
  }
}

test('leaving frees what it made', async () => {
  const arena = await openWith(10, { ...DESKTOP, prepare: (page) => page.addInitScript(countResources) });
  const { page } = arena;
  const visit = async (name) => {
    await page.getByRole('link', { name }).click();
    await page.locator('[aria-current]', { hasText: name }).waitFor();
    await arena.settle();
    return page.evaluate(() => globalThis.held);
  };
  const held = await visit('Closest point');
  assert.ok(held > 0);
  await visit('Arena');
  await arena.drop([wavingGltf().file()]);
  await arena.notice();
  assert.equal(await visit('Closest point'), held);
  assert.equal(await page.locator('.arena').count(), 0);
});
