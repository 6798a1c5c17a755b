// The scenes that show how it works: the swarm, the sweep and the closest point.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near } from '../support/checks.mjs';
import { DESKTOP, PHONE, SHAPES, setUpPlayground } from '../support/playground.mjs';

const open = setUpPlayground();

const counted = async (playground, label) => (await playground.numbers(label))[0];

const middleOf = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

async function openSwarm(size, options) {
  const swarm = await open('#/swarm', options);
  await swarm.field('Size').selectOption(`${size} colliders`);
  await swarm.untilReading('Colliders', size);
  return swarm;
}

for (const deviceScaleFactor of [1, 2]) {
  test(`swarm: a click selects the shape drawn under the mouse, at pixel ratio ${deviceScaleFactor}`, async () => {
    const swarm = await openSwarm('300', { ...DESKTOP, deviceScaleFactor });
    const picture = await swarm.picture();
    const inside = (colour) => picture.find(colour, 3).filter((point) => picture.isSmoothAt(point));
    const [idle, touching] = [inside('idle'), inside('touching')];
    for (const point of [idle[0], idle[idle.length >> 1], idle.at(-1), touching[0], touching.at(-1)]) {
      await swarm.page.mouse.click(...point);
      assert.equal((await swarm.picture()).colourAt(point), 'selected', `at ${point}`);
    }
    await swarm.untilReading('Selected', /^(Sphere|Box) \d+$/);
    await swarm.page.mouse.click(20, 300);
    await swarm.untilReading('Selected', 'Nothing');
    assert.deepEqual((await swarm.picture()).find('selected', 1), []);
  });
}

test('swarm: it plays at its tick rate, pauses, steps once, and graphs both times', async () => {
  const swarm = await openSwarm('100');
  const { page } = swarm;
  const graph = page.getByRole('img', { name: /^Graph/ });
  const blank = await graph.screenshot();
  await swarm.button('Step').click();
  await swarm.untilReading('Ticks', '2');
  await swarm.press('s');
  await swarm.untilReading('Ticks', '3');

  const slider = await page.locator('.lil-slider').boundingBox();
  await swarm.drag([slider.x + 40, slider.y + 10], [slider.x - 20, slider.y + 10]);
  assert.equal(await swarm.field('Tick rate, Hz').inputValue(), '1');
  // Eight frames are under a second, since none counts as longer than a tenth.
  await page.evaluate(async () => {
    const toggle = () => document.querySelector('#toolbar button').click();
    toggle();
    for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame);
    toggle();
  });
  await swarm.press('s');
  await swarm.untilReading('Ticks', '4');

  await swarm.enter('Tick rate, Hz', '60');
  await swarm.press('Space');
  await swarm.untilReading('Ticks', /^\d\d+$/);
  await swarm.button('Pause').click();
  for (const label of ['Step', 'Draw']) assert.match(await swarm.reading(label), /^\d+\.\d\d ms$/);
  assert.notDeepEqual(await graph.screenshot(), blank);
});

test('swarm: by touch, both colliders of each touching pair vanish', async () => {
  const swarm = await openSwarm('300', PHONE);
  assert.ok((await swarm.picture()).find('touching', 1).length > 0);
  await swarm.field('Both of a touching pair vanish').tap();
  await swarm.button('Step').tap();
  await swarm.untilReading('Ticks', '2');
  const [pairs, vanished] = [await counted(swarm, 'Touching pairs'), await counted(swarm, 'Vanished')];
  // Some are in more than one pair.
  assert.ok(vanished > pairs && vanished <= 2 * pairs, `${vanished} vanished for ${pairs} pairs`);
  for (let frame = 0; frame < 15; frame++) await swarm.settle();
  assert.deepEqual((await swarm.picture()).find('touching', 1), []);

  await swarm.button('Step').tap();
  await swarm.untilReading('Colliders', `${300 - vanished}`);
  await swarm.button('Restart').tap();
  await swarm.untilReading('Vanished', '0');
});

test('swarm: 100,000 colliders need tests for a tiny share of their pairs', async () => {
  const swarm = await openSwarm('100,000', { viewport: { width: 400, height: 400 } });
  assert.equal(await swarm.reading('All pairs'), '4,999,950,000');
  const [candidates, pairs] = [await counted(swarm, 'Candidates tested'), await counted(swarm, 'Touching pairs')];
  assert.ok(pairs > 10_000 && pairs < candidates && candidates < 50_000, `${pairs} of ${candidates}`);
});

test('swarm: among 100,000 the selection is ringed, until the swarm restarts', async () => {
  const swarm = await openSwarm('100,000', { viewport: { width: 400, height: 500 } });
  const point = await swarm.at(0, 0);
  await swarm.page.mouse.click(...point);
  await swarm.untilReading('Selected', /^(Sphere|Box) \d+$/);
  const marked = (await swarm.picture()).find('selected');
  assert.ok(marked.length > 200, `${marked.length} pixels`);
  near(middleOf(marked), point, 3);
  await swarm.field('Size').selectOption('100 colliders');
  assert.deepEqual((await swarm.picture()).find('selected'), []);
});

test('swarm: the ring follows the selection as it moves, and faces the camera', async () => {
  const swarm = await openSwarm('300');
  const before = await swarm.picture();
  await swarm.page.mouse.click(...before.find('idle', 3)[0]);
  const start = middleOf((await swarm.picture()).find('selected'));
  await swarm.enter('Tick rate, Hz', '1');
  await swarm.button('Step').click();
  await swarm.press(...Array(4).fill('ArrowLeft'));
  const marked = (await swarm.picture()).find('selected');
  const [x, y] = middleOf(marked);
  assert.ok(Math.hypot(x - start[0], y - start[1]) > 5);
  // A ring that was left behind, or seen edge on, would make the marked area longer one way than the other.
  const [width, height] = [0, 1].map((axis) => {
    const places = marked.map((point) => point[axis]);
    return Math.max(...places) - Math.min(...places);
  });
  assert.ok(width > 30, `${width} pixels`);
  near(width, height, 4);
});

async function assertSweeps(sweep, axis) {
  assert.equal(await sweep.reading('Sweep axis'), axis);
  const stages = ['All pairs', 'Intervals overlap', 'Bounds overlap', 'Touching'];
  const [all, intervals, bounds, touching] = await Promise.all(stages.map((label) => counted(sweep, label)));
  assert.ok(all / 4 > intervals && intervals > bounds && bounds > touching && touching > 0);
  const picture = await sweep.picture();
  assert.deepEqual(
    [...'xyz'].filter((colour) => picture.find(colour).length > 50),
    [axis],
  );
  for (const colour of ['idle', 'near', 'touching']) assert.ok(picture.find(colour, 1).length > 20, colour);
}

test('the sweep: stretching changes the axis, and a click follows one collider', async () => {
  const sweep = await open('#/sweep');
  await assertSweeps(sweep, 'x');
  await sweep.button('Stretch y').click();
  await assertSweeps(sweep, 'y');
  await sweep.press('z');
  await assertSweeps(sweep, 'z');
  await sweep.enter('Length z', '4.5');
  await sweep.enter('Length x', '15');
  await assertSweeps(sweep, 'x');

  const before = await sweep.picture();
  const [point] = before.find('touching', 5);
  await sweep.page.mouse.click(...point);
  const after = await sweep.picture();
  assert.equal(after.colourAt(point), 'selected');
  assert.match(await sweep.field('Follow').inputValue(), /^(Sphere|Box) \d+$/);
  const lit = (picture) => picture.find('touching').length;
  assert.ok(lit(after) > 0 && lit(after) < lit(before) / 2, 'only its partners stay lit');
});

/** Reads the sweep's axis and its three spreads together in each of the next frames. */
async function readSpreads(frames) {
  const text = (label) =>
    [...document.querySelectorAll('dt')].find((term) => term.textContent === label).nextElementSibling.textContent;
  const rows = [];
  while (rows.length < frames) {
    await new Promise(requestAnimationFrame);
    rows.push({ axis: text('Sweep axis'), spreads: text('Spread on x, y, z').split(', ').map(Number) });
  }
  return rows;
}

test('the sweep: its axis has the most spread shown, whatever the lengths, at rest and in motion', async () => {
  const sweep = await open('#/sweep');
  const check = async (frames) => {
    for (const { axis, spreads } of await sweep.page.evaluate(readSpreads, frames))
      assert.equal(spreads['xyz'.indexOf(axis)], Math.max(...spreads), `${axis} of ${spreads}`);
  };
  await sweep.enter('Length y', '12');
  await check(2);
  // The lengths are now 16, 12 and 4.5, and the crowd is bunched along x.
  assert.equal(await sweep.reading('Sweep axis'), 'y');
  await sweep.page.getByText('need not be the room’s longest side').waitFor();
  // Each choice steps a world in which nothing has moved.
  for (let index = 1; index <= 10; index++) {
    await sweep.field('Follow').selectOption({ index: index % 2 });
    await check(1);
  }
  for (const axis of 'xyz') {
    await sweep.enter(`Length ${axis}`, '8');
    await check(2);
  }
  await sweep.button('Play').click();
  await check(60);
});

test('the sweep: by touch, and in motion', async () => {
  const sweep = await open('#/sweep', { ...PHONE, deviceScaleFactor: 1, reducedMotion: 'no-preference' });
  await sweep.button('Stretch z').tap();
  await sweep.untilReading('Sweep axis', 'z');
  await sweep.button('Controls').tap();
  const slider = await sweep.page.locator('.lil-slider').nth(2).boundingBox();
  const y = slider.y + slider.height / 2;
  await sweep.touch([[[slider.x + 150, y]], [[slider.x + 100, y]], [[slider.x - 10, y]]]);
  assert.equal(await sweep.field('Length z').inputValue(), '3');
  await sweep.untilReading('Sweep axis', /[xy]/);
});

test('closest point: each shape contains its closest point, and not a point beside it', async () => {
  const scene = await open('#/closest-point');
  for (const shape of SHAPES) {
    // One shape's closest point may be deep inside the next.
    await scene.reload();
    await scene.button(shape).click();
    await scene.press(...Array(3).fill('Shift+ArrowUp'));
    assert.equal(await scene.reading('Contained'), 'No', shape);
    const closest = await scene.numbers('Closest point');
    await scene.button('Go to the closest point').click();
    assert.deepEqual(await scene.numbers('Point'), closest, shape);
    assert.deepEqual([await scene.reading('Contained'), await scene.reading('Distance')], ['Yes', '0.00'], shape);
  }
});

test('closest point: it says what the picture of a shape does not', async () => {
  const scene = await open('#/closest-point');
  const remarks = { Mesh: /hollow/, Plane: /no edge/, 'Half-space': /without end/, Sphere: /^Drag the white point/ };
  for (const [shape, remark] of Object.entries(remarks)) {
    await scene.button(shape).click();
    assert.match(await scene.page.textContent('#hint'), remark);
  }
});

for (const [input, options] of Object.entries({ mouse: DESKTOP, touch: PHONE })) {
  test(`closest point: the point is dragged into the sphere by ${input}`, async () => {
    const scene = await open('#/closest-point', options);
    const fromCentre = ([x, y, z]) => Math.hypot(x, y - 1.5, z);
    const radius = 1.32;
    near(fromCentre(await scene.numbers('Closest point')), radius, 0.01);
    const whiteDot = async () => middleOf((await scene.picture()).find('white'));
    const [from, to] = [await whiteDot(), await scene.at(0, -0.5)];
    await (input === 'mouse' ? scene.drag(from, to) : scene.touch([[from], [to]]));
    near(await whiteDot(), to, 3);
    // The drag keeps its distance from the camera, which is in front of the sphere.
    await scene.press('a', 'a', 'a', 'a');
    const point = await scene.numbers('Point');
    assert.ok(fromCentre(point) < radius, `${point}`);
    assert.equal(await scene.reading('Contained'), 'Yes');
    assert.deepEqual(await scene.numbers('Closest point'), point);

    await scene.field('From inside, go to the surface').click();
    near(await counted(scene, 'Distance'), radius - fromCentre(point), 0.02);
    await scene.press('3');
    if (input === 'touch') await scene.button('Shape').tap();
    assert.equal(await scene.button('AABB').getAttribute('aria-pressed'), 'true');
  });
}
