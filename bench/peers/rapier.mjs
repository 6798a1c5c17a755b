// What most web games use. Its step also does work for dynamics, which no setting turns off.

import Rapier from '@dimforge/rapier3d-simd-compat';
import { copyRotation, copyVector, newRotation, newVector, REACH } from '../contender.mjs';

/** @import { Shape, Stage } from '../contender.mjs' */

await Rapier.init();

/** Memberships in the high half, and filter in the low: movers meet everything, and statics meet only movers. */
const MOVER_GROUPS = 0x00010003;
const STATIC_GROUPS = 0x00020001;

const [position, rotation] = [newVector(), newRotation()];

/** @param {Stage} stage */
export function rapier(stage) {
  const world = new Rapier.World({ x: 0, y: 0, z: 0 });
  const queue = new Rapier.EventQueue(true);
  const bodies = stage.shapes.slice(0, stage.moving).map((_, i) => addMover(world, stage, i));
  for (let i = stage.moving; i < stage.shapes.length; i++) addStatic(world, stage, i);
  const turns = Uint8Array.from(stage.shapes, ({ type }) => Number(type !== 'sphere'));
  let pairs = 0;
  /** @param {number} i */
  const move = (i) => {
    copyVector(position, stage.positions, 3 * i);
    bodies[i].setTranslation(position, false);
    if (!turns[i]) return;
    copyRotation(rotation, stage.rotations, 4 * i);
    bodies[i].setRotation(rotation, false);
  };
  const step = () => {
    world.step(queue);
    queue.drainCollisionEvents((_a, _b, began) => {
      pairs += began ? 1 : -1;
    });
    return pairs;
  };
  return {
    world,
    step,
    frame() {
      for (let i = 0; i < bodies.length; i++) move(i);
      return step();
    },
    /** @param {number} i Keeps the body, because removing one makes Rapier's JavaScript walk every collider. */
    replace(i) {
      world.removeCollider(bodies[i].collider(0), false);
      move(i);
      attachSensor(world, stage.shapes[i], bodies[i]);
    },
    cast: (/** @type {Float32Array} */ rays) => countHits(world, rays),
    free() {
      world.free();
      queue.free();
    },
  };
}

/**
 * @param {Rapier.World} world
 * @param {Float32Array} rays
 */
function countHits(world, rays) {
  const ray = new Rapier.Ray(newVector(), newVector());
  let hits = 0;
  for (let i = 0; i < rays.length; i += 6) {
    copyVector(ray.origin, rays, i);
    copyVector(ray.dir, rays, i + 3);
    if (world.castRayAndGetNormal(ray, REACH, true)) hits++;
  }
  return hits;
}

/**
 * Colliders without a body report no pairs with each other in 0.21, so a mover gets a kinematic one.
 * @param {Rapier.World} world
 * @param {Stage} stage
 * @param {number} i
 */
function addMover(world, stage, i) {
  const description = Rapier.RigidBodyDesc.kinematicPositionBased().setCanSleep(false);
  pose(description, stage, i);
  const body = world.createRigidBody(description);
  attachSensor(world, stage.shapes[i], body);
  return body;
}

/**
 * @param {Rapier.World} world
 * @param {Shape} shape
 * @param {Rapier.RigidBody} body
 */
function attachSensor(world, shape, body) {
  const { layers, mask = 0xffff } = shape;
  world.createCollider(sensorOf(shape, layers ? (layers << 16) | mask : MOVER_GROUPS), body);
}

/**
 * @param {Rapier.World} world
 * @param {Stage} stage
 * @param {number} i
 */
function addStatic(world, stage, i) {
  const description = sensorOf(stage.shapes[i], STATIC_GROUPS);
  pose(description, stage, i);
  world.createCollider(description);
}

/**
 * @param {Rapier.RigidBodyDesc | Rapier.ColliderDesc} description
 * @param {Stage} stage
 * @param {number} i
 */
function pose(description, { positions, rotations }, i) {
  copyVector(description.translation, positions, 3 * i);
  copyRotation(description.rotation, rotations, 4 * i);
}

/**
 * @param {Shape} shape
 * @param {number} groups
 */
function sensorOf(shape, groups) {
  return describe(shape)
    .setSensor(true)
    .setActiveCollisionTypes(Rapier.ActiveCollisionTypes.ALL)
    .setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS)
    .setCollisionGroups(groups);
}

/**
 * Rapier has no scales, so they are worked into the shapes.
 * @param {Shape} shape
 */
function describe(shape) {
  switch (shape.type) {
    case 'sphere':
      return Rapier.ColliderDesc.ball(shape.radius);
    case 'box':
      return Rapier.ColliderDesc.cuboid(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2);
    case 'capsule': {
      const { radius, length, scale = 1, offset = [0, 0, 0] } = shape;
      const [x, y, z] = offset.map((part) => scale * part);
      return Rapier.ColliderDesc.capsule((scale * length) / 2, scale * radius).setTranslation(x, y, z);
    }
    case 'cylinder':
      return Rapier.ColliderDesc.cylinder(shape.height / 2, shape.radius);
    case 'convex': {
      const points = shape.points.map((coordinate, k) => coordinate * (shape.scale?.[k % 3] ?? 1));
      return /** @type {Rapier.ColliderDesc} */ (Rapier.ColliderDesc.convexHull(points));
    }
    case 'geometry':
      throw new Error("Rapier cannot read Sweepcast's geometry");
  }
}
