// Rapier's SIMD build in the game: sensors on kinematic bodies, and a shape cast for each bullet.

import Rapier from '@dimforge/rapier3d-simd-compat';
import { copyRotation, copyVector, newRotation, newVector } from '../contender.mjs';
import { BULLET_RADIUS, CAPSULE, CAPSULE_CENTRE, COUNTS, RAY_RANGE } from './rules.mjs';

/** @import { Frame, Game, Player, Shape } from './rules.mjs' */

await Rapier.init();

/** Memberships in the high half, and filter in the low: movers meet everything, and statics meet only movers. */
const MOVER_GROUPS = 0x00010003;
const STATIC_GROUPS = 0x00020001;

const [position, path, rotation, unrotated] = [newVector(), newVector(), newRotation(), newRotation()];
const ball = new Rapier.Ball(BULLET_RADIUS);
const ray = new Rapier.Ray(newVector(), newVector());

/** @param {Shape} shape */
function describe(shape) {
  switch (shape.type) {
    case 'box':
      return Rapier.ColliderDesc.cuboid(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2);
    case 'capsule':
      return Rapier.ColliderDesc.capsule(shape.length / 2, shape.radius);
    case 'cylinder':
      return Rapier.ColliderDesc.cylinder(shape.height / 2, shape.radius);
    case 'convex':
      return /** @type {Rapier.ColliderDesc} */ (Rapier.ColliderDesc.convexHull(shape.points));
  }
}

/**
 * @param {Rapier.World} world
 * @param {Game} game
 */
function addStatics(world, { level, props }) {
  world.createCollider(Rapier.ColliderDesc.trimesh(level.vertices, level.indices).setCollisionGroups(STATIC_GROUPS));
  for (const { shape, position, rotation } of props) {
    const [x, y, z, w] = rotation;
    const description = describe(shape)
      .setTranslation(...position)
      .setRotation({ x, y, z, w });
    world.createCollider(description.setCollisionGroups(STATIC_GROUPS));
  }
}

/**
 * A sensor gets an intersection test, which is cheaper than a contact manifold.
 * @param {Rapier.World} world
 * @param {Rapier.ColliderDesc} description
 * @param {Float32Array} positions
 * @param {number} i
 */
function addMover(world, description, positions, i) {
  const kinematic = Rapier.RigidBodyDesc.kinematicPositionBased().setCanSleep(false);
  copyVector(kinematic.translation, positions, 3 * i);
  const body = world.createRigidBody(kinematic);
  description
    .setSensor(true)
    .setActiveCollisionTypes(Rapier.ActiveCollisionTypes.ALL)
    .setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS)
    .setCollisionGroups(MOVER_GROUPS);
  world.createCollider(description, body);
  return body;
}

/**
 * @param {Rapier.World} world
 * @param {Frame} frame
 */
function countBulletHits(world, { bulletStarts, bulletEnds }) {
  let hits = 0;
  for (let at = 0; at < bulletStarts.length; at += 3) {
    copyVector(position, bulletStarts, at);
    path.x = bulletEnds[at] - position.x;
    path.y = bulletEnds[at + 1] - position.y;
    path.z = bulletEnds[at + 2] - position.z;
    if (world.castShape(position, unrotated, path, ball, 0, 1, true)) hits++;
  }
  return hits;
}

/**
 * @param {Rapier.World} world
 * @param {Frame} frame
 */
function countRayHits(world, { rays }) {
  let hits = 0;
  for (let at = 0; at < rays.length; at += 6) {
    copyVector(ray.origin, rays, at);
    copyVector(ray.dir, rays, at + 3);
    if (world.castRay(ray, RAY_RANGE, true)) hits++;
  }
  return hits;
}

/**
 * @param {Game} game
 * @returns {Player}
 */
export function rapier(game) {
  const world = new Rapier.World({ x: 0, y: 0, z: 0 });
  // No body is dynamic, so the solver has nothing to converge on.
  world.numSolverIterations = 1;
  const queue = new Rapier.EventQueue(true);
  addStatics(world, game);
  const [{ feet, hullPositions }] = game.frames;
  const capsules = Array.from({ length: COUNTS.capsules }, (_, i) =>
    addMover(world, describe(CAPSULE).setTranslation(0, CAPSULE_CENTRE, 0), feet, i),
  );
  const hulls = game.hulls.map((hull, i) => addMover(world, describe(hull), hullPositions, i));
  let pairs = 0;
  /** @param {Frame} frame */
  const move = ({ feet, hullPositions, hullRotations }) => {
    for (let i = 0; i < capsules.length; i++) {
      copyVector(position, feet, 3 * i);
      capsules[i].setTranslation(position, false);
    }
    for (let i = 0; i < hulls.length; i++) {
      copyVector(position, hullPositions, 3 * i);
      copyRotation(rotation, hullRotations, 4 * i);
      hulls[i].setTranslation(position, false);
      hulls[i].setRotation(rotation, false);
    }
  };
  return {
    play(frame) {
      move(frame);
      world.step(queue);
      queue.drainCollisionEvents((_a, _b, began) => {
        pairs += began ? 1 : -1;
      });
      return { pairs, bulletHits: countBulletHits(world, frame), rayHits: countRayHits(world, frame) };
    },
    free() {
      world.free();
      queue.free();
    },
  };
}
