// The built package in the game, through its public API alone.

import { createGeometry, init, World } from '../../dist/index.js';
import { copyVector, newVector } from '../contender.mjs';
import { BULLET_RADIUS, CAPSULE, CAPSULE_CENTRE, COUNTS, RAY_RANGE, sharing } from './rules.mjs';

/** @import { Frame, Game, Player, Shape } from './rules.mjs' */

await init();

const [SOLID, BULLET] = [1, 2];
const RAY_OPTIONS = { maxDistance: RAY_RANGE, mask: SOLID };

const position = newVector();

/**
 * @param {Shape} shape
 * @returns {import('../../dist/index.js').Shape}
 */
const describe = (shape) => (shape.type === 'convex' ? { type: 'geometry', geometry: createGeometry(shape) } : shape);

/**
 * The bullets get the lowest ids, so their pairs come first in a step's sorted lists.
 * @param {World} world
 * @param {Game} game
 */
function populate(world, { level, props, hulls }) {
  const shapeOf = sharing(describe);
  const bullets = Uint32Array.from({ length: COUNTS.bullets }, () =>
    world.add({ type: 'sphere', radius: BULLET_RADIUS, swept: true, layers: BULLET, mask: SOLID }),
  );
  world.add({ type: 'mesh', ...level, static: true });
  for (const { shape, position, rotation } of props) world.add({ ...shapeOf(shape), position, rotation, static: true });
  return {
    bullets,
    capsules: Uint32Array.from({ length: COUNTS.capsules }, () =>
      world.add({ ...CAPSULE, offset: [0, CAPSULE_CENTRE, 0] }),
    ),
    hulls: Uint32Array.from(hulls, (hull) => world.add(shapeOf(hull))),
  };
}

/**
 * How many pairs of a step's list have no bullet.
 * @param {Uint32Array} list
 * @param {number} lastBullet
 */
function countSolidPairs(list, lastBullet) {
  let start = 0;
  while (start < list.length && list[start] <= lastBullet) start += 2;
  return (list.length - start) / 2;
}

/**
 * A bullet pairs with everything on its path, so its first hit is the pair with the least time of impact.
 * @param {World} world
 * @param {Uint32Array} pairs
 * @param {number} lastBullet
 */
function countBulletHits(world, pairs, lastBullet) {
  let hits = 0;
  for (let i = 0; i < pairs.length && pairs[i] <= lastBullet; ) {
    const bullet = pairs[i];
    let first = Infinity;
    for (; pairs[i] === bullet; i += 2) first = Math.min(first, world.impact(bullet, pairs[i + 1])?.time ?? Infinity);
    if (first <= 1) hits++;
  }
  return hits;
}

/**
 * @param {Game} game
 * @returns {Player}
 */
export function sweepcast(game) {
  const world = new World();
  const { bullets, capsules, hulls } = populate(world, game);
  const lastBullet = bullets[bullets.length - 1];
  /** @type {import('../../dist/index.js').RayHits | undefined} */
  let hits;
  let pairs = 0;
  /** @param {Frame} frame */
  const move = ({ feet, hullPositions, hullRotations, bulletStarts, bulletEnds, fired }) => {
    for (const i of fired) {
      copyVector(position, bulletStarts, 3 * i);
      world.teleport(bullets[i], position);
    }
    world.setTransforms(bullets, bulletEnds);
    world.setTransforms(capsules, feet);
    world.setTransforms(hulls, hullPositions, hullRotations);
  };
  /** @param {Float32Array} rays */
  const countRayHits = (rays) => {
    hits = world.raycastMany(rays, RAY_OPTIONS, hits);
    let count = 0;
    for (let ray = 0; ray < hits.ids.length; ray++) if (hits.ids[ray] !== 0) count++;
    return count;
  };
  return {
    play(frame) {
      move(frame);
      const step = world.step();
      pairs += countSolidPairs(step.began, lastBullet) - countSolidPairs(step.ended, lastBullet);
      return { pairs, bulletHits: countBulletHits(world, step.pairs, lastBullet), rayHits: countRayHits(frame.rays) };
    },
    free: () => world.dispose(),
  };
}
