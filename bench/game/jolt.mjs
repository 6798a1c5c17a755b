// Jolt in the game: kinematic sensors with a contact listener, and a shape cast for each bullet.

import {
  addBody,
  describeLevel,
  Jolt,
  MOVING,
  newEngine,
  openFilters,
  position,
  rotation,
  STATIC,
  vector,
} from '../peers/jolt-engine.mjs';
import { BODY_COUNT, PairEvents } from './pair-events.mjs';
import { BULLET_RADIUS, CAPSULE, CAPSULE_CENTRE, COUNTS, RAY_RANGE, sharing } from './rules.mjs';

/**
 * @import Types from 'jolt-physics'
 * @import { Frame, Game, Player, Shape } from './rules.mjs'
 * @import { Keep } from '../peers/jolt-engine.mjs'
 */

/** The default radius rounds off corners, which would make the shapes differ from the other contenders'. */
const CONVEX_RADIUS = 0;

/**
 * Active edges and manifold reduction only refine contacts, and the contact cache would skip validation.
 * @param {Types.PhysicsSystem} system
 */
function skipNeedlessWork(system) {
  const settings = system.GetPhysicsSettings();
  settings.mSpeculativeContactDistance = 0;
  settings.mCheckActiveEdges = false;
  settings.mUseManifoldReduction = false;
  settings.mUseBodyPairContactCache = false;
  system.SetPhysicsSettings(settings);
}

/** @param {Shape} shape */
function describe(shape) {
  switch (shape.type) {
    case 'box':
      vector.Set(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2);
      return new Jolt.BoxShapeSettings(vector, CONVEX_RADIUS);
    case 'capsule':
      return new Jolt.CapsuleShapeSettings(shape.length / 2, shape.radius);
    case 'cylinder':
      return new Jolt.CylinderShapeSettings(shape.height / 2, shape.radius, CONVEX_RADIUS);
    case 'convex':
      return describeHull(shape.points);
  }
}

/** @param {Float32Array} points */
function describeHull(points) {
  const settings = new Jolt.ConvexHullShapeSettings();
  settings.mMaxConvexRadius = CONVEX_RADIUS;
  for (let at = 0; at < points.length; at += 3) {
    vector.Set(points[at], points[at + 1], points[at + 2]);
    settings.mPoints.push_back(vector);
  }
  return settings;
}

/** @type {(positions: Float32Array, i: number, lift?: number) => void} */
const readPosition = (positions, i, lift = 0) =>
  position.Set(positions[3 * i], positions[3 * i + 1] + lift, positions[3 * i + 2]);

/**
 * The capsules' offset is added to their positions, which is cheaper than a `RotatedTranslatedShape`.
 * @param {Types.BodyInterface} bodies
 * @param {Game} game
 * @param {Keep} keep
 */
function populate(bodies, { level, props, hulls, frames: [{ feet, hullPositions }] }, keep) {
  const shapeOf = sharing((shape) => keep(describe(shape)));
  position.Set(0, 0, 0);
  rotation.Set(0, 0, 0, 1);
  addBody(bodies, keep(describeLevel(level)), STATIC);
  /** @type {(shape: Shape, positions: Float32Array, i: number, lift?: number) => Types.BodyID} */
  const addMover = (shape, positions, i, lift) => {
    readPosition(positions, i, lift);
    return addBody(bodies, shapeOf(shape), MOVING);
  };
  const movers = {
    capsules: Array.from({ length: COUNTS.capsules }, (_, i) => addMover(CAPSULE, feet, i, CAPSULE_CENTRE)),
    hulls: hulls.map((hull, i) => addMover(hull, hullPositions, i)),
  };
  for (const prop of props) {
    position.Set(...prop.position);
    rotation.Set(...prop.rotation);
    addBody(bodies, shapeOf(prop.shape), STATIC);
  }
  return movers;
}

/** @param {PairEvents} events */
function listenerFor(events) {
  const indexOf = (/** @type {number} */ body) => Jolt.wrapPointer(body, Jolt.Body).GetID().GetIndex();
  const reject = Jolt.ValidateResult_RejectAllContactsForThisBodyPair;
  const listener = new Jolt.ContactListenerJS();
  /** @type {(first: number, second: number) => number} */
  listener.OnContactValidate = (first, second) => {
    events.touch(indexOf(first), indexOf(second));
    return reject;
  };
  return listener;
}

/**
 * Returns a function that counts a frame's bullet hits.
 * @param {Types.NarrowPhaseQuery} query
 * @param {Keep} keep
 */
function bulletCaster(query, keep) {
  const { trees, layers, bodies, shapes } = openFilters(keep);
  const [ball, scale] = [keep(new Jolt.SphereShape(BULLET_RADIUS)), keep(new Jolt.Vec3(1, 1, 1))];
  const start = Jolt.RMat44.prototype.sIdentity();
  const collector = keep(new Jolt.CastShapeClosestHitCollisionCollector());
  const settings = keep(new Jolt.ShapeCastSettings());
  // Without back faces, a bullet that starts inside a body and moves out of it would miss.
  settings.mBackFaceModeTriangles = Jolt.EBackFaceMode_CollideWithBackFaces;
  settings.mBackFaceModeConvex = Jolt.EBackFaceMode_CollideWithBackFaces;
  settings.mActiveEdgeMode = Jolt.EActiveEdgeMode_CollideWithAll;
  return (/** @type {Frame} */ { bulletStarts: from, bulletEnds: to }) => {
    let hits = 0;
    for (let at = 0; at < from.length; at += 3) {
      position.Set(from[at], from[at + 1], from[at + 2]);
      vector.Set(to[at] - from[at], to[at + 1] - from[at + 1], to[at + 2] - from[at + 2]);
      start.SetTranslation(position);
      // A cast cannot be reused, because its constructor computes its bounds.
      const cast = new Jolt.RShapeCast(ball, scale, start, vector);
      collector.Reset();
      query.CastShape(cast, settings, position, collector, trees, layers, bodies, shapes);
      Jolt.destroy(cast);
      if (collector.HadHit()) hits++;
    }
    return hits;
  };
}

/**
 * Returns a function that counts a frame's ray hits.
 * @param {Types.NarrowPhaseQuery} query
 * @param {Keep} keep
 */
function rayCaster(query, keep) {
  const { trees, layers, bodies, shapes } = openFilters(keep);
  const ray = keep(new Jolt.RRayCast());
  const { mOrigin: origin, mDirection: path } = ray;
  const collector = keep(new Jolt.CastRayClosestHitCollisionCollector());
  const settings = keep(new Jolt.RayCastSettings());
  settings.mBackFaceModeTriangles = Jolt.EBackFaceMode_CollideWithBackFaces;
  return (/** @type {Frame} */ { rays }) => {
    let hits = 0;
    for (let at = 0; at < rays.length; at += 6) {
      origin.Set(rays[at], rays[at + 1], rays[at + 2]);
      path.Set(RAY_RANGE * rays[at + 3], RAY_RANGE * rays[at + 4], RAY_RANGE * rays[at + 5]);
      collector.Reset();
      query.CastRay(ray, settings, collector, trees, layers, bodies, shapes);
      if (collector.HadHit()) hits++;
    }
    return hits;
  };
}

/**
 * @param {Game} game
 * @returns {Player}
 */
export function jolt(game) {
  /** @type {unknown[]} */
  const kept = [];
  /** @type {Keep} */
  const keep = (object) => {
    kept.push(object);
    return object;
  };
  const engine = keep(newEngine(BODY_COUNT));
  const system = engine.GetPhysicsSystem();
  const [bodies, query] = [system.GetBodyInterfaceNoLock(), system.GetNarrowPhaseQueryNoLock()];
  const events = new PairEvents();
  skipNeedlessWork(system);
  system.SetContactListener(keep(listenerFor(events)));
  const { capsules, hulls } = populate(bodies, game, keep);
  system.OptimizeBroadPhase();
  const [countBulletHits, countRayHits] = [bulletCaster(query, keep), rayCaster(query, keep)];
  const asItIs = Jolt.EActivation_DontActivate;
  /** @param {Frame} frame */
  const move = ({ feet, hullPositions, hullRotations: turns }) => {
    for (let i = 0; i < capsules.length; i++) {
      readPosition(feet, i, CAPSULE_CENTRE);
      bodies.SetPosition(capsules[i], position, asItIs);
    }
    for (let i = 0; i < hulls.length; i++) {
      readPosition(hullPositions, i);
      rotation.Set(turns[4 * i], turns[4 * i + 1], turns[4 * i + 2], turns[4 * i + 3]);
      bodies.SetPositionAndRotation(hulls[i], position, rotation, asItIs);
    }
  };
  return {
    play(frame) {
      move(frame);
      engine.Step(1 / 60, 1);
      return { pairs: events.finishStep(), bulletHits: countBulletHits(frame), rayHits: countRayHits(frame) };
    },
    free() {
      for (const object of kept) Jolt.destroy(object);
    },
  };
}
