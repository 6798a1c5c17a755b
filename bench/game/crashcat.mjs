// crashcat, an engine in plain JavaScript, in the game: kinematic sensors with a listener, and a shape cast for each
// bullet.

import * as Crashcat from 'crashcat';
import { PairEvents } from './pair-events.mjs';
import { BULLET_RADIUS, CAPSULE, CAPSULE_CENTRE, COUNTS, RAY_RANGE, sharing } from './rules.mjs';

/**
 * @import { Frame, Game, Player, Shape } from './rules.mjs'
 * @typedef {[number, number, number]} Vector
 * @typedef {[number, number, number, number]} Rotation
 */

const { castRay, castShape, MotionType, rigidBody } = Crashcat;

Crashcat.registerAll();

/** The default radius rounds off corners, which would make the shapes differ from the other contenders'. */
const convexRadius = 0;
/** Slower to build than the default, and faster to query. */
const BEST_TREE = { bvhSplitStrategy: Crashcat.triangleMesh.BvhSplitStrategy.SAH, bvhMaxLeafTris: 4 };

/** @type {Vector[]} */
const [position, path, unscaled] = [
  [0, 0, 0],
  [0, 0, 0],
  [1, 1, 1],
];
/** @type {Rotation[]} */
const [rotation, unrotated] = [
  [0, 0, 0, 1],
  [0, 0, 0, 1],
];

/**
 * @param {Vector} vector
 * @param {Float32Array} numbers
 * @param {number} at
 */
function read(vector, numbers, at, lift = 0) {
  vector[0] = numbers[at];
  vector[1] = numbers[at + 1] + lift;
  vector[2] = numbers[at + 2];
  return vector;
}

/** Statics and movers get a broad phase tree each. */
function newWorld() {
  const settings = Crashcat.createWorldSettings();
  const newLayer = () => Crashcat.addObjectLayer(settings, Crashcat.addBroadphaseLayer(settings));
  const layers = { still: newLayer(), moving: newLayer() };
  Crashcat.enableCollision(settings, layers.moving, layers.still);
  Crashcat.enableCollision(settings, layers.moving, layers.moving);
  settings.narrowphase.collideWithBackfaces = true;
  // Active edges and manifold reduction only refine contacts, and the contact cache would skip validation.
  settings.narrowphase.collideOnlyWithActiveEdges = false;
  settings.narrowphase.useManifoldReduction = false;
  settings.narrowphase.useBodyPairContactCache = false;
  settings.narrowphase.speculativeContactDistance = 0;
  return { world: Crashcat.createWorld(settings), layers };
}

/**
 * @param {Shape} shape
 * @returns {Crashcat.Shape}
 */
function build(shape) {
  switch (shape.type) {
    case 'box': {
      const [x, y, z] = shape.size;
      return Crashcat.box.create({ halfExtents: [x / 2, y / 2, z / 2], convexRadius });
    }
    case 'capsule':
      return Crashcat.capsule.create({ halfHeightOfCylinder: shape.length / 2, radius: shape.radius });
    case 'cylinder':
      return Crashcat.cylinder.create({ halfHeight: shape.height / 2, radius: shape.radius, convexRadius });
    case 'convex':
      return Crashcat.convexHull.create({ positions: [...shape.points], convexRadius });
  }
}

/**
 * The capsules' offset is added to their positions, which is cheaper than a transformed shape.
 * @param {ReturnType<typeof newWorld>} layered
 * @param {Game} game
 */
function populate({ world, layers }, { level, props, hulls, frames: [{ feet, hullPositions }] }) {
  const shapeOf = sharing(build);
  const still = { motionType: MotionType.STATIC, objectLayer: layers.still };
  const mesh = Crashcat.triangleMesh.create({
    positions: [...level.vertices],
    indices: [...level.indices],
    ...BEST_TREE,
  });
  rigidBody.create(world, { ...still, shape: mesh });
  for (const { shape, position, rotation } of props) {
    rigidBody.create(world, { ...still, shape: shapeOf(shape), position, quaternion: rotation });
  }
  /** @type {(shape: Shape, position: Vector) => Crashcat.RigidBody} */
  const addMover = (shape, position) =>
    rigidBody.create(world, {
      shape: shapeOf(shape),
      position,
      motionType: MotionType.KINEMATIC,
      objectLayer: layers.moving,
      sensor: true,
      collideKinematicVsNonDynamic: true,
      allowSleeping: false,
    });
  return {
    capsules: Array.from({ length: COUNTS.capsules }, (_, i) =>
      addMover(CAPSULE, read(position, feet, 3 * i, CAPSULE_CENTRE)),
    ),
    hulls: hulls.map((hull, i) => addMover(hull, read(position, hullPositions, 3 * i))),
  };
}

/**
 * @param {PairEvents} events
 * @returns {Crashcat.Listener}
 */
const listenerFor = (events) => ({
  onContactValidate(first, second) {
    events.touch(first.index, second.index);
    return Crashcat.ContactValidateResult.REJECT_ALL_CONTACTS_FOR_THIS_BODY_PAIR;
  },
});

/**
 * Returns a function that counts a frame's bullet hits.
 * @param {Crashcat.World} world
 */
function bulletCaster(world) {
  const ball = Crashcat.sphere.create({ radius: BULLET_RADIUS });
  const [collector, filter] = [
    Crashcat.createClosestCastShapeCollector(),
    Crashcat.filter.create(world.settings.layers),
  ];
  const settings = Crashcat.createDefaultCastShapeSettings();
  settings.collideWithBackfaces = true;
  settings.collideOnlyWithActiveEdges = false;
  return (/** @type {Frame} */ { bulletStarts, bulletEnds }) => {
    let hits = 0;
    for (let at = 0; at < bulletStarts.length; at += 3) {
      read(position, bulletStarts, at);
      for (let axis = 0; axis < 3; axis++) path[axis] = bulletEnds[at + axis] - position[axis];
      collector.reset();
      castShape(world, collector, settings, ball, position, unrotated, unscaled, path, filter);
      if (collector.hit.status === Crashcat.CastShapeStatus.COLLIDING) hits++;
    }
    return hits;
  };
}

/**
 * Returns a function that counts a frame's ray hits.
 * @param {Crashcat.World} world
 */
function rayCaster(world) {
  const [collector, filter] = [Crashcat.createClosestCastRayCollector(), Crashcat.filter.create(world.settings.layers)];
  const settings = Crashcat.createDefaultCastRaySettings();
  settings.collideWithBackfaces = true;
  return (/** @type {Frame} */ { rays }) => {
    let hits = 0;
    for (let at = 0; at < rays.length; at += 6) {
      collector.reset();
      castRay(world, collector, settings, read(position, rays, at), read(path, rays, at + 3), RAY_RANGE, filter);
      if (collector.hit.status === Crashcat.CastRayStatus.COLLIDING) hits++;
    }
    return hits;
  };
}

/**
 * @param {Game} game
 * @returns {Player}
 */
export function crashcat(game) {
  const { world, layers } = newWorld();
  const { capsules, hulls } = populate({ world, layers }, game);
  const events = new PairEvents();
  const listener = listenerFor(events);
  const [countBulletHits, countRayHits] = [bulletCaster(world), rayCaster(world)];
  /** @param {Frame} frame */
  const move = ({ feet, hullPositions, hullRotations }) => {
    for (let i = 0; i < capsules.length; i++) {
      rigidBody.setPosition(world, capsules[i], read(position, feet, 3 * i, CAPSULE_CENTRE), false);
    }
    for (let i = 0; i < hulls.length; i++) {
      for (let k = 0; k < 4; k++) rotation[k] = hullRotations[4 * i + k];
      rigidBody.setTransform(world, hulls[i], read(position, hullPositions, 3 * i), rotation, false);
    }
  };
  return {
    play(frame) {
      move(frame);
      // A step of no time finds the contacts, and skips the islands, the solver and the integration.
      Crashcat.updateWorld(world, listener, 0);
      return { pairs: events.finishStep(), bulletHits: countBulletHits(frame), rayHits: countRayHits(frame) };
    },
  };
}
