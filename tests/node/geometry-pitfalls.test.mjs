// Faults that other libraries have shipped in meshes, hulls, casts, contacts and selection.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, contains, World } from 'sweepcast';
import { BoxGeometry, IcosahedronGeometry, Matrix4, Vector3 } from 'three';
import { DEPTHS, orthographic } from '../support/cameras.mjs';
import { castAt, touch, varied, worldOf } from '../support/cases.mjs';
import { box, near, sphere, xyz } from '../support/checks.mjs';
import { CUBE, matricesFrom, meshOf, trianglesOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

/** The points of a flat list, each placed by `at`. */
const each = (at, list) => list.flatMap((_, i) => (i % 3 ? [] : at(list.slice(i, i + 3))));

test('a ray through the edge that two triangles share hits', () => {
  varied((at, scale) => {
    const vertices = each(at, [-5, -5, 0, 5, -5, 0, 5, 5, 0, 5, 5, 0, -5, 5, 0, -5, -5, 0]);
    const hit = castAt({ type: 'mesh', vertices }, at([0, 1, 10]), at([0, -1, -10]));
    near(hit.distance, Math.sqrt(101) * scale, 1e-6 * scale);
    assert.equal(hit.triangle, 0);
  });
});

/** Every point of each of these can be seen from near its centre. */
function closedMeshes() {
  const lumpy = meshOf(new IcosahedronGeometry(1, 2));
  const lift = ([x, y, z]) => 1 + 0.2 * Math.sin(5 * x + 3 * y) * Math.cos(4 * z);
  lumpy.vertices = each((point) => point.map((value) => value * lift(point)), [...lumpy.vertices]).map(Math.fround);
  return {
    'a cube': CUBE,
    'a cube of many cells': meshOf(new BoxGeometry(2, 2, 2, 4, 4, 4)),
    'a ball': meshOf(new IcosahedronGeometry(1, 2)),
    'a lumpy ball': lumpy,
  };
}

for (const [name, mesh] of Object.entries(closedMeshes())) {
  test(`no ray from inside ${name} escapes at an edge or a vertex`, () => {
    const random = seeded(21);
    const matrices = matricesFrom(random);
    const extremes = {
      tiny: new Matrix4().makeScale(1e-3, 1e-3, 1e-3).multiply(matrices.turned),
      huge: new Matrix4().makeScale(1e4, 1e4, 1e4).multiply(matrices.sheared),
      distant: matrices.mirrored.clone().setPosition(1000, -2000, 500),
    };
    for (const [kind, matrix] of Object.entries({ ...matrices, ...extremes })) {
      const world = worldOf({ ...mesh, matrix });
      const along = (start, end) => [0, 0.5, 1e-7, random.unit()].map((share) => start.clone().lerp(end, share));
      const targets = trianglesOf(mesh, matrix).flatMap(({ a, b, c }) =>
        [along(a, b), along(b, c), along(c, a)].flat(),
      );
      for (const start of [[0, 0, 0], random.vector(-0.2, 0.2)]) {
        const origin = new Vector3(...start).applyMatrix4(matrix);
        const { distances } = world.raycastMany(targets.flatMap((to) => [...origin, ...to.clone().sub(origin)]));
        const escaped = targets.filter((to, i) => !(Math.abs(distances[i] / to.distanceTo(origin) - 1) < 1e-4));
        assert.deepEqual(escaped, [], `${kind}, from ${start}`);
      }
    }
  });
}

test('a mirrored mesh keeps its outside out', () => {
  varied((at, scale, turn) => {
    const mesh = { type: 'mesh', vertices: each(at, [1, -1, -1, 1, 1, -1, 1, 0, 1]) };
    const mirror = turn([-1, 1, 1]);
    for (const transform of [{ scale: mirror }, { matrix: new Matrix4().makeScale(...mirror) }]) {
      const from = (side, rest) =>
        castAt({ ...mesh, ...transform, ...rest }, at([5 * side, 0, 0]), turn([-side, 0, 0]), { backfaces: false });
      near(from(-1).distance, 4 * scale, 1e-6 * scale);
      near(from(-1).normal, turn([-1, 0, 0]));
      assert.equal(from(1), null);
      assert.equal(from(-1, { clockwise: true }), null);
      near(from(1, { clockwise: true }).distance, 6 * scale, 1e-6 * scale);
    }
  });
});

test('the normal of a stretched face stays square to it', () => {
  varied((at, _, turn) => {
    const face = [1, -1, -1, -1, 1, 0, 1, -1, 1];
    const shapes = [
      { type: 'mesh', vertices: each(at, face) },
      { type: 'convex', points: each(at, [...face, -1, -1, 0]) },
    ];
    for (const shape of shapes) {
      const { normal } = castAt({ ...shape, scale: turn([4, 1, 1]) }, at([0, 5, 0]), turn([0, -1, 0]));
      near(normal, turn([0.24254, 0.97014, 0]));
    }
  });
});

test('a rectangle selects by shape and not by centre, even if it has no width', () => {
  const shapes = [{ type: 'box', size: [2, 2, 2] }, CUBE, { type: 'convex', points: CUBE.vertices }];
  const world = worldOf(
    box([8, 2, 2], [0, 0, -10]),
    ...shapes.map((shape) => ({ ...shape, position: [0, 0, -10], scale: [4, 1, 1] })),
  );
  for (const depth of Object.keys(DEPTHS)) {
    const over = (left, right, mode) =>
      world.pickRect(100 + 10 * left, 80, 100 + 10 * right, 120, orthographic({ depth }), { mode });
    for (const right of [5, 3]) {
      assert.deepEqual(over(3, right, 'touch'), [1, 2, 3, 4]);
      assert.deepEqual(over(3, right, 'contain'), []);
    }
    assert.deepEqual(over(4.01, 5, 'touch'), []);
    assert.deepEqual(over(-3.99, 5, 'contain'), []);
    assert.deepEqual(over(-4.01, 5, 'contain'), [1, 2, 3, 4]);
  }
});

test('a cast onto a huge floor goes as far as onto a small one', () => {
  const random = seeded(22);
  const shapes = [
    sphere(0.5),
    box([1, 1, 1]),
    { type: 'capsule', radius: 0.25, length: 0.5 },
    { type: 'cylinder', radius: 1, height: 1 },
  ];
  for (const width of [4, 1000, 1e6]) {
    const slab = { position: [0, -1, 0], scale: [width / 2, 1, width / 2] };
    const floors = [box([width, 2, width], [0, -1, 0]), CUBE, { type: 'convex', points: CUBE.vertices }];
    for (const [i, floor] of floors.entries()) {
      const world = worldOf(i === 0 ? floor : { ...floor, ...slab });
      for (let round = 0; round < 400; round++) {
        const position = random.vector(-0.49 * width, 0.49 * width).with(1, random.between(1, 10));
        const hit = world.shapecast({ ...shapes[round % 4], position }, [0, -1, 0]);
        near(hit.distance, position[1] - 0.5);
        near(hit.normal, [0, 1, 0]);
        near(hit.point.y, 0);
      }
    }
  }
});

test('cubes face to face have a depth of 0 and the normal of that face', () => {
  varied((at, scale, turn) => {
    const cubes = [box(at([1, 1, 1])), { type: 'convex', points: CUBE.vertices, scale: scale / 2 }];
    for (const a of cubes) {
      for (const b of cubes) {
        const world = worldOf(a, { ...b, position: at([1, 0, 0]) });
        near(world.contact(1, 2).depth, 0, 1e-6 * scale);
        near(world.contact(1, 2).normal, turn([1, 0, 0]));
        near(world.contact(2, 1).normal, turn([-1, 0, 0]));
      }
    }
  });
});

test('shapes with one centre have a depth and a unit normal', () => {
  varied((at, scale) => {
    const outer = [sphere(scale), { type: 'capsule', radius: scale, length: scale }, box(at([2, 2, 2]))];
    for (const shape of outer) {
      const position = at([1, 2, 3]);
      const { depth, normal } = worldOf({ ...shape, position }, sphere(0.5 * scale, position)).contact(1, 2);
      near(depth, 1.5 * scale, 1e-6 * scale);
      near(Math.hypot(...xyz(normal)), 1);
    }
  });
});

test('a flat hull is a square that rays hit', () => {
  varied((at, scale, turn) => {
    const square = { type: 'convex', points: each(at, [1, 0, 1, 1, 0, -1, -1, 0, 1, -1, 0, -1, 1, 0, 1]) };
    for (const side of [1, -1]) {
      const hit = castAt(square, at([0.5, 3 * side, -0.9]), turn([0, -side, 0]));
      near(hit.distance, 3 * scale, 1e-6 * scale);
      near(hit.normal, turn([0, side, 0]));
      assert.equal(castAt(square, at([0.5, 3 * side, -1.01]), turn([0, -side, 0])), null);
    }
    assert.ok(touch(square, sphere(scale, at([0.5, 1, 0.5]))));
    assert.ok(!touch(square, sphere(scale, at([0.5, 1.01, 0.5]))));
  });
});

test('a hull of one point is a point, and one in a line is a segment', () => {
  varied((at, scale, turn) => {
    const hulls = [
      { points: [1, 1, 0], end: [1, 1, 0] },
      { points: [1, 1, 0, 1, 1, 0], end: [1, 1, 0] },
      { points: [0, 0, 0, 2, 2, 0], end: [2, 2, 0] },
      { points: [0.5, 0.5, 0, 2, 2, 0, 0, 0, 0], end: [2, 2, 0] },
    ];
    for (const { points, end } of hulls) {
      const hull = { type: 'convex', points: each(at, points) };
      near(closestPoint(hull, at([9, 9, 1])), at(end), 1e-6 * scale);
      assert.ok(contains(hull, at([1, 1, 0])) && !contains(hull, at([1, 1.01, 0])));
      near(castAt(hull, at([1, 1, 4]), turn([0, 0, -1])).distance, 4 * scale, 1e-5 * scale);
      assert.equal(castAt(hull, at([1, 1.01, 4]), turn([0, 0, -1])), null);
      const world = worldOf(hull, sphere(scale, at([1, 1, 0.75])));
      near(world.contact(1, 2).depth, 0.25 * scale, 1e-6 * scale);
      near(world.shapecast(sphere(scale, at([1, 1, -4])), turn([0, 0, 1]), { exclude: 2 }).distance / scale, 3);
    }
  });
});

test('triangles of no area touch nothing, and the others keep their numbers', () => {
  varied((at, scale, turn) => {
    const collapsed = [
      [0, 0, 2, 0, 0, 2, 0, 0, 2],
      [-1, 0, 2, 1, 0, 2, 1, 0, 2],
      [0, -1, 2, 0, 0, 2, 0, 1, 2],
    ];
    const whole = [-1, -1, 0, 1, -1, 0, 0, 1, 0];
    const mesh = { type: 'mesh', vertices: each(at, [...collapsed.flat(), ...whole, ...collapsed[0]]) };
    const [above, down] = [at([0, 0, 5]), turn([0, 0, -1])];
    const world = new World();
    world.add(mesh);
    const hits = [castAt(mesh, above, down), world.nearest(above), world.shapecast(sphere(0, above), down)];
    for (const { distance, point, normal, triangle } of hits) {
      near([distance, ...xyz(point)], [5 * scale, 0, 0, 0], 1e-6 * scale);
      near(normal, turn([0, 0, 1]));
      assert.equal(triangle, 3);
    }
    assert.ok(!touch(mesh, sphere(scale, at([0, 0, 2]))) && !contains(mesh, at([0, 0, 2])));
    assert.ok(touch(mesh, sphere(scale, at([0, 0, 1]))));
  });
});
