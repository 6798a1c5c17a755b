// What only picks take notice of: pickLayers, pickSide and pickRanges. Also barycentric weights, and engines' values.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project, raycast, World } from 'sweepcast';
import { Matrix4, Triangle, Vector3 } from 'three';
import { DEPTHS, orthographic, perspective } from '../support/cameras.mjs';
import { near, refused, sphere } from '../support/checks.mjs';

/** Two triangles at z = −5. The left one faces the camera, and the right one faces away. */
const PAIR = { type: 'mesh', vertices: [-2, -1, -5, -0.1, -1, -5, -1, 1, -5, 0.1, -1, -5, 1, 1, -5, 2, -1, -5] };
const CENTRES = [
  [-1, 0, -5],
  [1, 0, -5],
];

/** For each triangle, whether a pick and a small rectangle find it. They must agree. */
function seen(fields, camera, options) {
  const world = new World();
  world.add({ ...PAIR, ...fields });
  return CENTRES.map((centre) => {
    const { x, y } = project(centre, camera);
    const isPicked = world.pick(x, y, camera, options) !== null;
    assert.equal(world.pickAll(x, y, camera, options).length, Number(isPicked));
    assert.equal(world.pickRect(x - 1, y - 1, x + 1, y + 1, camera, options).length, Number(isPicked));
    assert.equal(world.raycast([0, 0, 0], centre)?.id, 1);
    return isPicked;
  });
}

for (const depth of Object.keys(DEPTHS)) {
  test(`picks and rectangles see a collider's pickSide, with the depth ${depth}`, () => {
    for (const camera of [perspective({ depth }), orthographic({ depth })]) {
      assert.deepEqual(seen({}, camera), [true, true]);
      assert.deepEqual(seen({ pickSide: 'front' }, camera), [true, false]);
      assert.deepEqual(seen({ pickSide: 'back' }, camera), [false, true]);
      assert.deepEqual(seen({ pickSide: 'front', clockwise: true }, camera), [false, true]);
      assert.deepEqual(seen({ pickSide: 'front', scale: [-1, 1, 1] }, camera), [false, true]);
      assert.deepEqual(seen({ pickSide: 'front' }, camera, { backfaces: true }), [true, true]);
      assert.deepEqual(seen({ pickSide: 'back' }, camera, { backfaces: false }), [true, false]);
      const pickRanges = [{ start: 1, count: 1, side: 'back' }];
      assert.deepEqual(seen({ pickSide: 'front', pickRanges }, camera), [true, true]);
      assert.deepEqual(seen({ pickRanges: [{ start: 0, count: 1, side: 'back' }] }, camera), [false, true]);
    }
  });
}

test("a pick sees a collider only if its pickLayers meet the camera's layers", () => {
  const camera = perspective();
  assert.deepEqual(seen({ pickLayers: 0 }, camera), [false, false]);
  assert.deepEqual(seen({ pickLayers: 2 }, { ...camera, layers: 5 }), [false, false]);
  assert.deepEqual(seen({ pickLayers: 1 << 31 }, { ...camera, layers: 2 ** 31 }), [true, true]);
  const world = new World();
  world.add(sphere(1, [0, 0, -5], { pickLayers: 2 }));
  const canvas = { getBoundingClientRect: () => ({ left: 0, top: 0, ...camera.viewport }) };
  const click = { clientX: camera.viewport.width / 2, clientY: camera.viewport.height / 2 };
  assert.deepEqual(
    [1, 2].map((layers) => world.pickEvent(click, canvas, { ...camera, layers })?.id),
    [undefined, 1],
  );
});

test('a rectangle that holds all of a mesh finds it only if it shows a side that is picked', () => {
  const [world, camera] = [new World(), perspective()];
  const left = PAIR.vertices.slice(0, 9);
  for (const pickSide of ['front', 'back', 'both']) world.add({ type: 'mesh', vertices: left, pickSide });
  for (const mode of ['touch', 'contain']) assert.deepEqual(world.pickRect(0, 0, 1e4, 1e4, camera, { mode }), [1, 3]);
});

test('get, set, save and load keep them, and a new pickSide drops the ranges', () => {
  const world = new World();
  const fields = { pickLayers: 6, pickSide: 'back', pickRanges: [{ start: 1, count: 1, side: 'both' }] };
  const id = world.add({ ...PAIR, ...fields });
  const read = (id) => Object.fromEntries(Object.keys(fields).map((key) => [key, world.get(id)[key]]));
  const state = world.save();
  world.set(id, { layers: 2, vertices: PAIR.vertices });
  assert.deepEqual([read(id), read(world.add(world.get(id)))], [fields, fields]);
  world.set(id, { pickSide: 'front' });
  assert.deepEqual(read(id), { pickLayers: 6, pickSide: 'front', pickRanges: undefined });
  world.load(state);
  assert.deepEqual(read(id), fields);
  const overlapping = [0, 1].map((start) => ({ start, count: 2, side: 'front' }));
  refused(
    () => world.set(id, { pickRanges: overlapping }),
    'invalid-argument',
    /^pickRanges at index 1 must not start/,
  );
  assert.deepEqual(read(id), fields);
});

test("barycentric has the weights of the corners in the mesh's own order, and only if it is asked for", () => {
  const matrix = new Matrix4().makeRotationY(0.2).scale(new Vector3(-2, 1, 1));
  const corners = [2, 0, 1].map((at) => new Vector3().fromArray(PAIR.vertices, 3 * at).applyMatrix4(matrix));
  const target = new Vector3(-1.2, -0.3, -5).applyMatrix4(matrix);
  for (const clockwise of [false, true]) {
    const [world, shape] = [new World(), { ...PAIR, indices: [2, 0, 1], clockwise, matrix }];
    world.add(shape);
    const ray = [[0, 0, 0], target, { barycentric: true }];
    const out = world.raycast(...ray);
    for (const hit of [out, world.raycastAll(...ray)[0], raycast(shape, ...ray)]) {
      near(hit.barycentric, Triangle.getBarycoord(target, ...corners, new Vector3()));
    }
    assert.equal(world.raycast([0, 0, 0], target, undefined, out).barycentric, undefined);
  }
  assert.equal('barycentric' in raycast(sphere(1), [0, 0, 5], [0, 0, -1], { barycentric: true }), false);
});

test("a matrix in `data`, as PlayCanvas's is, places a collider and makes a camera", () => {
  const world = new World();
  const inData = (elements) => ({ data: Float32Array.from(elements) });
  const id = world.add({ type: 'sphere', radius: 1, matrix: inData(new Matrix4().makeTranslation(0, 0, -5).elements) });
  const { view, projection, viewport } = perspective();
  const camera = { view: inData(view), projection: inData(projection), viewport };
  assert.equal(world.pick(viewport.width / 2, viewport.height / 2, camera)?.id, id);
});

test('a list as out gains no keys, and is refused where the result is not a vector', () => {
  const world = new World();
  const id = world.add(sphere(1, [0, 0, -5]));
  const out = { point: new Float32Array(3), normal: [0, 0, 0] };
  world.raycast([0, 0, 0], [0, 0, -1], undefined, out);
  assert.deepEqual([out.point, out.normal], [Float32Array.of(0, 0, -4), [0, 0, 1]]);
  refused(
    () => world.raycast([0, 0, 0], [0, 0, -1], undefined, new Float32Array(3)),
    'invalid-argument',
    /^out must be an object/,
  );
  refused(() => world.getPosition(id, new Float32Array(2)), 'invalid-argument', /room for 3 numbers/);
});
