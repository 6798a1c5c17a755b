// Heightfields and voxels, the same shapes as plain colliders, and a comparison of two worlds.

import assert from 'node:assert/strict';
import { near } from './checks.mjs';

export const DOWN = [0, -1, 0];

export const flatField = (samples, width, rest) => ({
  ...{ type: 'heightfield', heights: new Float32Array(samples ** 2), rows: samples, columns: samples },
  ...{ size: [width, 1, width], ...rest },
});

/** A hole is a pair of triangles with no area, so the numbers of the others stay the same. */
export function fieldAsMesh({ type: _, heights, rows, columns, size, holes, ...rest }) {
  const along = (at, count, length) => (at / (count - 1) - 0.5) * Math.fround(length);
  const vertices = [...heights].flatMap((height, at) => [
    along(at % columns, columns, size[0]),
    Math.fround(height) * Math.fround(size[1]),
    along(Math.floor(at / columns), rows, size[2]),
  ]);
  const indices = Array.from({ length: (rows - 1) * (columns - 1) }, (_, cell) => {
    const at = cell + Math.floor(cell / (columns - 1));
    return holes?.[cell] ? [0, 0, 0, 0, 0, 0] : [at, at + columns, at + 1, at + columns, at + columns + 1, at + 1];
  });
  return { type: 'mesh', vertices, indices: indices.flat(), ...rest };
}

/** `isFilled` takes x, y and z. */
export function voxelsOf(counts, isFilled, rest) {
  const cells = Uint8Array.from({ length: counts[0] * counts[1] * counts[2] }, (_, at) =>
    isFilled(...placeOf(at, counts)),
  );
  return { type: 'voxels', counts, cells, ...rest };
}

export const placeOf = (cell, [x, y]) => [cell % x, Math.floor(cell / x) % y, Math.floor(cell / (x * y))];

/** Each box has the index of its cell as its `data`. */
export const voxelsAsBoxes = ({ type: _, counts, cells, cellSize = [1, 1, 1], ...rest }) =>
  [...cells].flatMap((value, cell) => {
    const offset = placeOf(cell, counts).map((at, axis) => (at + 0.5) * cellSize[axis]);
    return value ? { type: 'box', size: cellSize, offset, data: cell, static: true, ...rest } : [];
  });

export function randomProbe({ pick, between, vector, rotation }, position) {
  const shape = pick([
    { type: 'sphere', radius: between(0, 1) },
    { type: 'box', size: vector(0.05, 2) },
    { type: 'capsule', radius: between(0.05, 0.5), length: between(0, 3) },
    { type: 'cone', radius: between(0.1, 1), height: between(0.1, 2) },
    { type: 'mesh', vertices: [...vector(-1, 1), ...vector(-1, 1), ...vector(-1, 1)] },
  ]);
  return { ...shape, position, rotation: rotation() };
}

/** Asks two worlds the same random questions. `compare` gets each pair of ray hits, and the count of those is returned. */
export function compareWorlds(random, worlds, point, count, compare = () => {}) {
  let hits = 0;
  for (let round = 0; round < count; round++) {
    const [origin, direction] = [point(), random.vector(-1, 1)];
    const [probe, inside] = [randomProbe(random, origin), random.pick(['hit', 'skip'])];
    const agree = (ask) => {
      const [found, expected] = worlds.map(ask);
      assert.equal(found === null, expected === null, `${ask} from ${origin} along ${direction}`);
      if (found) near(found.distance, expected.distance, 2e-4);
      return found && [found, expected];
    };
    const both = agree((world) => world.raycast(origin, direction, { inside }));
    if (both) compare(...both, hits++);
    agree((world) => world.nearest(origin));
    const [touched, expected] = worlds.map((world) => world.overlap(probe).length > 0);
    assert.equal(touched, expected, JSON.stringify(probe));
    if (!touched && probe.type !== 'mesh') agree((world) => world.shapecast(probe, direction));
  }
  return hits;
}
