// The playground works out where to draw with three.js. The package must put the collider in the same place.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Box3, Matrix4, Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { importPlayground } from '../support/playground-source.mjs';
import { seeded } from '../support/random.mjs';

const {
  SHAPE_KINDS,
  PART_KINDS,
  kindOf,
  newEntry,
  describe,
  partsOf,
  closestPoint,
  contains,
  raycast,
  geometryOf,
  keepOnly,
} = await importPlayground(
  '/src/colliders/catalogue.ts',
  '/src/colliders/entry.ts',
  '/src/colliders/parts.ts',
  '/src/colliders/part-kinds.ts',
  '/src/colliders/geometry-cache.ts',
);

/** A segment or a ray has no thickness, and is drawn with some. */
const LEEWAY = { segment: 0.1, ray: 0.2 };

function randomEntry(kind, random) {
  const varied = (value) => {
    if (typeof value === 'number') return value + random.unit();
    return Array.isArray(value) ? value.map((x) => x + random.between(-0.4, 0.4)) : value;
  };
  return newEntry(kind, {
    shape: Object.fromEntries(Object.entries(kind.initial).map(([key, value]) => [key, varied(value)])),
    position: random.vector(-5, 5),
    rotation: random.rotation(),
    scale: random.vector(0.3, 3).map((factor, axis) => factor * random.pick(axis === 0 ? [1, -1, 0] : [1, -1])),
    offset: random.vector(-2, 2),
    offsetRotation: random.rotation(),
  });
}

/** Some of a part's vertices in the world, and for a faceted one the middles of its triangles too. */
function drawnPoints({ model: { surface, finish }, matrix }) {
  const { position } = surface.attributes;
  const at = (vertex) => new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(matrix);
  const points = [];
  for (let vertex = 0; vertex < position.count; vertex += Math.ceil(position.count / 40)) points.push(at(vertex));
  if (finish !== 'facets' && finish !== 'shell') return points;
  const corners = surface.index?.array ?? [...Array(position.count).keys()];
  for (let first = 0; first < corners.length; first += 3) {
    points.push(
      at(corners[first])
        .add(at(corners[first + 1]))
        .add(at(corners[first + 2]))
        .divideScalar(3),
    );
  }
  return points;
}

function assertDrawnOnSurface(entry) {
  for (const part of partsOf(entry)) {
    // A half-space's wall stands inside it.
    // So does a compound's part where it runs into another.
    const surface = part.model.finish !== 'bulk' && !(entry.shape.geometry?.parts?.length > 1);
    for (const drawn of drawnPoints(part)) {
      const gap = drawn.distanceTo(closestPoint(describe(entry), drawn, { surface }));
      if (!(gap < (LEEWAY[entry.type] ?? 0.005))) assert.fail(`${gap} from ${JSON.stringify(entry)}`);
    }
  }
}

for (const kind of SHAPE_KINDS) {
  test(`the ${kind.type} is drawn on its collider's surface, however it is turned, mirrored or flattened`, () => {
    const random = seeded(kind.order);
    for (let round = 0; round < 60; round++) assertDrawnOnSurface(randomEntry(kind, random));
  });
}

test('each kind of part is drawn on the surface of its compound, however that is scaled', () => {
  const random = seeded(3);
  for (const { type, initial } of PART_KINDS) {
    const { rounding: _, ...shape } = initial;
    for (let round = 0; round < 20; round++) {
      const parts = [{ type, shape, position: random.vector(-1, 1), rotation: random.rotation() }];
      assertDrawnOnSurface({
        ...randomEntry(kindOf('compound'), random),
        shape: { geometry: { type: 'compound', parts } },
      });
    }
  }
});

test('a rounded box is drawn as large as its sides and its rounding, which does not stretch', () => {
  const entry = newEntry(kindOf('box'), { shape: { size: [2, 1, 1], rounding: 0.25 }, scale: [1, 2, 1] });
  const [{ model }] = partsOf(entry);
  const drawn = new Box3().setFromBufferAttribute(model.surface.attributes.position);
  near(drawn.getSize(new Vector3()).toArray(), [3, 3, 2], 1e-3);
  const corner = new Vector3(1, 1, 0.5);
  const reach = Math.max(...drawnPoints({ model, matrix: new Matrix4() }).map((point) => point.length()));
  near(reach, corner.length() + 0.5, 0.02);
});

test('a heightfield is not drawn where it has holes', () => {
  const heights = new Float32Array(6);
  const geometry = { type: 'heightfield', rows: 2, columns: 3, heights, holes: Uint8Array.of(0, 1) };
  const [{ model }] = partsOf(newEntry(kindOf('heightfield'), { shape: { geometry, size: [4, 1, 2] } }));
  assert.deepEqual([...new Set(model.surface.index.array)].sort(), [0, 1, 3, 4]);
});

test('a half-space is drawn with a depth on its solid side, even when mirrored', () => {
  for (const [scale, side] of [
    [[1, 1, 1], -1],
    [[1, -1, 1], 1],
  ]) {
    const entry = newEntry(kindOf('halfspace'), { scale });
    const deep = partsOf(entry)
      .flatMap(drawnPoints)
      .filter(({ y }) => Math.abs(y) > 0.5);
    assert.ok(
      deep.length > 0 && deep.every((point) => Math.sign(point.y) === side && contains(describe(entry), point)),
    );
  }
});

test('a hull that is flat, a line or a point is drawn too', () => {
  const hulls = [
    [0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1],
    [0, 0, 0, 1, 0, 0, 3, 0, 0],
    [1, 1, 1, 2, 2, 2],
    [1, 2, 3],
  ];
  for (const points of hulls) {
    const geometry = { type: 'convex', points: Float32Array.from(points) };
    const entry = newEntry(kindOf('convex'), { shape: { geometry } });
    const drawn = partsOf(entry).flatMap(drawnPoints);
    const [first, last] = [points.slice(0, 3), points.slice(-3)].map((point) => new Vector3(...point));
    for (const end of [first, last])
      assert.ok(
        drawn.some((point) => point.distanceTo(end) < 1e-3),
        `${points}`,
      );
    assertDrawnOnSurface(entry);
  }
});

test('a heightfield with more columns than rows is drawn the right way round', () => {
  const geometry = { type: 'heightfield', rows: 2, columns: 3, heights: Float32Array.of(0, 3, 1, 2, 0, 5) };
  assertDrawnOnSurface(newEntry(kindOf('heightfield'), { shape: { geometry, size: [4, 1, 2] } }));
});

test('copies of a mesh share what is built from it, until the last has gone', () => {
  const entry = newEntry(kindOf('mesh'));
  const copy = { ...entry, shape: { ...entry.shape }, position: [1, 2, 3] };
  const [geometry, { surface }] = [geometryOf(entry.shape), partsOf(entry)[0].model];
  const cast = (shape) => raycast(shape, [0.65, 0, 5], [0, 0, -1]);
  let disposals = 0;
  surface.addEventListener('dispose', () => disposals++);
  assert.equal(surface.attributes.position.array, entry.shape.geometry.vertices);

  keepOnly([copy.shape]);
  assert.equal(describe(copy).geometry, geometry);
  assert.equal(partsOf(copy)[0].model.surface, surface);
  assert.equal(disposals, 0);

  keepOnly([]);
  assert.equal(disposals, 1);
  assert.throws(() => cast({ type: 'geometry', geometry }), /disposed/);
  assert.ok(cast(describe(entry)), 'it is built again for an undo');
});
