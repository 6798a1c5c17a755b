// Geometry that colliders share: how long it lives, and what memory it takes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry, intersects, raycast, World } from 'sweepcast';
import { TorusGeometry } from 'three';
import { worldOf } from '../support/cases.mjs';
import { refused, sphere } from '../support/checks.mjs';
import { freshPackage } from '../support/fresh-package.mjs';
import { CUBE, meshOf } from '../support/meshes.mjs';

const TORUS = meshOf(new TorusGeometry(1, 0.25, 50, 100));
const KB = 1024;

const using = (geometry, rest) => ({ type: 'geometry', geometry, ...rest });
const heightAt = (world, x) => world.raycast([x, 9, 0], [0, -1, 0])?.point.y;

/** After a few rounds to settle, the memory grows by less than 13 KB a round. One mesh takes 300. */
const assertLevel = (sizes) => assert.ok(sizes.at(-1) - sizes[4] <= 13 * (sizes.length - 5), `${sizes} KB`);

test('2,000 colliders that share 10,000 triangles take little more memory than one', async (t) => {
  assert.equal(TORUS.indices.length / 3, 10_000);
  const { World, createGeometry, bytes } = await freshPackage(t);
  const [world, empty] = [new World(), bytes()];
  const growTo = (size, shape) => {
    while (world.size < size) world.add({ ...shape, position: [4 * world.size, 0, 0] });
    world.step();
    for (let i = 0; i < size; i++) assert.equal(world.raycast([4 * i, 9, 0], [0, -1, 0]).id, i + 1);
    return (bytes() - empty) / KB;
  };
  const shared = using(createGeometry(TORUS));
  const [one, all, withCopies] = [growTo(1, shared), growTo(2000, shared), growTo(2020, TORUS)];
  t.diagnostic(`over ${empty / KB} KB: ${one} KB for one, ${all} KB for 2,000, ${withCopies} KB with 20 copies more`);
  assert.ok(all < 2640);
  assert.ok(all - one < (1.5 * (withCopies - all)) / 20, 'together they take about as much as one more copy');
  assert.ok(withCopies - all > 4000, 'the measure sees a mesh that is not shared');
});

const RELEASES = {
  remove: (world, id) => world.remove(id),
  clear: (world) => world.clear(),
  'a change of shape': (world, id) => world.set(id, sphere(1)),
  "the world's disposal": (world) => world.dispose(),
};

for (const [name, release] of Object.entries(RELEASES)) {
  test(`a mesh's memory comes back after ${name}, whether its handle goes first or last`, async (t) => {
    const { World, createGeometry, intersects, bytes } = await freshPackage(t);
    let world;
    // It never yields, so the garbage collector frees nothing in the module.
    const sizes = Array.from({ length: 96 }, (_, round) => {
      if (!world || release === RELEASES["the world's disposal"]) world = new World();
      const geometry = createGeometry(TORUS);
      const id = world.add(using(geometry));
      assert.ok(world.overlap(sphere(1)).includes(id));
      world.step();
      assert.ok(intersects(sphere(1), using(geometry)));
      assert.throws(() => world.add(using(geometry, { scale: Number.NaN })), /scale/);
      const steps = [() => geometry.dispose(), () => release(world, id)];
      for (const step of round % 2 ? steps : steps.reverse()) step();
      return bytes() / KB;
    });
    assertLevel(sizes);
  });
}

for (const [name, changes] of Object.entries({ 'a whole mesh': TORUS, 'its vertices': { vertices: TORUS.vertices } })) {
  test(`giving a collider ${name} again and again takes no more memory`, async (t) => {
    const { World, bytes } = await freshPackage(t);
    const world = new World();
    const id = world.add(TORUS);
    const sizes = Array.from({ length: 24 }, () => {
      world.set(id, changes);
      return bytes() / KB;
    });
    assertLevel(sizes);
  });
}

test('a disposed geometry lives on in its colliders, in every world', () => {
  const geometry = createGeometry(CUBE);
  const worlds = [0, 1, 2].map((y) => worldOf(using(geometry, { position: [0, y, 0] })));
  geometry.dispose();
  for (const [y, world] of worlds.entries()) {
    // This would take the memory, had it been freed.
    const other = createGeometry({ ...CUBE, vertices: CUBE.vertices.map((value) => 5 * value) });
    assert.equal(heightAt(world, 0), y + 1);
    world.setTransform(1, [0, 5, 0]);
    assert.equal(heightAt(world, 0), 6);
    world.dispose();
    other.dispose();
  }
});

test('a disposed handle is refused wherever it is given, and may be disposed again', () => {
  const geometry = createGeometry({ type: 'convex', points: CUBE.vertices });
  const world = worldOf(using(geometry), sphere(2));
  geometry.dispose();
  geometry.dispose();
  const calls = [
    (shape) => world.add(shape),
    (shape) => world.set(2, shape),
    (shape) => world.overlap(shape),
    (shape) => world.shapecast(shape, [0, 1, 0]),
    (shape) => intersects(sphere(1), shape),
    (shape) => raycast(shape, [0, 0, 0], [0, 1, 0]),
    createGeometry,
  ];
  for (const call of calls) {
    refused(() => call(using(geometry)), 'invalid-state', /disposed/);
    refused(() => call(using({ kind: 'geometry', dispose() {} })), 'invalid-argument', /geometry must be made by/);
  }
  assert.deepEqual([world.size, heightAt(world, 0)], [2, 2]);
});

test('get gives back the same handle, or a new one if that was disposed', () => {
  const geometry = createGeometry(CUBE);
  const world = worldOf(using(geometry), using(geometry, { position: [5, 0, 0] }));
  assert.equal(world.get(1).geometry, geometry);
  geometry.dispose();
  const next = world.get(1).geometry;
  assert.notEqual(next, geometry);
  assert.equal(world.get(2).geometry, next);
  world.dispose();
  assert.equal(heightAt(worldOf(using(next)), 0), 1);
});

test('what get gives of a hull or triangles makes an equal collider, after the first has gone', () => {
  const shapes = [
    { ...CUBE, clockwise: true },
    { type: 'convex', points: CUBE.vertices },
    { type: 'heightfield', heights: [0, 1, 2, 4], rows: 2, columns: 2, size: [2, 1, 2] },
  ];
  const look = (world) => [world.bounds(1), world.raycast([0.1, 9, 0.2], [0, -1, 0], { backfaces: false })];
  for (const shape of shapes) {
    const world = worldOf({ ...shape, position: [0, 1, 0], rotation: [0.1, 0, 0, 1], scale: [2, 1, -1] });
    const [collider, before] = [world.get(1), look(world)];
    world.dispose();
    assert.deepEqual([collider.type, collider.geometry.kind, before[1].id], ['geometry', 'geometry', 1]);
    assert.deepEqual(look(worldOf(collider)), before);
  }
});

test("changing one collider's vertices leaves the others that shared them alone", () => {
  const geometry = createGeometry(CUBE);
  const world = worldOf(using(geometry), using(geometry, { position: [5, 0, 0] }));
  world.set(1, { vertices: CUBE.vertices.map((value) => 2 * value) });
  assert.deepEqual([heightAt(world, 0), heightAt(world, 5)], [2, 1]);
  assert.notEqual(world.get(1).geometry, geometry);
  world.set(1, { geometry });
  assert.equal(heightAt(world, 0), 1);
});

test('any shape can be shared, and its transform is left behind', () => {
  for (const shape of [sphere(1), { type: 'capsule', radius: 0.5, length: 1 }, CUBE, using(createGeometry(CUBE))]) {
    const world = new World();
    world.add(using(createGeometry({ ...shape, position: [0, 3, 0], scale: 2, offset: [0, 1, 0] })));
    assert.equal(heightAt(world, 0), 1);
  }
});

test('one call can take two geometries', () => {
  const [hollow, solid] = [CUBE, { type: 'convex', points: CUBE.vertices }].map(createGeometry);
  assert.ok(intersects(using(hollow, { scale: 0.5 }), using(solid)));
  assert.ok(!intersects(using(hollow), using(solid, { scale: 0.5 })));
});
