import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint, World } from 'sweepcast';
import { BoxGeometry, CircleGeometry, CylinderGeometry, EdgesGeometry, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere } from '../support/checks.mjs';
import { CUBE, matricesFrom } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

const rowsOf = (flat, width) =>
  Array.from({ length: flat.length / width }, (_, i) => [...flat.slice(width * i, width * (i + 1))]);
const linesOf = (collider) => worldOf(collider).debugLines();
const vectorsOf = (flat) => rowsOf(flat, 3).map((point) => new Vector3(...point));
const lengthOf = (lines) =>
  rowsOf(lines, 6).reduce((sum, [x, y, z, u, v, w]) => sum + Math.hypot(u - x, v - y, w - z), 0);
const hull = (points) => ({ type: 'convex', points });
const circle = (radius) => 48 * radius * Math.sin(Math.PI / 24);

/** With the count of segments, and their length. */
const SHAPES = [
  [sphere(2), 72, 3 * circle(2)],
  [box([1, 2, 3]), 12, 24],
  [{ type: 'aabb', min: [0, 0, 0], max: [1, 2, 3] }, 12, 24],
  [{ type: 'capsule', radius: 1, length: 3 }, 100, 4 * circle(1) + 12],
  [{ type: 'cylinder', radius: 1, height: 3 }, 52, 2 * circle(1) + 12],
  [{ type: 'segment', start: [1, 1, 1], end: [4, 5, 1] }, 1, 5],
  [{ type: 'ray', origin: [1, 1, 1], direction: [0, 3, 4] }, 1, 100],
  [{ type: 'plane', normal: [1, 2, 3], distance: 2 }, 43, 841],
  [{ type: 'halfspace', normal: [0, 1, 0], distance: 2 }, 43, 841],
  [hull([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.1, 0.1, 0.1]), 6, 3 + 3 * Math.SQRT2],
  [{ type: 'mesh', vertices: [0, 0, 0, 3, 0, 0, 0, 4, 0] }, 3, 12],
  [{ type: 'heightfield', heights: [1, 1, 1, 1], rows: 2, columns: 2, size: [3, 1, 4] }, 6, 24],
];

for (const [shape, count, length] of SHAPES) {
  test(`the lines of a ${shape.type} lie on its surface, however it is placed`, () => {
    assert.equal(linesOf(shape).length, 6 * count);
    near(lengthOf(linesOf(shape)), length, 1e-3);
    const [random, isFlat] = [seeded(count), count === 43];
    for (const { elements } of Object.values(matricesFrom(random))) {
      const placed = { ...shape, position: undefined, offset: random.vector(-1, 1), matrix: elements };
      // The last point of a plane is the tip of its normal.
      for (const point of rowsOf(linesOf(placed), 3).slice(0, isFlat ? -1 : undefined))
        near(closestPoint(placed, point, { surface: true }), point, 1e-3);
    }
  });
}

test('a round shape is drawn to its bounds on every side', () => {
  for (const [shape] of SHAPES.filter(([{ radius }]) => radius)) {
    const [points, { min, max }] = [vectorsOf(linesOf(shape)), worldOf(shape).bounds(1)];
    near(
      points.reduce((low, point) => low.min(point), new Vector3()),
      min,
    );
    near(
      points.reduce((high, point) => high.max(point), new Vector3()),
      max,
    );
  }
});

test("a hull has the edges of three.js's, and none across a flat face", () => {
  const random = seeded(3);
  const solids = [new BoxGeometry(1, 2, 3, 3, 3, 3), new CylinderGeometry(1, 2, 1, 9)];
  const turned = solids.map((solid) => solid.clone().rotateX(0.3).rotateY(1).translate(3, 2, 1));
  const clouds = [4, 10, 50, 300].map((count) => Array.from({ length: count }, () => random.vector(-2, 2)).flat());
  for (const solid of [...solids, ...turned, ...clouds.map((points) => new ConvexGeometry(vectorsOf(points)))]) {
    const expected = new EdgesGeometry(solid, 0.081).attributes.position.array;
    near(lengthOf(linesOf(hull(solid.attributes.position.array))), lengthOf(expected), 1e-3);
  }
});

test('a hull with many points in one face keeps its edges however it was turned', () => {
  const random = seeded(4);
  for (const sides of [8, 12, 32, 64]) {
    const solids = [
      [new CylinderGeometry(1, 1, 2, sides), 3 * sides],
      [new CylinderGeometry(0, 1, 2, sides), 2 * sides],
      [new CircleGeometry(1, sides), sides],
    ];
    for (let round = 0; round < 30; round++) {
      const matrix = matricesFrom(random).turned;
      for (const [solid, count] of solids) {
        const lines = linesOf(hull(solid.clone().applyMatrix4(matrix).attributes.position.array));
        assert.equal(lines.length / 6, count);
        near(lengthOf(lines), lengthOf(new EdgesGeometry(solid).attributes.position.array), 1e-3);
      }
    }
  }
});

test('a flat hull is drawn as its rim, and a thinner one as a segment or a point', () => {
  const square = vectorsOf([0, 0, 0, 1, 1, 0, 2, 0, 0, 2, 2, 0, 1, 0, 0, 0, 2, 0, 0, 2, 0]);
  for (const angle of [0, 0.3, 1, 2]) {
    const points = square.flatMap((point) =>
      point
        .clone()
        .applyAxisAngle(new Vector3(0.6, 0.8, 0), angle)
        .toArray(),
    );
    near(lengthOf(linesOf(hull(points))), 8);
  }
  near(lengthOf(linesOf(hull([0, 0, 0, 1, 0, 0, 5, 0, 0]))), 5);
  assert.deepEqual([...linesOf(hull([1, 2, 3]))], [1, 2, 3, 1, 2, 3]);
});

test('a hull with very many corners is drawn from 1,024 of them, all round it', () => {
  const random = seeded(5);
  const points = Array.from({ length: 20_000 }, () => new Vector3(...random.vector(-1, 1)).normalize().toArray());
  const lines = linesOf(hull(points.flat()));
  assert.equal(new Set(rowsOf(lines, 3).map(String)).size, 1024);
  assert.ok(Math.max(...rowsOf(lines, 6).map(lengthOf)) < 0.5);
});

test('it draws what a query with the same filter sees, in an array of its own', () => {
  const world = new World();
  assert.deepEqual(world.debugLines(), new Float32Array(0));
  const extras = [{}, { layers: 2 }, { owner: 7, static: true }, { sensor: true }, { enabled: false }, { scale: 0 }];
  for (const extra of extras) world.add(box([1, 1, 1], [0, 0, 0], extra));
  world.remove(world.add(CUBE));
  const filters = [undefined, { sensors: true }, { mask: 2 }, { exclude: [1, 2] }, { excludeOwner: 7 }];
  assert.deepEqual(
    filters.map((filter) => world.debugLines(filter)).map((lines) => lines.length / 72),
    [3, 4, 1, 1, 2],
  );
  refused(() => world.debugLines({ sensor: true }), 'invalid-argument', /unknown key/);
  world.dispose();
  refused(() => world.debugLines(), 'invalid-state');
});
