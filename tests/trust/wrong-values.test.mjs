// Puts wrong values and ill-behaved getters in each place of each call's arguments, one place at a time.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import * as sweepcast from 'sweepcast';
import { cameraOf, SceneColliders, shapeOf, trianglesOf } from 'sweepcast/three';
import { BoxGeometry, Mesh } from 'three';
import { perspective } from '../support/cameras.mjs';
import { refused, sphere } from '../support/checks.mjs';
import { altered, placesIn, plain } from './support/arguments.mjs';
import { everyCall, sampleWorld } from './support/every-call.mjs';

const { createGeometry, SweepcastError, World } = sweepcast;
const CALLS = everyCall();

/** All that a world holds, and whom it finds touching. */
function contentsOf(world) {
  const { pairs, began, ended } = world.step();
  return [[...world.ids()].map((id) => world.get(id)), pairs, began, ended, world.tickRate, world.add(sphere(1))];
}

const UNTOUCHED = contentsOf(sampleWorld());

/** Makes a call on a new world. `argsFor` is given that world. */
function attempt(call, argsFor) {
  const world = sampleWorld();
  try {
    return { world, result: call.make(world, argsFor(world)) };
  } catch (error) {
    return { world, error };
  }
}

/** `check` is called for each case that `casesAt` gives for a place, with a function that alters the place. */
function testEachPlace(title, casesAt, check) {
  test(title, (t) => {
    let count = 0;
    for (const call of CALLS) {
      for (const place of placesIn(call.args)) {
        for (const given of casesAt(place)) {
          const attemptWith = (describe) => attempt(call, (world) => altered(call.args, place.path, describe(world)));
          try {
            check({ given, call, place, attemptWith });
          } catch (cause) {
            throw new Error(`${call.name}, at ${place.path.join('.')}: ${inspect(given)}`, { cause });
          }
          count++;
        }
      }
    }
    assert.ok(count > 0);
    t.diagnostic(`${count} cases`);
  });
}

function isRefused({ given, attemptWith }) {
  const { world, error } = attemptWith(() => ({ value: given }));
  assert.ok(error instanceof SweepcastError, error ?? 'accepted');
  assert.equal(error.code, 'invalid-argument');
  assert.deepEqual(contentsOf(world), UNTOUCHED);
}

function isAccepted({ given, attemptWith }) {
  assert.ifError(attemptWith(() => ({ value: given })).error);
}

function detached(values) {
  const list = Float32Array.from(values);
  structuredClone(list.buffer, { transfer: [list.buffer] });
  return list;
}

const isList = ({ value }) => Array.isArray(value) && value.length > 0;

test('the examples are good, and leave out no call that takes an argument', () => {
  for (const call of CALLS) assert.ifError(attempt(call, () => plain(call.args)).error);
  const methods = Object.getOwnPropertyNames(World.prototype).map((name) => `world.${name}`);
  const left = [...methods, ...Object.keys(sweepcast)].filter((name) => !CALLS.some((call) => call.name === name));
  const withoutArguments = [
    'constructor',
    'size',
    'tick',
    'oldestTick',
    'stats',
    'ids',
    'clear',
    'dispose',
    'step',
  ].map((name) => `world.${name}`);
  assert.deepEqual(left.sort(), [...withoutArguments, 'world.data', 'SweepcastError', 'init'].sort());
});

const WRONG_ANYWHERE = ['x', '1', 1n, Symbol('s'), Number.NaN, -1e39, Number.NEGATIVE_INFINITY];

testEachPlace('a value of the wrong type is refused', () => WRONG_ANYWHERE, isRefused);
testEachPlace('null is refused', ({ is }) => (is('nullable') ? [] : [null]), isRefused);
testEachPlace(
  'undefined is refused where a value is needed',
  ({ is }) => (is('optional') ? [] : [undefined]),
  isRefused,
);
testEachPlace('undefined stands for what may be left out', ({ is }) => (is('optional') ? [undefined] : []), isAccepted);

testEachPlace('1e39 is refused', ({ is }) => (is('float64') ? [] : [1e39]), isRefused);
testEachPlace('infinity is refused', ({ is }) => (is('unbounded') ? [] : [Number.POSITIVE_INFINITY]), isRefused);
testEachPlace('a time or a distance may be 1e39', ({ is }) => (is('float64') ? [1e39] : []), isAccepted);
testEachPlace(
  'an id, a count or a mask must be whole and fit 32 bits',
  ({ is, value }) => (is('whole') ? [value + 0.5, 2 ** 32 + value, -(2 ** 32) + value] : []),
  isRefused,
);
testEachPlace(
  'a short list is refused',
  (place) => (isList(place) && !(place.is('anyLength') && place.value.length === 1) ? [place.value.slice(1)] : []),
  isRefused,
);
testEachPlace('a detached list is refused', (place) => (isList(place) ? [detached(place.value)] : []), isRefused);
testEachPlace(
  'a misspelt key is refused',
  ({ is, value }) => (is('strict') ? Object.keys(value).map((key) => ({ ...value, [`${key}z`]: value[key] })) : []),
  isRefused,
);

/** A call's own arguments are read before it starts, so only what lies inside them can have a getter. */
const inside = (cases) => (place) => (place.path.length > 1 ? cases : []);

testEachPlace(
  "a getter's error comes through, and changes nothing",
  inside([new Error('own')]),
  ({ given, attemptWith }) => {
    const get = () => {
      throw given;
    };
    const { world, error } = attemptWith(() => ({ get }));
    assert.equal(error, given);
    assert.deepEqual(contentsOf(world), UNTOUCHED);
  },
);

const askEverything = (world) => {
  world.raycast([9, 9, 9], [1, 2, 3], { exclude: [1, 2], maxDistance: 3 });
  world.pickAll(3, 4, perspective({ near: 2 }), { mask: 2 });
  world.nearestMany([7, 7, 7], 2);
  world.overlap({ type: 'geometry', geometry: createGeometry(sphere(9)) });
};
const beRefused = (world) => refused(() => world.setTransforms([2, 1], [0, 0, 0, 0, 0, 'x']), 'invalid-argument');

testEachPlace(
  'a getter may ask the world things',
  inside([askEverything, beRefused]),
  ({ given, call, place, attemptWith }) => {
    const calm = attempt(call, () => plain(call.args));
    const { world, result, error } = attemptWith((meddled) => ({ get: () => given(meddled) ?? place.value }));
    assert.ifError(error);
    if (typeof result !== 'function') assert.deepEqual(result, calm.result);
    assert.deepEqual(contentsOf(world), contentsOf(calm.world));
  },
);

const EMPTY = new World().save();
const UPHEAVALS = [
  (world) => world.clear(),
  (world) => world.load(EMPTY),
  (world) => world.step(),
  (world) => world.add(sphere(1, [0, 0, -5], { data: 'added' })),
];

function checkWorksOn({ world, error }) {
  assert.ok(error === undefined || error instanceof SweepcastError, error);
  world.load(sampleWorld().save());
  assert.deepEqual(contentsOf(world), UNTOUCHED);
}

testEachPlace('a getter may change the world', inside(UPHEAVALS), ({ given, place, attemptWith }) => {
  checkWorksOn(attemptWith((world) => ({ get: () => [given(world), place.value][1] })));
});

testEachPlace('a getter may dispose of the world', inside(['dispose']), ({ call, place, attemptWith }) => {
  const { error } = attemptWith((world) => ({ get: () => world.dispose() ?? place.value }));
  assert.equal(error?.code, call.name.startsWith('world.') ? 'invalid-state' : undefined);
});

testEachPlace(
  'a getter may change its answer',
  inside([undefined, null, 0, 1e39, [], {}]),
  ({ given, place, attemptWith }) => {
    let reads = 0;
    checkWorksOn(attemptWith(() => ({ get: () => (reads++ === 0 ? place.value : given) })));
  },
);

testEachPlace(
  'a list may change its length',
  (place) => (isList(place) ? [0, 1, 9, 2 ** 24] : []),
  ({ given, place: { value }, attemptWith }) => {
    for (const list of [{ ...value }, Float32Array.from(value), Uint32Array.from(value)]) {
      for (const [first, later] of [
        [value.length, given],
        [given, value.length],
      ]) {
        let reads = 0;
        Object.defineProperty(list, 'length', { configurable: true, get: () => (reads++ === 0 ? first : later) });
        checkWorksOn(attemptWith(() => ({ value: list })));
      }
    }
  },
);

testEachPlace(
  'a proxy or a look-alike of a geometry or a state is refused',
  ({ value }) => (value?.kind ? [new Proxy(value, {}), { ...value }, Object.create(value)] : []),
  isRefused,
);

/** Overwrites the module's replies, and frees the buffers that they were in. */
function disturb(world) {
  askEverything(world);
  world.raycastMany(Array(60).fill(1));
  new World().dispose();
}

/** A list that calls `onUse` whenever it is read or written, as a reactive one may. */
const watched = (list, onUse) =>
  new Proxy(list, {
    get(target, key) {
      onUse();
      return typeof target[key] === 'function' ? target[key].bind(target) : target[key];
    },
    set: (target, key, value) => onUse() ?? Reflect.set(target, key, value),
  });

test('a list that calls the world as it is used gives and gets the same numbers', () => {
  const RAYS = [0, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0, -1];
  const calls = [
    (world, wrap) => [...world.overlap(sphere(9), undefined, wrap([]))],
    (world, wrap) => [...world.pickRect(0, 0, 200, 200, perspective(), undefined, wrap([]))],
    (world, wrap) => [...world.contacts([1, 2, 2, 1], wrap(new Float32Array(8)))],
    (world, wrap) => {
      const [ids, distances, normals] = [new Uint32Array(2), new Float32Array(2), new Float32Array(6)];
      world.raycastMany(RAYS, undefined, { ids: wrap(ids), distances, normals });
      return [ids, distances, normals];
    },
    (world, wrap) => world.setTransforms(Uint32Array.of(1, 2), wrap(Float32Array.of(1, 2, 3, 4, 5, 6))),
    (world, wrap) => world.setTransforms(wrap(Uint32Array.of(1, 2)), Float32Array.of(1, 2, 3, 4, 5, 6)),
  ];
  for (const call of calls) {
    const [calm, world] = [sampleWorld(), sampleWorld()];
    assert.deepEqual(
      call(world, (list) => watched(list, () => disturb(world))),
      call(calm, (list) => list),
    );
    assert.deepEqual(contentsOf(world), contentsOf(calm));
  }
});

test('sweepcast/three refuses a wrong value in each argument', () => {
  const world = sampleWorld();
  const [colliders, mesh] = [new SceneColliders(world), new Mesh(new BoxGeometry())];
  const calls = [
    ...[cameraOf, shapeOf, trianglesOf],
    ...['add', 'remove', 'sync', 'ids', 'resolve'].map((name) => (wrong) => colliders[name](wrong)),
    (wrong) => shapeOf(mesh.geometry, wrong),
    (wrong) => new SceneColliders(wrong),
    (wrong) => new SceneColliders(world, wrong),
    (wrong) => new SceneColliders(world, { followVisibility: wrong }),
    (wrong) => colliders.add(mesh, wrong),
    (wrong) => colliders.add(mesh, () => wrong),
    ...['type', 'static', 'layers', 'offset'].map((key) => (wrong) => colliders.add(mesh, () => ({ [key]: wrong }))),
  ];
  for (const call of calls)
    for (const wrong of [null, 'x', 1n, Symbol('s'), []]) refused(() => call(wrong), 'invalid-argument');
  assert.deepEqual(contentsOf(world), UNTOUCHED);
});

test('the clock works on after the largest and the smallest of times and rates', () => {
  const extremes = [Number.MIN_VALUE, 1e-39, 1e39, Number.MAX_VALUE];
  for (const [tickRate, seconds] of extremes.flatMap((rate) => extremes.map((time) => [rate, time]))) {
    const world = new World({ tickRate });
    for (let round = 0; round < 3; round++) world.update(seconds);
    world.tickRate = 10;
    world.update(0.1);
    const steps = Array.from({ length: 100 }, () => world.update(0.05)).filter(Boolean);
    assert.equal(steps.length, 50, `${seconds} s at ${tickRate} ticks a second`);
  }
});

test('data never throws', () => {
  for (const wrong of [...WRONG_ANYWHERE, null, undefined, 1.5]) assert.equal(sampleWorld().data(wrong), undefined);
});

test("a canvas that throws, time after time, leaves the module's stack as it was", () => {
  const [world, own] = [sampleWorld(), new Error('own')];
  const fail = () => {
    throw own;
  };
  const shown = { getBoundingClientRect: () => ({ left: 0, top: 0, width: 200, height: 200 }) };
  const canvases = [{ getBoundingClientRect: fail }, Object.defineProperty({ ...shown }, 'width', { get: fail })];
  for (let round = 0; round < 20_000; round++) {
    const pick = () => world.pickEvent({ clientX: 1, clientY: 1 }, canvases[round % 2], perspective());
    assert.throws(pick, (error) => error === own);
  }
  assert.deepEqual(contentsOf(world), UNTOUCHED);
});
