import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry, World } from 'sweepcast';
import { SceneColliders, shapeOf, trianglesOf } from 'sweepcast/three';
import { BoxGeometry, Euler, InstancedMesh, Mesh, PerspectiveCamera } from 'three';
import { refused, sphere } from '../support/checks.mjs';
import { freshPackage } from '../support/fresh-package.mjs';

const ORIGIN = [0, 0, 0];

const invalid = (call, message) => refused(call, 'invalid-argument', message);

function transferred(list) {
  structuredClone(list.buffer, { transfer: [list.buffer] });
  return list;
}

const withGeometry = (geometry) => ({ type: 'geometry', geometry });
const withVertices = (vertices) => ({ type: 'mesh', vertices });
const FOREIGN_GEOMETRY = /^geometry must be made by createGeometry, but is a geometry from another thread/;

const WRONG_OBJECTS = [
  ['an Euler', () => sphere(1, ORIGIN, { rotation: new Euler(1, 2, 3) }), /but is an Euler: pass `object.quaternion`/],
  ['angles', () => sphere(1, ORIGIN, { rotation: { x: 1, y: 2, z: 3 } }), /with no w: convert Euler angles/],
  ['a 2D vector', () => sphere(1, { x: 1, y: 2 }), /^position .* but is an object with no z$/],
  ['text in a vector', () => sphere(1, { x: 1, y: '2', z: 3 }), /but is an object whose y is "2"$/],
  ['null in a list', () => sphere(1, [1, 2, null]), /but is a list of 3 whose item 2 is null$/],
  ['other keys', () => sphere(1, { X: 1, Y: 2, Z: 3 }), /but is an object with the keys "X", "Y", "Z"$/],
  ['an empty object', () => sphere(1, {}), /but is an object with no keys$/],
  ['a Map', () => sphere(new Map()), /^radius must be a number, but is of type Map$/],
  ['a posted geometry', () => withGeometry(structuredClone(createGeometry(sphere(1)))), FOREIGN_GEOMETRY],
  ['a proxy of a geometry', () => withGeometry(new Proxy(createGeometry(sphere(1)), {})), FOREIGN_GEOMETRY],
  ['a three.js geometry', () => withGeometry(new BoxGeometry()), /but is a three.js BufferGeometry: use `shapeOf`/],
  ['a mesh', () => new Mesh(), /unknown key "isObject3D", and is a three.js object: use `SceneColliders`/],
  [
    'four nested points',
    () => withVertices([ORIGIN, ORIGIN, ORIGIN, ORIGIN]),
    /list of 4 lists or objects: flatten it/,
  ],
  ['three nested points', () => ({ type: 'convex', points: [ORIGIN, ORIGIN, ORIGIN] }), /flatten points into numbers$/],
  ['a promise', () => withVertices(Promise.resolve([])), /but is a promise: `await` it first$/],
  ['an attribute', () => withVertices(new BoxGeometry().attributes.position), /BufferAttribute: pass its `array`$/],
  ['a buffer', () => withVertices(new ArrayBuffer(36)), /but is an ArrayBuffer: pass a typed array/],
  ['a transferred array', () => withVertices(transferred(new Float32Array(9))), /buffer has been transferred/],
];

for (const [name, collider, message] of WRONG_OBJECTS) {
  test(`the error for ${name} says what is wrong with it`, () => invalid(() => new World().add(collider()), message));
}

test('a state that was posted from another thread is named as that', () => {
  const world = new World();
  invalid(() => world.load(structuredClone(world.save())), /but is a state from another thread/);
});

test('a batch whose ids were transferred is refused, but an empty one is not', () => {
  const world = new World();
  const ids = Uint32Array.of(world.add(sphere(1)));
  world.setTransforms(new Uint32Array(0), new Float32Array(0));
  invalid(
    () => world.setTransforms(transferred(ids), [1, 2, 3]),
    /^ids must be a list of numbers, but is a typed array/,
  );
});

test('an array that a later getter transfers is refused', () => {
  const world = new World();
  const rays = new Float32Array(600).fill(1);
  const options = {
    get mask() {
      transferred(rays);
      return 1;
    },
  };
  invalid(() => world.raycastMany(rays, options), /^rays was transferred or resized during the call$/);
});

test('a three.js camera is told to go through cameraOf', () => {
  invalid(() => new World().pick(1, 1, new PerspectiveCamera()), /^camera must be .* use `cameraOf`/);
});

test('the three.js entry names a geometry that was posted, and any array that was transferred', () => {
  invalid(() => shapeOf(structuredClone(new BoxGeometry())), /^geometry is a copy from another thread/);
  for (const arrayOf of [({ index }) => index.array, ({ attributes }) => attributes.position.array]) {
    const mesh = new Mesh(new BoxGeometry());
    transferred(arrayOf(mesh.geometry));
    invalid(() => trianglesOf(mesh), /^Mesh .*buffer has been transferred/);
  }
  const [colliders, instances] = [new SceneColliders(new World()), new InstancedMesh(new BoxGeometry(), undefined, 2)];
  colliders.add(instances);
  transferred(instances.instanceMatrix.array);
  invalid(() => colliders.sync(), /^Mesh .*instanceMatrix.*buffer has been transferred/);
  invalid(() => colliders.add({ scene: instances }), /Object3D, but is an object with the key "scene"$/);
});

test('a panic in the core prints its message and its place', async (t) => {
  const { exports } = await freshPackage(t);
  const printed = t.mock.method(console, 'error', () => {});
  // Only a bug in the typed layer could ask this when no call has been refused.
  assert.throws(() => exports.take_refusal(), WebAssembly.RuntimeError);
  assert.match(
    printed.mock.calls[0].arguments[0],
    /^panicked at bindings.src.refusal\.rs:\d+:\d+:\na call has been refused/,
  );
});
