// Ordinary work that can take far longer than it should. Each case has a base to be set against.

import { CylinderGeometry, Quaternion, Vector3 } from 'three';
import { shapeOf } from '../dist/three.js';

/**
 * @import { ColliderDesc, Shape, World } from '../dist/index.js'
 *
 * @typedef {(world: World) => (call: number) => unknown} Setup Fills an empty world, and returns the work to repeat.
 *
 * @typedef {object} Cliff
 * @property {string} work
 * @property {number} limit The most time that the case may take, as a multiple of the base.
 * @property {{ Base: Setup, Case: Setup }} setups
 */

const UP = new Vector3(0, 1, 0);
const ORIGIN = [0, 0, 0];
const TERRAIN_CELLS = 256;
const BEAM_LENGTH = 200;
const GRID_COLUMNS = 317;

/**
 * The rotation that lays a shape's y axis along a direction.
 * @param {number[]} direction
 */
const pointing = (direction) => new Quaternion().setFromUnitVectors(UP, new Vector3(...direction).normalize());

/** @type {(world: World, count: number, describe: (index: number) => ColliderDesc) => Uint32Array} */
const addMany = (world, count, describe) => Uint32Array.from({ length: count }, (_, i) => world.add(describe(i)));

/**
 * A heightfield with cells of side 1.
 * @param {World} world
 * @param {(x: number, z: number) => number} heightAt
 */
function addTerrain(world, heightAt) {
  const coordinates = Array.from({ length: TERRAIN_CELLS + 1 }, (_, i) => i - TERRAIN_CELLS / 2);
  return world.add({
    type: 'heightfield',
    heights: coordinates.flatMap((z) => coordinates.map((x) => heightAt(x, z))),
    rows: coordinates.length,
    columns: coordinates.length,
    size: [TERRAIN_CELLS, 1, TERRAIN_CELLS],
    static: true,
  });
}

/**
 * Static spheres in rows on the ground.
 * @param {World} world
 * @param {number} count
 * @param {(index: number) => number} layersOf
 */
function addStaticGrid(world, count, layersOf = () => 1) {
  addMany(world, count, (i) => {
    const position = [4 * (i % GRID_COLUMNS), 0, 4 * Math.floor(i / GRID_COLUMNS)];
    return { type: 'sphere', radius: 1, position, layers: layersOf(i), static: true };
  });
}

/**
 * The beam runs diagonally up the slope without touching it, so its AABB holds much of the terrain.
 * @type {(beam: Shape) => Setup}
 */
const beamOverHillside = (beam) => (world) => {
  addTerrain(world, (x) => x / 10);
  const id = world.add({ ...beam, rotation: pointing([1, 0.1, 1]) });
  return (call) => {
    world.setTransform(id, [0, call % 2 ? 2.1 : 2, 0]);
    return world.step();
  };
};

const DIAGONAL = [1, 0.8, 1];

/**
 * A lattice of 10 by 10 by 10 meshes, of 576 triangles each.
 * @param {World} world
 */
function addPillars(world) {
  const pillar = shapeOf(new CylinderGeometry(0.2, 0.2, 2.5, 32, 8));
  addMany(world, 1000, (i) => {
    const [column, row, storey] = [i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)];
    return { ...pillar, position: [4 * column - 18, 3 * storey - 13, 4 * row - 18], static: true };
  });
}

/** @type {Setup} */
function rayAmongPillars(world) {
  addPillars(world);
  const start = DIAGONAL.map((part) => -20 * part);
  return () => world.raycastAll(start, DIAGONAL);
}

/** @type {Setup} */
function beamAmongPillars(world) {
  addPillars(world);
  const beam = { type: /** @type {const} */ ('box'), size: [0.6, 60, 0.6], rotation: pointing(DIAGONAL) };
  return () => world.overlap(beam);
}

/**
 * Returns the ids of rolling terrain, and of a sensor that touches thousands of its triangles.
 * @param {World} world
 */
function addZoneOnHills(world) {
  const hills = addTerrain(world, (x, z) => 2 * Math.sin(0.21 * x) * Math.cos(0.17 * z));
  return [hills, world.add({ type: 'cylinder', radius: 50, height: 10, sensor: true })];
}

/** @type {Setup} */
function raysAtHills(world) {
  addZoneOnHills(world);
  const rays = new Float32Array(6 * 1000);
  for (let i = 0; i < 1000; i++) rays.set([50 * Math.sin(i), 9, 50 * Math.cos(0.7 * i), 0.3, -1, 0.2], 6 * i);
  return () => world.raycastMany(rays);
}

/** @type {Setup} */
function zoneContact(world) {
  const pair = addZoneOnHills(world);
  return (call) => {
    world.setTransform(pair[1], [call % 2 ? 0.1 : 0, 0, 0]);
    return world.contacts(pair);
  };
}

/**
 * The sweeps all overlap at the muzzle, but the bullets have one owner and so cannot pair.
 * @type {(count: number) => Setup}
 */
const volley = (count) => (world) => {
  const bullets = addMany(world, count, () => ({ type: 'sphere', radius: 0.02, swept: true, owner: 1 }));
  const targets = Array.from(bullets, (_, i) => [5, Math.sin(1.7 * i), Math.cos(0.93 * i)]);
  return () => {
    for (let i = 0; i < count; i++) {
      world.teleport(bullets[i], ORIGIN);
      world.setTransform(bullets[i], targets[i]);
    }
    return world.step();
  };
};

/**
 * The spheres all lie at one point and move together, on a layer that their mask leaves out.
 * @type {(count: number) => Setup}
 */
const filteredPile = (count) => (world) => {
  const ids = addMany(world, count, () => ({ type: 'sphere', radius: 1, layers: 2, mask: 1 }));
  const places = [0, 1].map((coordinate) => new Float32Array(3 * count).fill(coordinate));
  return (call) => {
    world.setTransforms(ids, places[call % 2]);
    return world.step();
  };
};

/** @type {(statics: number) => Setup} */
const maskedNearest = (statics) => (world) => {
  addStaticGrid(world, statics, (i) => (i % (statics / 10) === 0 ? 2 : 1));
  const filter = { mask: 2 };
  return (call) => world.nearest([1200, 0, call % 100], filter);
};

/** @type {(statics: number) => Setup} */
const loneBullet = (statics) => (world) => {
  const bullet = world.add({ type: 'sphere', radius: 0.1, swept: true });
  addStaticGrid(world, statics);
  return (call) => {
    world.setTransform(bullet, [call % 50, 5, 2]);
    return world.step();
  };
};

/**
 * Of 10,000 dynamic boxes, some move a little back and forth.
 * @type {(moving: number) => Setup}
 */
const restlessBoxes = (moving) => (world) => {
  const homes = Float32Array.from({ length: 3 * 10_000 }, (_, i) => 25 * Math.sin(i * i * 0.37));
  const places = [homes, homes.map((coordinate, i) => coordinate + Math.sin(i) / 20)];
  const ids = addMany(world, 10_000, (i) => ({
    type: 'box',
    size: [1, 1, 1],
    position: homes.slice(3 * i, 3 * i + 3),
  }));
  const movers = ids.subarray(0, moving);
  return (call) => {
    world.setTransforms(movers, places[call % 2]);
    return world.step();
  };
};

/**
 * A floor of 1,000 planks, each 100 long and 0.1 wide. The angle is in the vertices, where it affects the mesh's BVH.
 * @param {number} angle
 */
function plankVertices(angle) {
  /** @type {(across: number, along: number) => number[]} */
  const corner = (across, along) => new Vector3(across, 0, along).applyAxisAngle(UP, angle).toArray();
  const planks = Array.from({ length: 1000 }, (_, i) => {
    const [left, right] = [i / 10 - 50, i / 10 - 49.9];
    const [a, b, c, d] = [corner(left, -50), corner(left, 50), corner(right, 50), corner(right, -50)];
    return [a, b, c, a, c, d];
  });
  return planks.flat(2);
}

/** @type {(angle: number) => Setup} */
const walkOnPlanks = (angle) => (world) => {
  world.add({ type: 'mesh', vertices: plankVertices(angle), static: true });
  const walker = world.add({ type: 'capsule', radius: 0.3, length: 1.2, position: [10, 0.91, 10] });
  return (call) => world.move(walker, [call % 32 < 16 ? -0.06 : 0.06, -0.005, 0]);
};

/** @type {Cliff[]} */
export const CLIFFS = [
  {
    work: `A step with a capsule ${BEAM_LENGTH} long just over a hillside, against a segment there`,
    limit: 20,
    setups: {
      Base: beamOverHillside({ type: 'segment', start: [0, -BEAM_LENGTH / 2, 0], end: [0, BEAM_LENGTH / 2, 0] }),
      Case: beamOverHillside({ type: 'capsule', radius: 0.1, length: BEAM_LENGTH }),
    },
  },
  {
    work: '`overlap` of a diagonal beam among 1,000 meshes, against `raycastAll` along it',
    limit: 30,
    setups: { Base: rayAmongPillars, Case: beamAmongPillars },
  },
  {
    work: 'The contact of a zone of radius 50 with terrain, against 1,000 rays at that terrain',
    limit: 10,
    setups: { Base: raysAtHills, Case: zoneContact },
  },
  {
    work: '3,000 bullets from one muzzle, against 300',
    limit: 15,
    setups: { Base: volley(300), Case: volley(3000) },
  },
  {
    work: 'A pile of 9,000 whose layers do not pair, against one of 900',
    limit: 15,
    setups: { Base: filteredPile(900), Case: filteredPile(9000) },
  },
  {
    work: '`nearest` with a mask that ten match, among 100,000 statics, against among 10,000',
    limit: 3,
    setups: { Base: maskedNearest(10_000), Case: maskedNearest(100_000) },
  },
  {
    work: 'One bullet among 100,000 statics, against among 10,000',
    limit: 2,
    setups: { Base: loneBullet(10_000), Case: loneBullet(100_000) },
  },
  {
    work: '10,000 dynamics of which 100 move, against all moving',
    limit: 0.1,
    setups: { Base: restlessBoxes(10_000), Case: restlessBoxes(100) },
  },
  {
    work: '`move` on planks that lie at 45°, against along an axis',
    limit: 10,
    setups: { Base: walkOnPlanks(0), Case: walkOnPlanks(Math.PI / 4) },
  },
];
