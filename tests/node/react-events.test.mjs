// Fiber's pointer events are the same with <Collisions> as without it, and no longer raycast the meshes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createElement as h } from 'react';
import { Collider } from 'sweepcast/react';
import * as THREE from 'three';
import '../support/checks.mjs';
import { cube, mount } from '../support/fiber.mjs';
import { seeded } from '../support/random.mjs';
import { rowOfCubes } from '../support/three-scenes.mjs';

const NAMES = ['onPointerOver', 'onPointerOut', 'onPointerMove', 'onClick'];

/** Returns a function from a frame's number to the elements. `wrap` may put an element in a `<Collider>`. */
function sceneFor(log, wrap) {
  const round = (vector) => vector && [...vector].map((value) => Math.round(200 * value));
  const handlers = (stops) =>
    Object.fromEntries(
      NAMES.map((name) => [
        name,
        (event) => {
          const { object, eventObject, instanceId, faceIndex, point, uv, distance } = event;
          log.push([
            name,
            object.name,
            eventObject.name,
            instanceId,
            faceIndex,
            round(point),
            round(uv),
            round([distance]),
          ]);
          if (stops) event.stopPropagation();
        },
      ]),
    );
  const row = Object.assign(rowOfCubes(4), { name: 'row' }).translateX(-3).translateZ(-2);
  const stars = new THREE.Points(new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(3, 2, 0)]));
  const side = h('meshBasicMaterial', { side: THREE.BackSide });
  return (frame) => [
    h(
      'group',
      { name: 'group', ...handlers(), onPointerMissed: () => log.push(['missed']) },
      wrap({}, cube('stopper', { scale: 2, position: [-2 + 0.1 * frame, 0, 1], ...handlers(true) })),
      wrap(
        { sensor: true },
        cube('plain', { scale: 2.5, rotation: [0.3, 0.4, 0] }, cube('child', { position: [0.6, 0.6, 0] })),
      ),
      frame % 4 < 2 && wrap({ type: 'sphere' }, cube('blinking', { position: [2, -2, 0], scale: 2 })),
      wrap({ enabled: false }, cube('disabled', { position: [-2, -2.5, 0], scale: 2 })),
    ),
    wrap({}, h('primitive', { object: row, ...handlers() })),
    wrap({}, cube('room', { scale: 9, ...handlers() }, side)),
    wrap({}, cube('ghost', { scale: 3, position: [0, 2, 2], raycast: () => null, ...handlers() })),
    wrap({}, cube('deaf', { scale: 3, position: [1, -1, 3] })),
    h('primitive', { object: stars, name: 'stars', ...handlers() }),
  ];
}

async function play(t, isBare, wrap) {
  const [app, log, { between }] = [await mount(t, { isBare }), [], seeded(3)];
  const elementsAt = sceneFor(log, wrap);
  for (let frame = 0; frame < 8; frame++) {
    await app.render(...elementsAt(frame));
    await app.frame();
    for (let move = 0; move < 40; move++) {
      const point = [between(0, 400), between(0, 300)];
      for (const name of ['onPointerMove', 'onPointerDown', 'onClick']) app.fire(name, ...point);
    }
  }
  return log;
}

const WRAPPERS = {
  'in colliders': (props, element) => h(Collider, props, element),
  'in none': (_, element) => element,
};

for (const [name, wrap] of Object.entries(WRAPPERS)) {
  test(`meshes ${name} get the events that Fiber alone gives them`, async (t) => {
    const expected = await play(t, true, WRAPPERS['in none']);
    const met = new Set(expected.map(([, name]) => name));
    for (const name of ['stopper', 'plain', 'child', 'blinking', 'disabled', 'row', 'room', 'stars'])
      assert.ok(met.has(name), name);
    assert.deepEqual(await play(t, false, wrap), expected);
  });

  test(`instances ${name} are not raycast, and the raycaster is left as it was`, async (t) => {
    const [app, row, hovered] = [await mount(t), rowOfCubes(3), []];
    await app.render(
      wrap({}, h('primitive', { object: row, onPointerMove: ({ instanceId }) => hovered.push(instanceId) })),
    );
    await app.frame();
    app.fire('onPointerMove', 0, 0);
    const raycast = t.mock.method(THREE.Ray.prototype, 'intersectsSphere');
    app.fire('onPointerMove', 265, 152);
    row.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 50, 0));
    row.setMatrixAt(2, new THREE.Matrix4().makeTranslation(2, 0, 0));
    row.instanceMatrix.needsUpdate = true;
    await app.frame();
    app.state().events.update();
    assert.deepEqual([hovered, raycast.mock.callCount(), app.world.size], [[1, 2], 0, name === 'in none' ? 0 : 3]);
    // The game's own raycast finds both sides of the cube.
    assert.equal(app.state().raycaster.intersectObject(row).length, 2);
  });
}

test('a mesh that a world refuses still gets its events', async (t) => {
  const [app, clicked] = [await mount(t), []];
  const onPointerDown = ({ object }) => clicked.push(object.name);
  await app.render(
    cube('sky', { scale: [3e9, 3e9, 1], onPointerDown }),
    cube('crate', { position: [0, 0, 2], onPointerDown }),
  );
  await app.frame();
  for (const _ of [1, 2]) app.fire('onPointerDown', 201, 152);
  assert.deepEqual(clicked, ['crate', 'sky', 'crate', 'sky']);
});

test('a mesh in a collider keeps a raycast of its own', async (t) => {
  const app = await mount(t);
  const raycast = t.mock.fn((_raycaster, _hits) => {});
  await app.render(h(Collider, null, cube('crate', { raycast, onClick: () => assert.fail('the raycast missed') })));
  app.state().raycaster.intersectObject(app.find('crate'), true);
  assert.equal(raycast.mock.callCount(), 1);
});
