// Where the player sees from, and what a shot would go for.

import type { World } from 'sweepcast';
import { Vector3 } from 'three';
import { UP } from '../../colliders/models.ts';
import { LAYERS, TARGET_RADIUS } from '../levels/level.ts';
import { BULLET_RANGE } from './bullets.ts';
import { type Gaze, turnBetween, yawOf } from './gaze.ts';
import type { Prop } from './prop.ts';

/** Over the character's centre, so that its head is below the crosshair. */
export const EYE_RISE = 1.25;
/** Wide enough to hold the camera's near plane, and narrower than the character, so that it starts in the clear. */
const LENS = { type: 'sphere', radius: 0.28 } as const;
/** Keys and thumbs aim coarsely, so a shot goes for a target that is this near the crosshair, in radians. */
const ASSIST = { across: 0.1, up: 0.5, range: 22 };
const SHOOTABLE = LAYERS.solid | LAYERS.target;

/** How far the camera can go from a point before it would touch the level. */
export function lensRoom(world: World<unknown>, position: Vector3, direction: Vector3, maxDistance: number): number {
  const hit = world.shapecast({ ...LENS, position }, direction, { mask: LAYERS.solid, maxDistance });
  return hit ? Math.max(hit.distance - 0.01, 0) : maxDistance;
}

/** The point that the crosshair's line goes through. A low ceiling brings it down. */
export function eyeOver(world: World<unknown>, centre: Vector3, rise = EYE_RISE): Vector3 {
  return centre.clone().addScaledVector(UP, lensRoom(world, centre, UP, rise));
}

export function pointUnderCrosshair(world: World<Prop>, centre: Vector3, gaze: Gaze): Vector3 {
  const [eye, direction] = [eyeOver(world, centre), gaze.direction()];
  const hit = world.raycast(eye, direction, { mask: SHOOTABLE, maxDistance: BULLET_RANGE });
  return eye.addScaledVector(direction, hit?.distance ?? BULLET_RANGE);
}

/** The nearest of the targets that are close to the crosshair and in plain sight of the muzzle. */
export function lockedTarget(targets: Prop[], muzzle: Vector3, gaze: Gaze): Prop | undefined {
  const isLockable = ({ world, id, position }: Prop) => {
    const line = new Vector3().subVectors(position, muzzle);
    const distance = line.length();
    if (distance > ASSIST.range || distance < TARGET_RADIUS) return false;
    const across = Math.abs(turnBetween(gaze.yaw, yawOf(line))) - TARGET_RADIUS / distance;
    const up = Math.abs(Math.asin(line.y / distance) - gaze.pitch);
    return across < ASSIST.across && up < ASSIST.up && world.raycast(muzzle, line, { mask: SHOOTABLE })?.id === id;
  };
  const nearerFirst = (a: Prop, b: Prop) => a.position.distanceTo(muzzle) - b.position.distanceTo(muzzle);
  return targets.filter(isLockable).sort(nearerFirst).at(0);
}
