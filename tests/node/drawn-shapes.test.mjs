// The playground works out where to draw with three.js. The package must put the collider in the same place.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { importPlayground } from '../support/playground-source.mjs';
import { seeded } from '../support/random.mjs';

const { SHAPE_KINDS, newEntry, describe, poseOf, closestPoint } = await importPlayground(
  '/src/colliders/catalogue.ts',
  '/src/colliders/entry.ts',
);

/** A segment or a ray has no thickness, and is drawn with some. */
const LEEWAY = { segment: 0.1, ray: 0.2 };

function randomEntry(kind, random) {
  const varied = (value) =>
    Array.isArray(value) ? value.map((x) => x + random.between(-0.4, 0.4)) : value + random.unit();
  return newEntry(kind, {
    shape: Object.fromEntries(Object.entries(kind.initial).map(([key, value]) => [key, varied(value)])),
    position: random.vector(-5, 5),
    rotation: random.rotation(),
    scale: random.vector(0.3, 3).map((factor, axis) => factor * random.pick(axis === 0 ? [1, -1, 0] : [1, -1])),
    offset: random.vector(-2, 2),
    offsetRotation: random.rotation(),
  });
}

for (const kind of SHAPE_KINDS) {
  test(`the ${kind.type} is drawn on its collider's surface, however it is turned, mirrored or flattened`, () => {
    const random = seeded(kind.order);
    for (let round = 0; round < 60; round++) {
      const entry = randomEntry(kind, random);
      for (const { model, matrix } of kind.parts(entry.shape, poseOf(entry))) {
        const { position } = model.surface.attributes;
        for (let vertex = 0; vertex < position.count; vertex += Math.ceil(position.count / 40)) {
          const drawn = new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(matrix);
          const gap = drawn.distanceTo(closestPoint(describe(entry), drawn, { surface: true }));
          assert.ok(gap < (LEEWAY[kind.type] ?? 0.005), `${gap} from ${JSON.stringify(entry)}`);
        }
      }
    }
  });
}
