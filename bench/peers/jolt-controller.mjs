// Jolt's `CharacterVirtual`. The capsules meet only the level, so its world needs no step.

import { newVector } from '../contender.mjs';
import { CAPSULE, FRAME, GAIT, GRAVITY, oneByOne } from '../walkers.mjs';
import {
  addBody,
  describeLevel,
  Jolt,
  newEngine,
  openFilters,
  position,
  rotation,
  STATIC,
  vector,
} from './jolt-engine.mjs';

/**
 * @param {import('three').BufferGeometry} geometry
 * @param {number} count
 * @returns {import('../walkers.mjs').Controller}
 */
export function joltController({ attributes, index }, count) {
  /** @type {unknown[]} */
  const kept = [];
  /** @type {import('./jolt-engine.mjs').Keep} */
  const keep = (object) => {
    kept.unshift(object);
    return object;
  };
  const engine = keep(newEngine(1));
  const system = engine.GetPhysicsSystem();
  position.Set(0, 0, 0);
  rotation.Set(0, 0, 0, 1);
  const level = keep(describeLevel({ vertices: attributes.position.array, indices: index?.array ?? [] }));
  addBody(system.GetBodyInterface(), level, STATIC);
  system.OptimizeBroadPhase();

  const settings = keep(new Jolt.CharacterVirtualSettings());
  settings.mShape = new Jolt.CapsuleShape(CAPSULE.length / 2, CAPSULE.radius);
  settings.mMaxSlopeAngle = GAIT.maxSlope;
  settings.mCharacterPadding = GAIT.skin;
  // Only the lower cap stands on things, as in Jolt's own samples.
  vector.Set(0, 1, 0);
  settings.mSupportingVolume = keep(new Jolt.Plane(vector, CAPSULE.length / 2));
  const gait = keep(new Jolt.ExtendedUpdateSettings());
  gait.mStickToFloorStepDown.Set(0, -GAIT.snapToGround, 0);
  gait.mWalkStairsStepUp.Set(0, GAIT.stepHeight, 0);

  const walkers = Array.from({ length: count }, () =>
    keep(new Jolt.CharacterVirtual(settings, position, rotation, system)),
  );
  const [gravity, allocator] = [keep(new Jolt.Vec3(0, -GRAVITY, 0)), engine.GetTempAllocator()];
  const { trees, layers, bodies, shapes } = openFilters(keep);
  const outcome = { position: newVector(), grounded: false };
  return {
    place(i, { x, y, z }) {
      position.Set(x, y, z);
      walkers[i].SetPosition(position);
    },
    moveAll: oneByOne(count, (i, { x, y, z }) => {
      const walker = walkers[i];
      vector.Set(x / FRAME, y / FRAME, z / FRAME);
      walker.SetLinearVelocity(vector);
      walker.ExtendedUpdate(FRAME, gravity, gait, trees, layers, bodies, shapes, allocator);
      const end = walker.GetPosition();
      outcome.position.x = end.GetX();
      outcome.position.y = end.GetY();
      outcome.position.z = end.GetZ();
      outcome.grounded = walker.GetGroundState() === Jolt.EGroundState_OnGround;
      return outcome;
    }),
    free() {
      for (const object of kept) Jolt.destroy(object);
    },
  };
}
