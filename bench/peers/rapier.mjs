// What most web games use. Its step also does work for dynamics, which no setting turns off.

import Rapier from '@dimforge/rapier3d-simd-compat';
import { copyVector, REACH } from '../contender.mjs';

/** Memberships in the high half, and filter in the low: movers meet everything, and statics meet only movers. */
const MOVER_GROUPS = 0x00010003;
const STATIC_GROUPS = 0x00020001;

/** @type {import('../contender.mjs').Entrant} */
export async function rapier(scene) {
  await Rapier.init();
  const world = new Rapier.World({ x: 0, y: 0, z: 0 });
  const queue = new Rapier.EventQueue(true);
  const position = { x: 0, y: 0, z: 0 };
  const rotation = { x: 0, y: 0, z: 0, w: 1 };
  /** @type {(object: Rapier.RigidBody | Rapier.Collider, index: number) => void} */
  const place = (object, i) => {
    copyVector(position, scene.positions, 3 * i);
    object.setTranslation(position, false);
    if (i % 2 === 0) return;
    rotation.x = scene.rotations[4 * i];
    rotation.y = scene.rotations[4 * i + 1];
    rotation.z = scene.rotations[4 * i + 2];
    rotation.w = scene.rotations[4 * i + 3];
    object.setRotation(rotation, false);
  };
  const objects = Array.from({ length: scene.count }, (_, i) => create(world, scene, i));
  objects.forEach(place);
  const ray = new Rapier.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 1 });
  let pairs = 0;
  return {
    frame() {
      for (let i = 0; i < scene.moving; i++) place(objects[i], i);
      world.step(queue);
      queue.drainCollisionEvents((_a, _b, began) => {
        pairs += began ? 1 : -1;
      });
      return pairs;
    },
    cast(rays) {
      let hits = 0;
      for (let i = 0; i < rays.length; i += 6) {
        copyVector(ray.origin, rays, i);
        copyVector(ray.dir, rays, i + 3);
        if (world.castRayAndGetNormal(ray, REACH, true)) hits++;
      }
      return hits;
    },
    free() {
      world.free();
      queue.free();
    },
  };
}

/**
 * @param {Rapier.World} world
 * @param {import('../scenes.mjs').Scene} scene
 * @param {number} i
 */
function create(world, scene, i) {
  const [x, y, z] = scene.sizes.subarray(3 * i, 3 * i + 3);
  const moves = i < scene.moving;
  const description = (i & 1 ? Rapier.ColliderDesc.cuboid(x / 2, y / 2, z / 2) : Rapier.ColliderDesc.ball(x / 2))
    .setSensor(true)
    .setActiveCollisionTypes(Rapier.ActiveCollisionTypes.ALL)
    .setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS)
    .setCollisionGroups(moves ? MOVER_GROUPS : STATIC_GROUPS);
  // Colliders without a body report no pairs with each other in 0.21, so the movers get a kinematic one.
  const body = moves
    ? world.createRigidBody(Rapier.RigidBodyDesc.kinematicPositionBased().setCanSleep(false))
    : undefined;
  const collider = world.createCollider(description, body);
  return body ?? collider;
}
