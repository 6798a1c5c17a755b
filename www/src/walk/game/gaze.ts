import { MathUtils, Vector3 } from 'three';
import { type Intent, TICK } from './tick.ts';

const PITCH = { least: -1.25, first: -0.24, most: 0.9 };
/** By keys, in radians a second. */
const RATE = { turn: 2.2, tilt: 1.2 };

export function forwardOf(yaw: number, pitch = 0): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, yaw + Math.PI);
}

export function yawOf({ x, z }: Vector3): number {
  return Math.atan2(-x, -z);
}

/** The shortest turn from one yaw to another. */
export function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}

/** Which way the player looks. */
export class Gaze {
  pitch = PITCH.first;
  #lastTurn = 0;
  #lastTilt = 0;

  constructor(public yaw: number) {}

  /** In radians. A pointer calls it between ticks, since the least lag in that is felt. */
  turn(left: number, up: number): void {
    this.yaw += left;
    this.pitch = MathUtils.clamp(this.pitch + up, PITCH.least, PITCH.most);
  }

  tick({ turnLeft, tiltUp }: Intent): void {
    const { yaw, pitch } = this;
    this.turn(turnLeft * RATE.turn * TICK, tiltUp * RATE.tilt * TICK);
    this.#lastTurn = this.yaw - yaw;
    this.#lastTilt = this.pitch - pitch;
  }

  /** At a share of the way through the last tick. */
  direction(share = 1): Vector3 {
    return forwardOf(this.yaw - (1 - share) * this.#lastTurn, this.pitch - (1 - share) * this.#lastTilt);
  }
}
