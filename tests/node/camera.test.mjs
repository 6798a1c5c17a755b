import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project, screenRay, unproject, World } from 'sweepcast';
import {
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  Vector3,
  WebGLCoordinateSystem,
  WebGPUCoordinateSystem,
} from 'three';
import { DEPTHS, orthographic, perspective } from '../support/cameras.mjs';
import { near, refused, sphere } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';

test('project, unproject and screenRay agree with three.js', () => {
  const random = seeded(4);
  const viewport = { x: 30, y: 50, width: 640, height: 480, minDepth: 0.25, maxDepth: 0.75 };
  for (const [depth, system] of [
    ['negative-one-to-one', WebGLCoordinateSystem],
    ['zero-to-one', WebGPUCoordinateSystem],
  ]) {
    for (const three of [new PerspectiveCamera(60, 4 / 3, 0.1, 500), new OrthographicCamera(-8, 4, 6, -3, -5, 50)]) {
      for (let round = 0; round < 50; round++) {
        three.coordinateSystem = system;
        three.updateProjectionMatrix();
        three.position.set(...random.vector(-1e4, 1e4));
        three.quaternion.set(...random.rotation()).normalize();
        three.updateMatrixWorld();
        const camera = { view: three.matrixWorldInverse, projection: three.projectionMatrix, viewport, depth };
        const [x, y, share] = [random.unit(), random.unit(), random.between(0.1, 0.99)];
        const [atNear, atFar] = DEPTHS[depth];
        const inWorld = (clipDepth) => new Vector3(2 * x - 1, 1 - 2 * y, clipDepth).unproject(three);
        const [point, screen] = [
          inWorld(atNear + share * (atFar - atNear)),
          [30 + 640 * x, 50 + 480 * y, 0.25 + share / 2],
        ];
        near(project(point, camera), screen);
        near(unproject(screen, camera), point);
        const { origin, direction } = screenRay(screen[0], screen[1], camera);
        near(origin, inWorld(atNear));
        near(direction, inWorld(atFar).sub(inWorld(atNear)).normalize());
      }
    }
  }
});

test("z is the depth buffer's value, and outside its range when out of view", () => {
  for (const depth of Object.keys(DEPTHS)) {
    for (const camera of [perspective({ depth }), orthographic({ near: 1, depth })]) {
      const isReversed = depth.startsWith('one');
      near(project([0, 0, -1], camera), [100, 100, isReversed ? 1 : 0], 1e-12);
      near(project([0, 0, -100], camera), [100, 100, isReversed ? 0 : 1], 1e-12);
      near(unproject(project([1, 2, -7], camera), camera), [1, 2, -7], 1e-9);
      for (const z of [5, 0, -0.5, -101]) {
        const screen = project([1, 0, z], camera);
        assert.ok(
          (screen.z < 0 || screen.z > 1) && Number.isFinite(screen.x + screen.y + screen.z),
          `${depth} at ${z}`,
        );
      }
    }
  }
});

test('a left-handed camera looks down +z', () => {
  const world = new World();
  world.add(sphere(1, [0, 0, -5]));
  world.add(sphere(1, [0, 0, 5]));
  const camera = perspective({ depth: 'zero-to-one' });
  const { elements } = new Matrix4().fromArray(camera.projection).multiply(new Matrix4().makeScale(1, 1, -1));
  near(world.pick(100, 100, { ...camera, projection: { asArray: () => elements } }).point, [0, 0, 4]);
});

test('a pick stays between the planes and inside the viewport, and skips what it starts in', () => {
  const world = new World();
  const room = world.add(sphere(50));
  const ball = world.add(sphere(1, [0, 0, -20]));
  assert.equal(world.pick(100, 100, perspective()).id, ball);
  assert.equal(world.pick(100, 100, perspective({ far: 18 })), null);
  assert.equal(world.pick(100, 100, perspective(), { maxDistance: 17 }), null);
  const inside = { inside: 'hit' };
  assert.equal(world.pick(200, 0, perspective(), inside).id, room);
  for (const [x, y] of [
    [-1, 100],
    [201, 100],
    [100, -1],
    [100, 201],
  ])
    assert.deepEqual(world.pickAll(x, y, perspective(), inside), []);
  assert.equal(world.pick(0, 0, { ...perspective(), viewport: { width: 0, height: 0 } }, inside), null);
});

test('out is filled in place', () => {
  const out = new Vector3();
  assert.equal(project([0, 0, -1], perspective(), out), out);
  assert.equal(unproject(out, perspective(), out), out);
  near(out, [0, 0, -1]);
});

test('a bad camera is refused by name', () => {
  const zeros = new Array(16).fill(0);
  const cases = [
    [{ view: zeros }, /^camera\.view cannot be inverted/],
    [{ projection: zeros }, /^camera\.projection cannot be inverted/],
    [{ projection: zeros.with(3, Number.NaN) }, /^camera\.projection must be finite/],
    [{ view: [1, 2, 3] }, /^camera\.view must be a matrix of 16 numbers, but is a list of 3/],
    [{ viewport: { width: -1, height: 5 } }, /^camera\.viewport must not be negative/],
    [{ viewport: { width: 5 } }, /^camera\.viewport\.height must be a number/],
    [{ depth: 'webgl' }, /^camera\.depth must be one of "negative-one-to-one", /],
  ];
  for (const [change, message] of cases) {
    const camera = { ...perspective(), ...change };
    refused(() => screenRay(1, 1, camera), 'invalid-argument', message);
    refused(() => new World().pick(-1, 1, camera), 'invalid-argument', message);
  }
});
