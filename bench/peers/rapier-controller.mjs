// Rapier's character controller. The capsules meet only the level, so its world needs no step after the first.

import Rapier from '@dimforge/rapier3d-simd-compat';
import { newVector } from '../contender.mjs';
import { CAPSULE, GAIT, oneByOne } from '../walkers.mjs';

await Rapier.init();

/** Memberships in the high half, and filter in the low. */
const LEVEL_GROUPS = 0x00010002;
const WALKER_GROUPS = 0x00020001;
const LEAST_TREAD = 0.05;

/**
 * @param {import('three').BufferGeometry | Rapier.ColliderDesc} level
 * @param {number} count
 * @returns {import('../walkers.mjs').Controller}
 */
export function rapierController(level, count) {
  const world = new Rapier.World({ x: 0, y: 0, z: 0 });
  world.createCollider(('attributes' in level ? trimeshOf(level) : level).setCollisionGroups(LEVEL_GROUPS));
  // Before the capsules are added, which keeps them out of its tree.
  world.step();
  const capsule = Rapier.ColliderDesc.capsule(CAPSULE.length / 2, CAPSULE.radius).setCollisionGroups(WALKER_GROUPS);
  const walkers = Array.from({ length: count }, () => ({
    collider: world.createCollider(capsule),
    position: newVector(),
    grounded: false,
  }));
  const [controller, movement] = [controllerIn(world), newVector()];
  return {
    place(i, position) {
      walkers[i].collider.setTranslation(Object.assign(walkers[i].position, position));
    },
    moveAll: oneByOne(count, (i, displacement) => {
      const { collider, position } = walkers[i];
      controller.computeColliderMovement(collider, displacement, undefined, WALKER_GROUPS);
      controller.computedMovement(movement);
      position.x += movement.x;
      position.y += movement.y;
      position.z += movement.z;
      collider.setTranslation(position);
      walkers[i].grounded = controller.computedGrounded();
      return walkers[i];
    }),
    free: () => world.free(),
  };
}

/** @param {import('three').BufferGeometry} geometry */
function trimeshOf({ attributes, index }) {
  return Rapier.ColliderDesc.trimesh(
    Float32Array.from(attributes.position.array),
    Uint32Array.from(index?.array ?? []),
  );
}

/** @param {Rapier.World} world */
function controllerIn(world) {
  const controller = world.createCharacterController(GAIT.skin);
  controller.setMaxSlopeClimbAngle(GAIT.maxSlope);
  controller.setMinSlopeSlideAngle(GAIT.maxSlope);
  controller.enableAutostep(GAIT.stepHeight, LEAST_TREAD, false);
  controller.enableSnapToGround(GAIT.snapToGround);
  return controller;
}
