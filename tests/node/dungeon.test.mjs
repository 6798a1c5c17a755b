// A real level: Recast's dungeon.obj, by Mikko Mononen. It is not in this repository; see docs/development.md.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { World } from 'sweepcast';
import { Box3, PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { absenceOf, pathOf } from '../../bench/levels.mjs';
import { box, near, sphere } from '../support/checks.mjs';
import { entryDistance, solidOf, wrongPairs } from '../support/geometry.mjs';
import { seeded } from '../support/random.mjs';

const LEVEL = 'dungeon.obj';
const MOVERS = 5000;
const TOLERANCE = 2e-4;
const viewport = { width: 800, height: 600 };

function triangleBounds() {
  const corners = new OBJLoader()
    .parse(readFileSync(pathOf(LEVEL), 'utf8'))
    .children.flatMap((mesh) => [...mesh.geometry.attributes.position.array]);
  return Array.from({ length: corners.length / 9 }, (_, i) => {
    const { min, max } = new Box3().setFromArray(corners.slice(9 * i, 9 * i + 9));
    return { type: 'aabb', min: min.toArray(), max: max.toArray(), static: true };
  });
}

/** Picks from inside the level, and returns how many picks hit. */
function checkPicks(world, solids, random) {
  const camera = new PerspectiveCamera(70, viewport.width / viewport.height, 0.1, 500);
  camera.position.copy(random.pick(solids).centre).add(new Vector3(0, 2, 0));
  camera.lookAt(random.pick(solids).centre);
  camera.updateMatrixWorld();
  const raycaster = new Raycaster();
  let hits = 0;
  for (let pick = 0; pick < 40; pick++) {
    const pointer = new Vector2(random.between(-1, 1), random.between(-1, 1));
    raycaster.setFromCamera(pointer, camera);
    raycaster.ray.origin.set(pointer.x, pointer.y, -1).unproject(camera);
    const distances = solids.map((solid) => entryDistance(solid, raycaster.ray));
    const nearest = Math.min(...distances);
    const [x, y] = [((1 + pointer.x) * viewport.width) / 2, ((1 - pointer.y) * viewport.height) / 2];
    const hit = world.pick(x, y, { view: camera.matrixWorldInverse, projection: camera.projectionMatrix, viewport });
    near(hit?.distance ?? Number.POSITIVE_INFINITY, nearest, TOLERANCE);
    if (!hit) continue;
    near(distances[hit.id - 1], nearest, TOLERANCE);
    hits++;
  }
  return hits;
}

const skip = absenceOf(LEVEL);

test("spheres and boxes moving through a dungeon's triangles give the pairs and picks of brute force", {
  skip,
}, (t) => {
  const random = seeded(9);
  const walls = triangleBounds();
  assert.equal(walls.length, 10_133);
  const movers = Array.from({ length: MOVERS }, (_, i) => {
    const position = random.pick(walls).min.map((value) => value + random.between(-3, 3));
    return i % 2 ? box(random.vector(0.2, 1.5), position) : sphere(random.between(0.1, 0.7), position);
  });
  const velocities = movers.map(() => random.vector(-0.1, 0.1));
  const world = new World();
  const ids = [...movers, ...walls].map((collider) => world.add(collider)).slice(0, MOVERS);
  const wallSolids = walls.map(solidOf);

  for (let frame = 0; frame <= 60; frame++) {
    for (const [i, mover] of movers.entries()) {
      mover.position = mover.position.map((value, axis) => value + velocities[i][axis]);
      mover.rotation = [...velocities[i], Math.cos(frame / 10) / 10];
    }
    world.setTransforms(
      ids,
      movers.flatMap(({ position }) => position),
      movers.flatMap(({ rotation }) => rotation),
    );
    const { pairs } = world.step();
    if (frame % 15 !== 0) continue;
    const solids = [...movers.map(solidOf), ...wallSolids];
    assert.deepEqual(wrongPairs(pairs, solids, TOLERANCE, MOVERS), []);
    const hits = checkPicks(world, solids, random);
    assert.ok(pairs.length > 10_000 && hits > 0);
    t.diagnostic(`frame ${frame}: ${pairs.length / 2} pairs; ${hits} of 40 picks hit`);
  }
});
