// The built package as a contender, through its public API alone.

import { createGeometry, init, World } from '../dist/index.js';
import { copyRotation, copyVector, newRotation, newVector, REACH } from './contender.mjs';

/** @import { Shape, Stage } from './contender.mjs' */

await init();

const [position, rotation] = [newVector(), newRotation()];

/** @type {WeakMap<Float32Array, import('../dist/index.js').Geometry>} */
const hulls = new WeakMap();

/**
 * Hulls with the same points share one geometry.
 * @param {Shape & { type: 'convex' }} hull
 */
function shared({ type, points, ...rest }) {
  const geometry = hulls.get(points) ?? createGeometry({ type, points });
  hulls.set(points, geometry);
  return { type: /** @type {const} */ ('geometry'), geometry, ...rest };
}

/**
 * @param {World} world
 * @param {Stage} stage
 * @param {number} i
 */
function add(world, { moving, shapes, positions, rotations }, i) {
  const shape = shapes[i];
  copyVector(position, positions, 3 * i);
  copyRotation(rotation, rotations, 4 * i);
  return world.add({ position, rotation, static: i >= moving, ...(shape.type === 'convex' ? shared(shape) : shape) });
}

/**
 * Adds a stage's colliders to a world, and returns the ids of those that move.
 * @param {World} world
 * @param {Stage} stage
 */
export function populate(world, stage) {
  return Uint32Array.from(stage.shapes.map((_, i) => add(world, stage, i))).subarray(0, stage.moving);
}

/**
 * Both ways to cast rays. Each counts the hits.
 * @param {World} world
 * @param {import('../dist/index.js').RayOptions} [options]
 */
export function castersOf(world, options) {
  const [origin, direction] = [newVector(), newVector()];
  const hit = { id: 0, distance: 0, point: newVector(), normal: newVector() };
  /** @type {import('../dist/index.js').RayHits | undefined} */
  let many;
  return {
    /** @param {Float32Array} rays */
    cast(rays) {
      let hits = 0;
      for (let i = 0; i < rays.length; i += 6) {
        copyVector(origin, rays, i);
        copyVector(direction, rays, i + 3);
        if (world.raycast(origin, direction, options, hit)) hits++;
      }
      return hits;
    },
    /** @param {Float32Array} rays As many in every call. */
    castMany(rays) {
      many = world.raycastMany(rays, options, many);
      const { ids } = many;
      let hits = 0;
      for (let ray = 0; ray < ids.length; ray++) hits += Math.min(ids[ray], 1);
      return hits;
    },
  };
}

/**
 * @param {Stage} stage
 * @param {{ maxPairs?: number, history?: number }} [options]
 */
export function sweepcast(stage, options) {
  const world = new World(options);
  const ids = populate(world, stage);
  const [positions, rotations] = [
    stage.positions.subarray(0, 3 * ids.length),
    stage.rotations.subarray(0, 4 * ids.length),
  ];
  let pairs = 0;
  const step = () => {
    const { began, ended } = world.step();
    pairs += (began.length - ended.length) / 2;
    return pairs;
  };
  return {
    world,
    ids,
    step,
    frame() {
      world.setTransforms(ids, positions, rotations);
      return step();
    },
    /** @param {number} i Removes this mover, and adds it anew where it is now. */
    replace(i) {
      world.remove(ids[i]);
      ids[i] = add(world, stage, i);
    },
    ...castersOf(world, { maxDistance: REACH }),
    free: () => world.dispose(),
  };
}

/**
 * With one `setTransform` call for each collider. Like Rapier, it is spared the rotations of spheres.
 * @param {Stage} stage
 * @returns {import('./contender.mjs').Contender}
 */
export function sweepcastOneByOne(stage) {
  const { world, ids, step, free } = sweepcast(stage);
  const frame = () => {
    for (let i = 0; i < ids.length; i++) {
      const turns = stage.shapes[i].type !== 'sphere';
      copyVector(position, stage.positions, 3 * i);
      if (turns) copyRotation(rotation, stage.rotations, 4 * i);
      world.setTransform(ids[i], position, turns ? rotation : undefined);
    }
    return step();
  };
  return { frame, free };
}

/**
 * Each frame also finds the normal and the depth of every pair.
 * @param {Stage} stage
 * @returns {import('./contender.mjs').Contender}
 */
export function sweepcastWithContacts(stage) {
  const { world, ids, free } = sweepcast(stage);
  let contacts = new Float32Array(0);
  const frame = () => {
    world.setTransforms(ids, stage.positions, stage.rotations);
    const { pairs } = world.step();
    // A pair takes two ids and gives four numbers. Twice that room leaves later frames nothing to allocate.
    if (contacts.length < 2 * pairs.length) contacts = new Float32Array(4 * pairs.length);
    world.contacts(pairs, contacts);
    return pairs.length / 2;
  };
  return { frame, free };
}
