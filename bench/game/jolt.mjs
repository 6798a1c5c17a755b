// Jolt in the game: kinematic sensors with a contact listener, and a shape cast for each bullet.

// Only the multithreaded builds have SIMD.
import initJolt from 'jolt-physics/wasm-compat-multithread';
import { BODY_COUNT, PairEvents } from './pair-events.mjs';
import { BULLET_RADIUS, CAPSULE, CAPSULE_CENTRE, COUNTS, RAY_RANGE, sharing } from './rules.mjs';

/**
 * @import Types from 'jolt-physics'
 * @import { Frame, Game, Player, Shape } from './rules.mjs'
 * @typedef {<T>(object: T) => T} Keep Notes an object to destroy at the end, since Jolt frees nothing by itself.
 */

const Jolt = await initJolt();

/** Each is both an object layer and a broad phase layer, so that the statics' tree is never rebuilt. */
const [STATIC, MOVING] = [0, 1];
const LAYERS = [STATIC, MOVING];
/** The default radius rounds off corners, which would make the shapes differ from the other contenders'. */
const CONVEX_RADIUS = 0;

const [position, vector, rotation] = [new Jolt.RVec3(), new Jolt.Vec3(), new Jolt.Quat(0, 0, 0, 1)];

function newEngine() {
  const objectPairs = new Jolt.ObjectLayerPairFilterTable(LAYERS.length);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(LAYERS.length, LAYERS.length);
  for (const layer of LAYERS) {
    objectPairs.EnableCollision(MOVING, layer);
    const tree = new Jolt.BroadPhaseLayer(layer);
    trees.MapObjectToBroadPhaseLayer(layer, tree);
    Jolt.destroy(tree);
  }
  const settings = new Jolt.JoltSettings();
  settings.mMaxBodies = BODY_COUNT;
  // Every contender gets one thread.
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = objectPairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    trees,
    LAYERS.length,
    objectPairs,
    LAYERS.length,
  );
  const engine = new Jolt.JoltInterface(settings);
  Jolt.destroy(settings);
  return engine;
}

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

/** @param {Game['level']} level */
function describeLevel({ vertices, indices }) {
  const settings = new Jolt.MeshShapeSettings();
  for (let at = 0; at < vertices.length; at += 3) {
    const vertex = new Jolt.Float3(vertices[at], vertices[at + 1], vertices[at + 2]);
    settings.mTriangleVertices.push_back(vertex);
    Jolt.destroy(vertex);
  }
  for (let at = 0; at < indices.length; at += 3) {
    const triangle = new Jolt.IndexedTriangle(indices[at], indices[at + 1], indices[at + 2], 0);
    settings.mIndexedTriangles.push_back(triangle);
    Jolt.destroy(triangle);
  }
  settings.Sanitize();
  // Smaller leaves than the default take more memory, and are faster to query.
  settings.mMaxTrianglesPerLeaf = 4;
  return settings;
}

/**
 * Adds a body at the current `position` and `rotation`.
 * @param {Types.BodyInterface} bodies
 * @param {Types.ShapeSettings} shape It builds its shape once, and the bodies share that.
 * @param {number} layer
 */
function addBody(bodies, shape, layer) {
  const moves = layer === MOVING;
  const motion = moves ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Static;
  const settings = new Jolt.BodyCreationSettings(shape.Create().Get(), position, rotation, motion, layer);
  settings.mIsSensor = moves;
  settings.mCollideKinematicVsNonDynamic = moves;
  settings.mAllowSleeping = false;
  const id = bodies.CreateBody(settings).GetID();
  bodies.AddBody(id, moves ? Jolt.EActivation_Activate : Jolt.EActivation_DontActivate);
  Jolt.destroy(settings);
  return id;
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
 * The base classes let everything through, with no call into JavaScript.
 * @param {Keep} keep
 */
const openFilters = (keep) => ({
  trees: keep(new Jolt.BroadPhaseLayerFilter()),
  layers: keep(new Jolt.ObjectLayerFilter()),
  bodies: keep(new Jolt.BodyFilter()),
  shapes: keep(new Jolt.ShapeFilter()),
});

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
  const engine = keep(newEngine());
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
