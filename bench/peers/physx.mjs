// The fastest engine on most scenes. This build runs only in a browser, and casts no rays here, because its bindings
// offer only buffers of all hits. Its pairs come a frame late: a step tests the poses that it starts from.

import loadPhysX from 'physx-js-webidl';
import { bytesAt } from '../bytes.mjs';

const { PhysX, memory } = await load();
const { eNOTIFY_TOUCH_FOUND: FOUND, eNOTIFY_TOUCH_LOST: LOST, eDETECT_DISCRETE_CONTACT: DETECT } = PhysX.PxPairFlagEnum;

const tolerances = new PhysX.PxTolerancesScale();
const physics = PhysX.CreatePhysics(
  PhysX.PHYSICS_VERSION,
  PhysX.CreateFoundation(PhysX.PHYSICS_VERSION, new PhysX.PxDefaultAllocator(), new PhysX.PxDefaultErrorCallback()),
  tolerances,
);
const material = physics.createMaterial(0, 0, 0);
const shapeFlags = new PhysX.PxShapeFlags(PhysX.PxShapeFlagEnum.eSIMULATION_SHAPE);
const filter = new PhysX.PxFilterData(1, 1, FOUND | LOST | DETECT, 0);
const pose = new PhysX.PxTransform(PhysX.PxIDENTITYEnum.PxIdentity);
const poseAt = PhysX.getPointer(pose) / 4;
let heap = new Float32Array(0);

/**
 * Instantiates the module here, to get at its memory. Its published types lack much of what it has.
 * @returns {Promise<{ PhysX: any, memory: WebAssembly.Memory }>}
 */
async function load() {
  const bytes = await bytesAt(new URL('../node_modules/physx-js-webidl/physx-js-webidl.wasm', import.meta.url));
  /** @type {WebAssembly.Exports} */
  let exports = {};
  /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => Promise<void>} */
  const instantiateWasm = async (imports, done) => {
    const { instance } = await WebAssembly.instantiate(bytes, imports);
    ({ exports } = instance);
    done(instance);
  };
  const PhysX = await /** @type {any} */ (loadPhysX)({ instantiateWasm });
  return { PhysX, memory: /** @type {WebAssembly.Memory} */ (exports.memory) };
}

/**
 * A pose is a quaternion and then a position. Writing them into the heap saves seven calls.
 * @param {import('../scenes.mjs').Scene} scene
 * @param {number} i
 */
function poseOf({ positions, rotations }, i) {
  if (heap.length === 0) heap = new Float32Array(memory.buffer);
  for (let k = 0; k < 4; k++) heap[poseAt + k] = rotations[4 * i + k];
  for (let k = 0; k < 3; k++) heap[poseAt + 4 + k] = positions[3 * i + k];
  return pose;
}

/** @param {(change: number) => void} onPair Gets 1 when a pair begins, and -1 when it ends. */
function createWorld(onPair) {
  const events = new PhysX.PxSimulationEventCallbackImpl();
  const helpers = PhysX.NativeArrayHelpers.prototype;
  events.onContact = (/** @type {number} */ _header, /** @type {number} */ list, /** @type {number} */ count) => {
    for (let k = 0; k < count; k++) onPair(helpers.getContactPairAt(list, k).events.isSet(FOUND) ? 1 : -1);
  };
  const description = new PhysX.PxSceneDesc(tolerances);
  description.cpuDispatcher = PhysX.DefaultCpuDispatcherCreate(0);
  description.filterShader = PhysX.DefaultFilterShader();
  description.simulationEventCallback = events;
  description.kineKineFilteringMode = PhysX.PxPairFilteringModeEnum.eKEEP;
  description.staticKineFilteringMode = PhysX.PxPairFilteringModeEnum.eKEEP;
  description.broadPhaseType = PhysX.PxBroadPhaseTypeEnum.eABP;
  return physics.createScene(description);
}

/**
 * @param {import('../scenes.mjs').Scene} scene
 * @param {number} i
 */
function createActor(scene, i) {
  const [x, y, z] = scene.sizes.subarray(3 * i, 3 * i + 3);
  const geometry = i & 1 ? new PhysX.PxBoxGeometry(x / 2, y / 2, z / 2) : new PhysX.PxSphereGeometry(x / 2);
  const shape = physics.createShape(geometry, material, true, shapeFlags);
  shape.setSimulationFilterData(filter);
  shape.setContactOffset(1e-5);
  const moves = i < scene.moving;
  const actor = moves ? physics.createRigidDynamic(poseOf(scene, i)) : physics.createRigidStatic(poseOf(scene, i));
  if (moves) actor.setRigidBodyFlag(PhysX.PxRigidBodyFlagEnum.eKINEMATIC, true);
  actor.attachShape(shape);
  shape.release();
  PhysX.destroy(geometry);
  return actor;
}

/**
 * @param {import('../scenes.mjs').Scene} scene
 * @returns {import('../contender.mjs').Contender}
 */
export function physx(scene) {
  let pairs = 0;
  const world = createWorld((change) => {
    pairs += change;
  });
  const actors = scene.shapes.map((_, i) => createActor(scene, i));
  for (const actor of actors) world.addActor(actor);
  return {
    frame() {
      for (let i = 0; i < scene.moving; i++) actors[i].setKinematicTarget(poseOf(scene, i));
      world.simulate(1 / 60);
      world.fetchResults(true);
      return pairs;
    },
    free() {
      world.release();
      for (const actor of actors) actor.release();
    },
  };
}
