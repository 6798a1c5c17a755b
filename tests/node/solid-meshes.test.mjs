// Closed meshes as volumes, and what `set` keeps of a mesh.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, createGeometry, intersects, raycast } from 'sweepcast';
import {
  BoxGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  TorusKnotGeometry,
} from 'three';
import { worldOf } from '../support/cases.mjs';
import { box, near, pairNames, refused, sphere } from '../support/checks.mjs';
import { compareWorlds, DOWN } from '../support/grids.mjs';
import { meshOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';
import { BODIES, SKIN } from '../support/walking.mjs';

const ROOM = meshOf(new BoxGeometry(8, 8, 8, 2, 2, 2));
const SOLID = { ...ROOM, solid: true };

test('walking through a closed sensor is one begin and one end', () => {
  const world = worldOf({ type: 'geometry', geometry: createGeometry(ROOM), sensor: true }, sphere(0.5));
  const eventsOfWalk = () =>
    [-6, -4, 0, 4, 6].flatMap((x) => {
      world.setTransform(2, [x, 0, 0]);
      const { began, ended } = world.step();
      return [...pairNames(began).fill('begin'), ...pairNames(ended).fill('end')];
    });
  assert.deepEqual([eventsOfWalk(), world.get(1).solid], [['begin', 'end'], null]);
  for (const [changes, count] of [
    [{ solid: false }, 4],
    [{ solid: null }, 2],
    [{ sensor: false }, 4],
    [{ solid: true }, 2],
  ]) {
    world.set(1, changes);
    assert.equal(eventsOfWalk().length, count);
  }
});

test("the seams of three.js's geometries do not open them, and an open mesh cannot be solid", () => {
  for (const scale of [1e-3, 1, 1e4]) {
    for (const geometry of [new SphereGeometry(), new CylinderGeometry(), new IcosahedronGeometry(1, 3)]) {
      assert.ok(contains({ ...meshOf(geometry.scale(scale, scale, scale)), solid: true }, [0, 0, 0]));
    }
  }
  const torus = { ...meshOf(new TorusGeometry(1, 0.3)), solid: true };
  assert.deepEqual(
    [0, 1, 1.4].map((x) => contains(torus, [x, 0, 0])),
    [false, true, false],
  );
  assert.equal(worldOf({ ...meshOf(new TorusKnotGeometry()), solid: true }).size, 1);

  const open = { ...ROOM, indices: ROOM.indices.slice(3) };
  refused(() => worldOf({ ...open, solid: true }), 'invalid-argument', /^solid is only for a closed mesh/);
  assert.equal(contains({ ...open, sensor: true }, [0, 0, 0]), false);
  const world = worldOf(SOLID);
  refused(() => world.set(1, meshOf(new PlaneGeometry())), 'invalid-argument', /^solid/);
  assert.deepEqual(world.overlap(sphere(1)), [1]);
});

test('the inside does not depend on the winding, and pieces may overlap or be hollow', () => {
  const flipped = (count) => [...ROOM.indices].map((_, at, all) => all[at < count ? at + 2 - 2 * (at % 3) : at]);
  for (const count of [3, 999]) assert.ok(contains({ ...SOLID, indices: flipped(count) }, [1, 2, 3]));
  const joined = (...boxes) => ({
    type: 'mesh',
    solid: true,
    vertices: boxes.flatMap((one) => [...one.toNonIndexed().attributes.position.array]),
  });
  assert.ok(contains(joined(new BoxGeometry(2, 2, 2), new BoxGeometry(3, 1, 1)), [0, 0, 0]));
  const shell = joined(new BoxGeometry(4, 4, 4), new BoxGeometry(2, 2, 2).scale(-1, 1, 1));
  assert.deepEqual(
    [0, 1.5].map((x) => contains(shell, [x, 0, 0])),
    [false, true],
  );
  // Only the second piece of this mesh is inside the room.
  assert.ok(intersects(SOLID, { ...joined(new BoxGeometry().translate(20, 0, 0), new BoxGeometry()), solid: false }));
});

test('a solid convex mesh answers as its hull does', () => {
  for (let seed = 1; seed <= 6; seed++) {
    const random = seeded(seed);
    const mesh = meshOf(new IcosahedronGeometry(3, 1));
    const place = {
      rotation: random.rotation(),
      scale: random.vector(0.6, 1.4).map((size) => size * random.pick([1, -1])),
    };
    const worlds = [
      worldOf({ ...mesh, solid: true, ...place }),
      worldOf({ type: 'convex', points: mesh.vertices, ...place }),
    ];
    assert.ok(compareWorlds(random, worlds, () => random.vector(-4, 4), 600) > 50);
    for (let round = 0; round < 50; round++) {
      const ball = sphere(random.between(0, 0.5), random.vector(-1.5, 1.5));
      const [found, expected] = worlds.map((world) => world.contact(1, world.add(ball))?.depth ?? 0);
      near(found, expected, 1e-3);
    }
  }
});

test('a bullet, a ray and a point that start inside meet it at once', () => {
  const world = worldOf(SOLID, sphere(0.1, [0, 3, 0], { swept: true }));
  world.setTransform(2, [20, 3, 0]);
  world.step();
  assert.equal(world.impact(1, 2).time, 0);
  assert.deepEqual(
    [raycast(SOLID, [0, 0, 0], DOWN).distance, raycast(SOLID, [0, 0, 0], DOWN, { inside: 'skip' })],
    [0, null],
  );
  near(closestPoint(SOLID, [0, 3, 0], { surface: true }), [0, 4, 0]);
  assert.equal(world.shapecast(sphere(0.1, [0, 3, 0]), DOWN).distance, 0);
  assert.ok(intersects(SOLID, { type: 'ray', origin: [0, 0, 0], direction: DOWN }));
});

test('a character leaves a solid mesh by the shortest way, and stays in a hollow one', () => {
  for (const body of Object.values(BODIES)) {
    const moved = (mesh) =>
      worldOf(box([99, 1, 99], [0, -0.5, 0]), mesh, { ...body, position: [2, SKIN, 0] }).move(3, [0, -0.1, 0]);
    near(moved(SOLID).position, [4.3 + SKIN, SKIN, 0], 1e-3);
    near(moved(ROOM).position, [2, SKIN, 0], 1e-3);
  }
});

test('set with the same type keeps the other fields for as long as they fit', () => {
  const square = (y) => [0, y, 0, 0, y, 1, 1, y, 1, 1, y, 0, 2, y, 0, 2, y, 1];
  const world = worldOf({ type: 'mesh', vertices: square(0), indices: [0, 2, 1, 0, 3, 2], clockwise: true });
  const reaches = (x, z) => world.raycast([x, 9, z], DOWN, { backfaces: false })?.point.y;
  world.set(1, { type: 'mesh', vertices: square(1) });
  assert.equal(reaches(0.9, 0.1), 1);
  world.set(1, { type: 'mesh', clockwise: true });
  assert.equal(reaches(0.9, 0.1), 1);
  world.set(1, { type: 'mesh', vertices: square(2), indices: null, clockwise: false });
  assert.deepEqual([reaches(0.9, 0.1), reaches(0.1, 0.9)], [undefined, 2]);
  world.set(1, { indices: [0, 1, 5] });
  world.set(1, { type: 'mesh', vertices: square(3).slice(0, 9) });
  assert.equal(reaches(0.1, 0.9), 3);

  const field = { type: 'heightfield', heights: Array(6).fill(0), rows: 2, columns: 3, size: [4, 1, 4] };
  world.set(1, { ...field, holes: [0, 1] });
  world.set(1, field);
  assert.equal(reaches(1, 1), undefined);
  world.set(1, { ...field, rows: 3, columns: 2 });
  assert.equal(reaches(1, 1), 0);
});
