// Heightfields and voxels against Rapier's, and `distance` against three-mesh-bvh.

import Rapier from '@dimforge/rapier3d-simd-compat';
import { Euler, Matrix4, PlaneGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { World } from '../../dist/index.js';
import { mapValues } from '../contender.mjs';
import { chunk, terrain } from '../grids.mjs';
import { rapierController } from '../peers/rapier-controller.mjs';
import { printTable, progress, timeCells } from '../report.mjs';
import { random } from '../scenes.mjs';
import { atLeast, atMost, lead } from '../targets.mjs';
import { microsecondsEach, race, roundPace, takeTurns } from '../timing.mjs';
import { CAPSULE, crowd, meshOf, startsIn, sweepcastController } from '../walkers.mjs';
import { probe } from '../watched.mjs';

/** @import { Shape } from '../../dist/index.js' */

const [SAMPLES, CHUNK, QUERIES, WALKERS] = [1025, 32, 5000, 100];
const AS_MESH = 'The same triangles, as a mesh';
const NO_GRAVITY = { x: 0, y: 0, z: 0 };

/**
 * Rapier keeps its heights column by column.
 * @param {ReturnType<typeof terrain>} field
 */
function rapierField({ heights, rows, columns, size }) {
  const transposed = heights.map((_, at) => heights[(at % rows) * columns + Math.floor(at / rows)]);
  return () => Rapier.ColliderDesc.heightfield(rows - 1, columns - 1, transposed, size);
}

/** @param {ReturnType<typeof chunk>} voxels */
function rapierVoxels({ cells, counts: [side] }) {
  const placeOf = (/** @type {number} */ at) => [at % side, Math.floor(at / side) % side, Math.floor(at / side ** 2)];
  const blocks = Int32Array.from([...cells].flatMap((cell, at) => (cell ? placeOf(at) : [])));
  return () => Rapier.ColliderDesc.voxels(blocks, { x: 1, y: 1, z: 1 });
}

/** @param {ReturnType<typeof terrain>} field */
function trianglesOf({ heights, rows, columns, size }) {
  const geometry = new PlaneGeometry(size.x, size.z, columns - 1, rows - 1).rotateX(-Math.PI / 2);
  for (const [at, height] of heights.entries()) geometry.attributes.position.setY(at, height);
  return meshOf(geometry);
}

/**
 * @param {Shape} shape
 * @param {() => Rapier.ColliderDesc} describe
 */
function raceBuilds(shape, describe) {
  const [world, theirs] = [new World(), new Rapier.World(NO_GRAVITY)];
  const turns = {
    Sweepcast: () => Number(world.add(shape) > 0),
    Rapier: () => Number(theirs.createCollider(describe()).isValid()),
  };
  const clear = () => {
    world.clear();
    for (const collider of theirs.colliders.getAll()) theirs.removeCollider(collider, false);
  };
  return microsecondsEach(race(turns, roundPace(21, 5), clear), 1);
}

/**
 * The rays and the casts start above the shapes, and slant down at any angle.
 * @param {Record<string, Shape>} shapes
 * @param {() => Rapier.ColliderDesc} describe
 */
function raceQueries(shapes, describe) {
  const worlds = mapValues(shapes, (shape) => {
    const world = new World();
    world.add({ ...shape, static: true });
    return world;
  });
  const [theirs, next, { min, max }] = [new Rapier.World(NO_GRAVITY), random(5), worlds.Sweepcast.bounds(1)];
  theirs.createCollider(describe());
  theirs.step();
  const rays = Array.from({ length: QUERIES }, () => {
    const origin = {
      x: min.x + (max.x - min.x) * next(),
      y: max.y + 1 + 4 * next(),
      z: min.z + (max.z - min.z) * next(),
    };
    const [heading, dip] = [2 * Math.PI * next(), 0.1 + 1.4 * next()];
    return new Rapier.Ray(origin, {
      x: Math.cos(heading) * Math.cos(dip),
      y: -Math.sin(dip),
      z: Math.sin(heading) * Math.cos(dip),
    });
  });
  const count = (/** @type {(ray: Rapier.Ray) => unknown} */ cast) => () =>
    rays.reduce((hits, ray) => hits + Number(cast(ray) !== null), 0);
  const [out, capsule, upright] = [
    worlds.Sweepcast.nearest(min) ?? undefined,
    new Rapier.Capsule(CAPSULE.length / 2, CAPSULE.radius),
    { x: 0, y: 0, z: 0, w: 1 },
  ];
  const rayTurns = {
    ...mapValues(worlds, (world) => count(({ origin, dir }) => world.raycast(origin, dir, undefined, out))),
    Rapier: count((ray) => theirs.castRayAndGetNormal(ray, 1e4, true)),
  };
  // About 1 in 100 of Rapier's casts passes through a heightfield, so the counts of hits are not compared.
  const castTurns = {
    ...mapValues(worlds, (world) =>
      count(({ origin, dir }) => world.shapecast({ position: origin, ...CAPSULE }, dir, { maxDistance: 200 }, out)),
    ),
    Rapier: count(({ origin, dir }) => theirs.castShape(origin, upright, dir, capsule, 0, 200, true)),
  };
  return {
    rays: microsecondsEach(race(rayTurns, roundPace(15, 5)), QUERIES),
    casts: microsecondsEach(takeTurns(castTurns, roundPace(3, 1)), QUERIES),
  };
}

/**
 * @param {Record<string, Shape>} shapes
 * @param {() => Rapier.ColliderDesc} describe
 */
function raceMoves(shapes, describe) {
  const level = startsIn(shapes.Sweepcast, WALKERS);
  const controllers = {
    ...mapValues(shapes, (shape) => sweepcastController(shape, WALKERS)),
    Rapier: rapierController(describe(), WALKERS),
  };
  const turns = mapValues(controllers, (controller) => crowd(controller, level, () => 4));
  const timings = takeTurns(turns, { warmUp: 100, blocks: 15, blockLength: 16 });
  for (const controller of Object.values(controllers)) controller.free();
  return microsecondsEach(timings, WALKERS);
}

/**
 * Each turn makes 100 edits, and casts a ray at each.
 * @param {(Shape & { columns?: number, counts?: number[] })[]} shapes A small one, and one of 100 times its size.
 */
function raceEdits(shapes) {
  const [next, heights] = [random(7), new Float32Array(64)];
  const [Small, Large] = shapes.map((shape) => {
    const [world, side] = [new World(), shape.columns ?? shape.counts?.[0] ?? 0];
    const [id, anywhere] = [world.add({ ...shape, static: true }), () => Math.floor(next() * (side - 8))];
    const edit = () => {
      const [x, z] = [anywhere(), anywhere()];
      if (shape.type === 'voxels')
        world.setCells(id, { from: [x, Math.floor(side / 2), z], cells: Math.round(next()) });
      else world.setHeights(id, { row: z, column: x, rows: 8, columns: 8, heights: heights.fill(next()) });
      const corner = shape.type === 'voxels' ? 0 : -side / 2;
      return world.raycast([corner + x + 0.6, 200, corner + z + 0.6], [0, -1, 0]);
    };
    return () => Array.from({ length: 100 }, edit).length;
  });
  return microsecondsEach(race({ Small, Large }, roundPace(51, 50)), 100);
}

/** A knot and a ball of 10,000 triangles each, at random angles, from nearly touching to far apart. */
function raceDistances() {
  const [knot, ball, next, world] = [
    new TorusKnotGeometry(1, 0.3, 250, 20),
    new SphereGeometry(1, 100, 51),
    random(9),
    new World(),
  ];
  const [tree, ids] = [new MeshBVH(knot), [knot, ball].map((geometry) => world.add(meshOf(geometry)))];
  ball.boundsTree = new MeshBVH(ball);
  const poses = Array.from({ length: 12 }, (_, i) => {
    const turn = new Matrix4().makeRotationFromEuler(new Euler(6 * next(), 6 * next(), 6 * next()));
    return turn.multiply(new Matrix4().makeTranslation(2.9 + 0.1 * 1.5 ** i, 0, 0));
  });
  const total = (/** @type {(pose: Matrix4) => number | undefined} */ gap) => () =>
    poses.reduce((sum, pose) => sum + (gap(pose) ?? 0), 0);
  const turns = {
    Sweepcast: total((pose) => {
      world.setMatrix(ids[1], pose);
      return world.distance(ids[0], ids[1])?.distance;
    }),
    'three-mesh-bvh': total((pose) => tree.closestPointToGeometry(ball, pose)?.distance),
  };
  takeTurns({ Sweepcast: turns.Sweepcast }, roundPace(1, 20));
  return microsecondsEach(race(turns, roundPace(3, 1)), poses.length);
}

/** @type {import('../run.mjs').Section} */
export async function run() {
  progress('terrain: a heightfield');
  const [field, blocks] = [terrain(SAMPLES), chunk(CHUNK)];
  const [asField, asVoxels, grounds] = [
    rapierField(field),
    rapierVoxels(blocks),
    { Sweepcast: field, [AS_MESH]: trianglesOf(field) },
  ];
  const onField = {
    ...raceQueries(grounds, asField),
    moves: raceMoves(grounds, asField),
    build: raceBuilds(field, asField),
  };
  progress('terrain: voxels');
  const onVoxels = {
    build: raceBuilds(blocks, asVoxels),
    ...raceQueries({ Sweepcast: blocks }, asVoxels),
    moves: raceMoves({ Sweepcast: blocks }, asVoxels),
  };
  progress('terrain: edits and distances');
  const edits = {
    '8 × 8 samples, of 129² or 1290²': raceEdits([129, 1290].map(terrain)),
    'One cell, of 32³ or 149³': raceEdits([32, 149].map(chunk)),
  };
  const distances = raceDistances();

  for (const [title, timings] of Object.entries({
    'A heightfield of 1025²': onField,
    'A chunk of 32³ voxels': onVoxels,
  })) {
    printTable(
      `## ${title}\n\nIn microseconds.`,
      Object.entries(timings).map(([Work, row]) => ({ Work, ...timeCells(row) })),
    );
  }
  printTable(
    '## An edit and a ray\n\nIn microseconds.',
    Object.entries(edits).map(([Edit, row]) => ({ Edit, ...timeCells(row) })),
  );
  printTable('## `distance` of two meshes\n\nIn microseconds.', [timeCells(distances)]);
  return {
    verdicts: [
      atMost(
        "A heightfield's memory for each sample",
        6,
        probe('shape-probe.mjs', 'heightfield').bytesEach,
        (bytes) => `${bytes.toFixed(1)} B`,
      ),
      atMost('Building a heightfield, against Rapier', 4, lead(onField.build, 'Sweepcast', 'Rapier')),
      ...Object.entries(edits).map(([name, row]) =>
        atMost(`An edit and a ray: ${name}`, 2, lead(row, 'Large', 'Small')),
      ),
      ...Object.entries(onField)
        .slice(0, -1)
        .map(([name, row]) => atLeast(`A heightfield's ${name}, against a mesh's`, 1, lead(row, AS_MESH))),
      atLeast("A heightfield's rays, against Rapier", 3, lead(onField.rays, 'Rapier')),
      atLeast('Adding voxels, against Rapier', 1, lead(onVoxels.build, 'Rapier')),
      atLeast('Rays at voxels, against Rapier', 2, lead(onVoxels.rays, 'Rapier')),
      atLeast('`move` on voxels, against Rapier', 2, lead(onVoxels.moves, 'Rapier')),
      atLeast('`distance` of two meshes, against three-mesh-bvh', 20, lead(distances, 'three-mesh-bvh')),
    ],
  };
}
