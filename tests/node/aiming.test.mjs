// Picks with a radius, snapping, the lasso and section planes, against brute force on the screen.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, screenRay } from 'sweepcast';
import { BoxGeometry, Vector3 } from 'three';
import { orthographic, perspective } from '../support/cameras.mjs';
import { worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere } from '../support/checks.mjs';
import { meshOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';
import {
  apart,
  cameraFor,
  cross,
  gapTo,
  hullOf,
  isInside,
  onScreen,
  randomShape,
  SHAPES,
  sidesOf,
  toSegment,
} from '../support/screen.mjs';

/** In pixels. A round shape's picture is a polygon here, and a little too small. */
const SLACK = 0.1;
const TYPES = Object.keys(SHAPES);
const WALL = box([30, 30, 1], [0, 0, -5.5]);

/** Within 10 pixels of a corner of one of the pictures. */
const beside = (pictures, { pick, between }) => pick(pick(pictures)).map((at) => at + between(-10, 10));

/** Whether no surface is in front of a point. Undefined if that is too near to call. */
function isSeen(world, camera, point) {
  const pixel = onScreen(point, camera);
  const depth = point.distanceTo(screenRay(...pixel, camera).origin);
  const hidden = [
    [0, 0],
    [0.02, 0],
    [-0.02, 0.02],
    [0, -0.02],
  ].map(([x, y]) => world.pick(pixel[0] + x, pixel[1] + y, camera, { mask: 1 })?.distance < depth - 0.02);
  return hidden.every((one) => one === hidden[0]) ? !hidden[0] : undefined;
}

test('a radius reaches each shape exactly as far as its picture is from the pointer', () => {
  let [hits, misses] = [0, 0];
  for (let seed = 0; seed < 16; seed++) {
    const random = seeded(seed + 1);
    const camera = cameraFor(seed, random);
    for (const type of TYPES) {
      const { collider, pictures } = randomShape(type, random, camera);
      const world = worldOf(collider);
      for (let attempt = 0; attempt < 12; attempt++) {
        const [pointer, radius] = [beside(pictures, random), random.between(1, 8)];
        const gap = Math.min(...pictures.map((picture) => gapTo(pointer, picture)));
        const hit = world.pick(...pointer, camera, { radius });
        if (Math.abs(gap - radius) > SLACK) assert.equal(hit !== null, gap < radius, `${type}, seed ${seed}`);
        if (!hit) misses++;
        else {
          near(apart(onScreen(hit.point, camera), pointer), gap, SLACK);
          near(closestPoint(collider, hit.point), hit.point, 1e-4);
          hits++;
        }
      }
    }
  }
  assert.ok(hits > 1000 && misses > 200);
});

test('among many colliders, the ranks hold and nothing hidden is picked', () => {
  const wins = [0, 0, 0, 0];
  for (let seed = 0; seed < 16; seed++) {
    const random = seeded(seed + 1);
    const camera = cameraFor(seed, random);
    const shapes = Array.from({ length: 30 }, (_, at) => {
      const type = at < 2 ? 'points' : random.pick(['box', 'convex', 'mesh', 'voxels']);
      return randomShape(type, random, camera, { size: at < 2 ? 3 : random.pick([0.15, 0.15, 1.5]) });
    });
    const world = worldOf(...shapes.map(({ collider }, at) => ({ ...collider, layers: at < 2 ? 2 : 1 })));
    const widths = shapes.map(({ pictures }) => {
      const hull = hullOf(pictures.flat());
      const across = ([a, b], [x, y]) =>
        Math.abs((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / apart(a, b);
      return Math.min(...sidesOf(hull).map((side) => Math.max(...hull.map((corner) => across(side, corner)))));
    });
    for (let attempt = 0; attempt < 25; attempt++) {
      const pointer = beside(random.pick(shapes).pictures, random);
      const under = world.pick(...pointer, camera, { mask: 1 })?.id;
      const rankOf = (id) => (id <= 2 ? 0 : widths[id - 1] < 10 ? 1 : id === under ? 2 : 3);
      // What a grid of exact picks sees, and each point that is not hidden.
      const seen = [];
      for (let at = 0; at < 121; at++) {
        const offset = [(at % 11) - 5, Math.floor(at / 11) - 5];
        const hit =
          Math.hypot(...offset) < 5 && world.pick(pointer[0] + offset[0], pointer[1] + offset[1], camera, { mask: 1 });
        if (hit) seen.push({ id: hit.id, gap: Math.hypot(...offset) });
      }
      for (const id of [1, 2]) {
        for (const [point] of shapes[id - 1].pieces) {
          const gap = apart(onScreen(point, camera), pointer);
          if (gap < 5 && isSeen(world, camera, point)) seen.push({ id, gap });
        }
      }
      const all = world.pickAll(...pointer, camera, { radius: 5 });
      assert.deepEqual(world.pick(...pointer, camera, { radius: 5 }), all[0] ?? null);
      const found = all.map(({ id, point }) => ({ id, gap: apart(onScreen(point, camera), pointer) }));
      for (const { id, gap } of seen) assert.ok(found.find((hit) => hit.id === id)?.gap < gap + 1e-3, `seed ${seed}`);
      for (const [at, { id, gap }] of found.entries()) {
        assert.ok(gap < 5.001 && isSeen(world, camera, new Vector3().copy(all[at].point)) !== false);
        const earlier = found[at - 1];
        if (earlier) assert.ok((rankOf(earlier.id) - rankOf(id) || earlier.gap - gap - 1e-3) < 0, `seed ${seed}`);
      }
      if (found[0]) wins[rankOf(found[0].id)]++;
    }
  }
  assert.ok(Math.min(...wins) > 5, `${wins}`);
});

test('a line that is drawn on a wall is picked, and one behind it is not until it comes out', () => {
  const line = (z) => ({ type: 'lines', vertices: [0, 5, z, 1, 5, z, -9, 0, z, 9, 0, z] });
  assert.equal(worldOf(WALL, line(-5)).pick(100, 103, orthographic(), { radius: 4 }).part, 1);
  assert.equal(worldOf(WALL, line(-5.1)).pick(100, 103, orthographic(), { radius: 4 }).id, 1);
  const hit = worldOf(box([2, 9, 1], [-0.8, 0, 0]), line(-5)).pick(100, 103, orthographic(), { radius: 4 });
  near(hit.point, [0.2, 0, -5], 1e-3);
});

test('a solid that the near plane cuts is picked beside the cut', () => {
  const world = worldOf(box([2, 9, 9], [0, 0, 0], { rotation: [0, 0.2, 0, 1] }));
  const camera = orthographic({ near: 0 });
  const xs = Array.from({ length: 200 }, (_, x) => x).filter((x) => world.pick(x, 100, camera));
  for (const x of [xs[0] - 2, xs.at(-1) + 2]) assert.equal(world.pick(x, 100, camera, { radius: 4 }).id, 1);
});

test('a plane is picked near its horizon, and a ray near its line', () => {
  const camera = perspective({ far: Infinity });
  const floor = worldOf({ type: 'halfspace', normal: [0, 1, 0], distance: -1 });
  assert.deepEqual(
    [97, 95].map((y) => floor.pick(100, y, camera, { radius: 4 })?.id),
    [1, undefined],
  );
  const ray = worldOf({ type: 'ray', origin: [0, 0, -5], direction: [1, 0, 0] });
  near(ray.pick(160, 103, camera, { radius: 4 }).point, [3, 0, -5]);
});

test('a snap goes to the nearest vertex or edge that can be seen, and never to a flush edge', () => {
  const snaps = { vertex: 0, edge: 0, undefined: 0 };
  for (let seed = 0; seed < 16; seed++) {
    const random = seeded(seed + 1);
    const camera = cameraFor(seed, random);
    const { collider, pieces, pictures } = randomShape('box', random, camera, { size: 2 });
    const edges = pieces[0].flatMap((from, at) =>
      [1, 2, 4].flatMap((bit) => (at & bit ? [] : [[from, pieces[0][at | bit]]])),
    );
    const { size, ...place } = collider;
    for (const shape of [collider, { ...place, ...meshOf(new BoxGeometry(...size).toNonIndexed()) }]) {
      const world = worldOf(shape);
      const corners = pieces[0].filter((point) => isSeen(world, camera, point) !== false);
      const lines = edges.filter(([from, to]) => isSeen(world, camera, from.clone().lerp(to, 0.5)) !== false);
      for (let attempt = 0; attempt < 30; attempt++) {
        const pointer = beside(pictures, random);
        const vertex = Math.min(...corners.map((point) => apart(onScreen(point, camera), pointer)));
        const edge = Math.min(
          ...lines.map((ends) =>
            toSegment(
              pointer,
              ends.map((end) => onScreen(end, camera)),
            ),
          ),
        );
        for (const [snap, gaps] of [
          ['vertex', { vertex }],
          ['edge', { edge }],
          ['both', { vertex, edge }],
        ]) {
          const [snapped, gap] = Object.entries(gaps).find(([, gap]) => gap < 6) ?? [];
          const hit = world.pick(...pointer, camera, { radius: 6, snap });
          assert.equal(hit?.snapped, snapped, `seed ${seed}`);
          if (snapped) near(apart(onScreen(hit.point, camera), pointer), gap, 0.01);
          snaps[snapped]++;
        }
      }
    }
  }
  assert.ok(Math.min(...Object.values(snaps)) > 300);
  const drum = worldOf({ type: 'cylinder', radius: 2, height: 4, rotation: [1, 0, 0, 1] });
  near(drum.pick(113, 87, orthographic(), { radius: 4, snap: 'both' }).point, [Math.SQRT2, Math.SQRT2, 2], 0.005);
});

test('a lasso selects by exact shapes and the even-odd rule', () => {
  const counts = { touch: 0, contain: 0 };
  for (let seed = 0; seed < 16; seed++) {
    const random = seeded(seed + 1);
    const camera = cameraFor(seed, random);
    const shapes = TYPES.map((type) => randomShape(type, random, camera, { size: random.between(0.2, 1), spread: 4 }));
    const world = worldOf(...shapes.map(({ collider }) => collider));
    for (let attempt = 0; attempt < 8; attempt++) {
      const lasso = Array.from({ length: 3 + attempt }, () => [random.between(40, 380), random.between(30, 310)]);
      const crosses = (picture) => sidesOf(picture).some((side) => sidesOf(lasso).some((other) => cross(side, other)));
      const touches = (picture) => crosses(picture) || isInside(picture[0], lasso) || isInside(lasso[0], picture);
      const isWithin = (picture) => !crosses(picture) && isInside(picture[0], lasso);
      const tests = { touch: (pictures) => pictures.some(touches), contain: (pictures) => pictures.every(isWithin) };
      for (const [mode, passes] of Object.entries(tests)) {
        const expected = shapes.flatMap(({ pictures }, at) => (passes(pictures) ? at + 1 : []));
        assert.deepEqual(world.pickPolygon(lasso.flat(), camera, { mode }), expected, `${mode}, seed ${seed}`);
        counts[mode] += expected.length;
      }
    }
  }
  assert.ok(counts.contain > 100 && counts.touch > 2 * counts.contain);
});

test('what is behind a section plane is not there', () => {
  const [camera, clip] = [orthographic(), [{ normal: [-2, 0, 0], distance: -1 }]];
  const world = worldOf(WALL, sphere(2), sphere(1, [5, 0, 0]));
  assert.equal(world.pick(115, 100, camera, { clip }), null);
  near(world.pick(113, 100, camera, { clip, radius: 4, exclude: 1 }).point.x, 1, 1e-4);
  assert.deepEqual(world.pickRect(0, 0, 200, 200, camera, { clip }), [1, 2]);
  assert.deepEqual(world.pickPolygon([70, 70, 111, 70, 111, 130, 70, 130], camera, { clip, mode: 'contain' }), [2]);
  const room = worldOf(meshOf(new BoxGeometry(4, 4, 4)));
  near(room.pick(100, 101, camera, { clip: [{ normal: [0, 0, -1], distance: 0 }] }).point, [0, -0.1, -2]);
});

test('a collider that is pickOnly is met by nothing but picks', () => {
  const world = worldOf(box([2, 2, 2], [0, 0, 0], { pickOnly: true }), sphere(0.5, [0, 0, 0.9]));
  assert.equal(world.pick(108, 100, orthographic()).id, 1);
  assert.deepEqual(world.pickRect(0, 0, 200, 200, orthographic()), [1, 2]);
  assert.deepEqual([world.step().pairs.length, world.overlap(sphere(9)), world.nearest([0, 0, -5]).id], [0, [2], 2]);
  world.add({ type: 'sprite', position: [0.8, 0, 5] });
  assert.equal(world.raycast([0.8, 0, 9], [0, 0, -1]), null);
  near(world.move(2, [0, 0, -5]).position, [0, 0, -4.1]);
});

test('bad options are refused', () => {
  const [world, camera] = [worldOf(WALL), orthographic()];
  const cases = [
    [{ radius: -1 }, /^radius/],
    [{ radius: NaN }, /^radius/],
    [{ snap: 'face' }, /^snap/],
    [{ clip: {} }, /^clip must be an array/],
    [{ clip: [{ normal: [0, 0, 0], distance: 0 }] }, /clip/],
    [{ clip: [{ normal: [0, 1, 0], constant: 0 }] }, /distance: -constant/],
  ];
  for (const [options, message] of cases) refused(() => world.pick(1, 1, camera, options), 'invalid-argument', message);
  refused(() => world.pickPolygon([0, 0, 1], camera), 'invalid-argument', /^points/);
  refused(() => world.pickPolygon([0, 0, 1, NaN], camera), 'invalid-argument', /^a corner of points at index 1 must/);
  refused(() => world.add({ type: 'lines', vertices: [0, 0, 0] }), 'invalid-argument', /^vertices/);
  refused(
    () => world.add({ type: 'lines', vertices: [0, 0, 0], indices: [0, 1] }),
    'invalid-argument',
    /^a segment's indices at index 1 must/,
  );
});
