// Sets Jolt up, for the game and for the walkers.

// Only the multithreaded builds have SIMD.
import initJolt from 'jolt-physics/wasm-compat-multithread';

/**
 * @import Types from 'jolt-physics'
 * @typedef {<T>(object: T) => T} Keep Notes an object to destroy at the end, since Jolt frees nothing by itself.
 */

export const Jolt = await initJolt();

/** Each is both an object layer and a broad phase layer, so that the statics' tree is never rebuilt. */
export const [STATIC, MOVING] = [0, 1];
const LAYERS = [STATIC, MOVING];

export const [position, vector, rotation] = [new Jolt.RVec3(), new Jolt.Vec3(), new Jolt.Quat(0, 0, 0, 1)];

/** @param {number} maxBodies */
export function newEngine(maxBodies) {
  const objectPairs = new Jolt.ObjectLayerPairFilterTable(LAYERS.length);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(LAYERS.length, LAYERS.length);
  for (const layer of LAYERS) {
    objectPairs.EnableCollision(MOVING, layer);
    const tree = new Jolt.BroadPhaseLayer(layer);
    trees.MapObjectToBroadPhaseLayer(layer, tree);
    Jolt.destroy(tree);
  }
  const settings = new Jolt.JoltSettings();
  settings.mMaxBodies = maxBodies;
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

/** @param {{ vertices: ArrayLike<number>, indices: ArrayLike<number> }} level */
export function describeLevel({ vertices, indices }) {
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
export function addBody(bodies, shape, layer) {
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

/**
 * The base classes let everything through, with no call into JavaScript.
 * @param {Keep} keep
 */
export const openFilters = (keep) => ({
  trees: keep(new Jolt.BroadPhaseLayerFilter()),
  layers: keep(new Jolt.ObjectLayerFilter()),
  bodies: keep(new Jolt.BodyFilter()),
  shapes: keep(new Jolt.ShapeFilter()),
});
