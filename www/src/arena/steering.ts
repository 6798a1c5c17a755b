// Where each character wants to go. What stops it, or lifts it up a step, is for `moveMany` to find.

import { MathUtils, type Vector3 } from 'three';
import { PILLARS, TRACK } from './level.ts';

const LANE_CHANGE_RATE = 0.12;
/** A character starts to turn aside this far before a pillar, if it would pass within the clearance. */
const LOOK_AHEAD = 2.2;
const CLEARANCE = 0.9;

/** Spreads the indices evenly from 0 to 1, in an order that differs with each irrational `stride`. */
export function scattered(index: number, stride: number): number {
  return ((index + 0.5) * stride) % 1;
}

/** Writes the velocity that takes a character round the ring, in a lane that drifts slowly. */
export function steer(index: number, seconds: number, { x, z }: Vector3, out: Vector3): Vector3 {
  const distance = Math.hypot(x, z);
  const [outwardX, outwardZ] = [x / distance, z / distance];
  const wander = 0.12 * Math.sin(LANE_CHANGE_RATE * seconds * (1 + (index % 5)) + index);
  let outward = MathUtils.clamp(0.3 * (laneOf(index, wander) - distance), -0.4, 0.4);
  for (const pillar of PILLARS) {
    const [toX, toZ] = [pillar.x - x, pillar.z - z];
    const [ahead, aside] = [toX * outwardZ - toZ * outwardX, Math.hypot(pillar.x, pillar.z) - distance];
    if (ahead < 0 || Math.hypot(toX, toZ) > LOOK_AHEAD || Math.abs(aside) > CLEARANCE) continue;
    // A pillar at the track's edge has room on one side only.
    const isEdge = distance + aside < TRACK.inner || distance + aside > TRACK.outer;
    const way = isEdge ? Math.sign(TRACK.inner + TRACK.outer - 2 * distance) : aside > 0 ? -1 : 1;
    outward = way * 1.2 * (1 - Math.abs(aside) / CLEARANCE);
  }
  const speed = MathUtils.lerp(1.6, 2.3, scattered(index, Math.SQRT2));
  return out.set(outwardZ + outward * outwardX, 0, outward * outwardZ - outwardX).setLength(speed);
}

/** A distance from the centre. Outer lanes are longer, so more characters get them. */
export function laneOf(index: number, wander = 0): number {
  const share = MathUtils.clamp(scattered(index, 0.7548776662) + wander, 0, 1);
  return Math.sqrt(MathUtils.lerp(TRACK.inner ** 2, TRACK.outer ** 2, share));
}
