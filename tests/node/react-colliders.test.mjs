// <Collisions> and <Collider>. Nothing here calls `init`, so the first test also shows that they load the module.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useFrame } from '@react-three/fiber';
import { act, createRef, createElement as h, Suspense, use, useEffect, useRef, useState } from 'react';
import { World } from 'sweepcast';
import { Collider } from 'sweepcast/react';
import { Mesh, SphereGeometry } from 'three';
import { cube, mount } from '../support/fiber.mjs';

const zAt = ({ world }, x = 0.1) => world.raycast([x, 0.2, 20], [0, 0, -1], { sensors: true })?.point.z;

/** It renders again by itself, when `control.current` is called. */
function Late({ control }) {
  const [isShown, setShown] = useState(false);
  control.current = setShown;
  return isShown && cube('late');
}

const Wait = ({ promise }) => promise && use(promise);

function Mover() {
  const mesh = useRef();
  useFrame(() => mesh.current.translateZ(1));
  useEffect(() => {
    const { array } = mesh.current.geometry.attributes.position;
    array.set(array.map(Math.sign));
  }, []);
  return h(Collider, null, cube('mover', { ref: mesh }));
}

function logger() {
  const log = [];
  const note =
    (kind) =>
    ({ self, other }) =>
      log.push(`${self.object.name} ${kind} ${other.object?.name ?? other.data}`);
  return { log, handlers: { onEnter: note('met'), onExit: note('left') } };
}

test('a collider comes and goes with its mesh, and a mesh outside any has none', async (t) => {
  const app = await mount(t);
  await app.render(h(Collider, { data: 'crate' }, cube('crate')), cube('scenery', { position: [0, 0, 3] }));
  while (!app.world) await act(() => new Promise((resolve) => setTimeout(resolve, 10)));
  assert.deepEqual([app.world.size, zAt(app), app.world.data(app.world.ids()[0])], [1, 0.5, 'crate']);
  await app.render();
  assert.equal(app.world.size, 0);
});

test('changed props and geometry keep the id, and equal props change nothing', async (t) => {
  const app = await mount(t);
  const tree = (props, depth) => h(Collider, props, h('mesh', null, h('boxGeometry', { args: [1, 1, depth] })));
  await app.render(tree({ layers: 4, sensor: true }, 1));
  const [id] = app.world.ids();
  await app.render(tree({ layers: 2, position: [0, 0, 1] }, 4));
  await app.frame();
  const { layers, sensor } = app.world.get(id);
  assert.deepEqual([layers, sensor, zAt(app)], [2, false, 3]);
  await app.render(tree({ type: 'box', size: [1, 1, 8] }, 4));
  await app.frame();
  assert.deepEqual([zAt(app), [...app.world.ids()]], [4, [id]]);
  const set = t.mock.method(app.world, 'set');
  await app.render(tree({ type: 'box', size: [1, 1, 8] }, 4));
  await app.frame();
  assert.equal(set.mock.callCount(), 0);
});

test('children that mount and unmount by themselves are followed, by the nearest <Collider>', async (t) => {
  const app = await mount(t);
  const control = createRef();
  const show = (isShown) => act(async () => control.current(isShown));
  await app.render(
    h(Collider, { data: 'outer' }, cube('a'), h(Collider, { data: 'inner' }, cube('b'), h(Late, { control }))),
  );
  const data = () =>
    ['a', 'b', 'late'].map((name) => app.find(name) && app.world.data(app.colliders.ids(app.find(name))[0]));
  await show(true);
  await app.frame();
  assert.deepEqual(data(), ['outer', 'inner', 'inner']);
  await show(false);
  await app.frame();
  assert.deepEqual([data(), app.world.size], [['outer', 'inner', undefined], 2]);
});

test('a mesh that moves from one <Collider> to another takes its props', async (t) => {
  const [app, ball] = [await mount(t), h('primitive', { object: new Mesh(new SphereGeometry()) })];
  for (const holder of ['a', 'b', 'a']) {
    await app.render(...['a', 'b'].map((data) => h(Collider, { data }, data === holder && ball)));
    await app.frame();
    assert.deepEqual(
      [...app.world.ids()].map((id) => app.world.data(id)),
      [holder],
    );
  }
});

test('onEnter and onExit fire once for each pair with default props, and never after unmounting', async (t) => {
  const [app, { log, handlers }] = [await mount(t), logger()];
  const zone = h(Collider, { sensor: true, ...handlers }, cube('zone'), cube('annex', { position: [0, -0.9, 0] }));
  const player = (x) => h(Collider, null, cube('player', { position: [x, 0.3, 0.1] }));
  for (const elements of [
    [zone, player(5)],
    [zone, player(0.5)],
    [zone, player(0.6)],
    [zone],
    [zone, player(0.5)],
    [],
  ]) {
    await app.render(...elements);
    await app.frame();
  }
  assert.deepEqual(log, ['zone met player', 'zone left player', 'zone met player']);
});

test('with no children it is one collider, which keeps its id', async (t) => {
  const [app, { log, handlers }, ref] = [await mount(t), logger(), createRef()];
  const tree = (props) =>
    h('group', { position: [5, 0, 0] }, h(Collider, { name: 'bell', type: 'sphere', ref, ...handlers, ...props }));
  await app.render(tree({ radius: 1, layers: 3 }));
  app.world.add({ type: 'sphere', radius: 1, position: [8, 0, 0], static: true, data: 'ball' });
  const [id] = app.colliders.ids(ref.current);
  for (const radius of [2.5, 2.6, 1]) {
    await app.render(tree({ radius }));
    await app.frame();
  }
  assert.deepEqual([log, app.world.get(id).layers], [['bell met ball', 'bell left ball'], 1]);
});

test('a suspended <Collider> has no colliders, and hears its pairs end and begin again', async (t) => {
  const [app, { log, handlers }] = [await mount(t), logger()];
  const tree = (promise) => [
    h(
      Collider,
      null,
      cube('wall', { position: [0.5, 0.3, 0.1] }),
      h(Suspense, null, h(Collider, handlers, cube('door'), h(Wait, { promise }))),
    ),
  ];
  const sizes = [];
  for (const isFirst of [true, false]) {
    let finish;
    const promise = new Promise((resolve) => {
      finish = resolve;
    });
    await app.render(...tree(promise));
    await app.frame();
    sizes.push(app.world.size);
    await act(async () => finish(isFirst && null));
    await app.frame();
    sizes.push(app.world.size);
  }
  assert.deepEqual(
    [sizes, log],
    [
      [1, 2, 1, 2],
      ['door met wall', 'door left wall', 'door met wall'],
    ],
  );
});

test("a frame's step sees what every useFrame has moved, and what an effect has edited", async (t) => {
  const app = await mount(t);
  await app.render();
  await app.frame();
  await app.render(h(Mover));
  for (const _ of [1, 2, 3]) await app.frame();
  assert.equal(zAt(app), 4);
});

test('it takes a world of the caller, can be paused, and says when it is missing', async (t) => {
  const world = new World();
  const [app, { log, handlers }] = [await mount(t, { world, paused: true }), logger()];
  await app.render(h(Collider, handlers, cube('a')), h(Collider, null, cube('b')));
  await app.frame();
  assert.deepEqual([app.world === world, world.size, log], [true, 2, []]);
  world.step();
  assert.deepEqual(log, ['a met b']);
  const bare = await mount(t, { isBare: true });
  await assert.rejects(async () => bare.render(h(Collider)), /<Collider> must be used inside <Collisions>/);
});

const enabledNames = ({ world, colliders }) =>
  [...world.ids()].filter((id) => world.get(id).enabled).map((id) => colliders.resolve(id).object.name);

test('a whole shape is one collider for as long as there is no mesh under it', async (t) => {
  const app = await mount(t);
  for (const [child, name] of [
    [false, 'trigger'],
    [cube('gizmo'), 'gizmo'],
    [h('pointLight', { key: 'light' }), 'trigger'],
    [null, 'trigger'],
  ]) {
    await app.render(h(Collider, { name: 'trigger', type: 'sphere', radius: 2, 'position-z': 1 }, child));
    await app.frame();
    assert.deepEqual([enabledNames(app), Math.round(zAt(app))], [[name], 3]);
  }
});

test('after a load, the next frame matches what is mounted', async (t) => {
  const app = await mount(t);
  const bare = (name) => h(Collider, { key: name, name, type: 'sphere', radius: 1 });
  const floor = (props, ...meshes) => h(Collider, { key: 'floor', ...props }, cube('floor'), ...meshes);
  await app.render(floor({}, cube('gone')), bare('old'));
  const state = app.world.save();
  await app.render(floor({ sensor: true }), bare('new'), h(Collider, { key: 'late' }, cube('late')));
  for (let loads = 0; loads < 2; loads++) {
    await app.frame();
    app.world.load(state);
    await app.frame();
    assert.deepEqual([enabledNames(app).sort(), app.world.size], [['floor', 'late', 'new'], 3]);
    assert.equal(app.world.get(app.colliders.ids(app.find('floor'))[0]).sensor, true);
  }
});

test('a mesh that an inner Suspense hides has no collider until it is shown again', async (t) => {
  const app = await mount(t);
  for (const promise of [undefined, new Promise(() => {}), undefined]) {
    await app.render(
      h(Collider, null, h(Suspense, { fallback: cube('fallback') }, h(Wait, { promise }), cube('real'))),
    );
    await app.frame();
    assert.deepEqual(enabledNames(app), [promise ? 'fallback' : 'real']);
  }
});

test('a matrix that is not finite is logged once, and the other colliders go on', async (t) => {
  const app = await mount(t);
  await app.render(h(Collider, null, cube('bad', { 'position-x': 5 })), h(Collider, null, cube('good')));
  const logged = t.mock.method(console, 'error', () => {});
  app.find('bad').position.x = Number.NaN;
  for (const z of [1, 2]) {
    app.find('good').position.z = z;
    await app.frame();
    assert.equal(zAt(app), z + 0.5);
  }
  assert.equal(logged.mock.callCount(), 1);
  assert.match(logged.mock.calls[0].arguments[0].message, /^Mesh "bad"/);
});
