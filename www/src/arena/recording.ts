// What a game's client keeps of the server's last ticks, so that it can draw any moment between them.

import { MathUtils, type Matrix4, Vector3 } from 'three';
import { poseAt, type SkinData, type SkinPose } from '../colliders/skin-data.ts';

/** Every character at one tick. */
export interface Snapshot {
  /** Of their feet, three numbers each. */
  positions: Float32Array;
  /** Radians about y. They are never wrapped, so two can be blended. */
  headings: Float64Array;
  /** How many seconds of its clip each has played. */
  clipTimes: Float64Array;
}

/** It blends two ticks as a query's `at` does, so what is drawn is what is hit. */
export class Recording {
  readonly #snapshots: Snapshot[];
  readonly #laterPose: SkinPose;
  readonly #ends = [new Vector3(), new Vector3()];

  constructor(
    readonly skin: SkinData,
    readonly count: number,
    ticks: number,
  ) {
    this.#snapshots = Array.from({ length: ticks }, () => ({
      positions: new Float32Array(3 * count),
      headings: new Float64Array(count),
      clipTimes: new Float64Array(count),
    }));
    this.#laterPose = poseAt(skin, 0);
  }

  /** The oldest tick's arrays are used again for the newest. */
  snapshot(tick: number): Snapshot {
    return this.#snapshots[tick % this.#snapshots.length];
  }

  positionOf(index: number, at: number, out: Vector3): Vector3 {
    const [from, to] = this.#ends;
    from.fromArray(this.snapshot(Math.floor(at)).positions, 3 * index);
    to.fromArray(this.snapshot(Math.ceil(at)).positions, 3 * index);
    return out.lerpVectors(from, to, at % 1);
  }

  matrixOf(index: number, at: number, out: Matrix4): Matrix4 {
    const [from, to] = [this.snapshot(Math.floor(at)), this.snapshot(Math.ceil(at))];
    out.makeRotationY(MathUtils.lerp(from.headings[index], to.headings[index], at % 1));
    return out.setPosition(this.positionOf(index, at, this.#ends[0]));
  }

  poseOf(index: number, at: number, out?: SkinPose): SkinPose {
    const pose = poseAt(this.skin, this.snapshot(Math.floor(at)).clipTimes[index], out);
    const later = poseAt(this.skin, this.snapshot(Math.ceil(at)).clipTimes[index], this.#laterPose);
    blend(pose.bones, later.bones, at % 1);
    blend(pose.morphs, later.morphs, at % 1);
    return pose;
  }
}

function blend(values: Float32Array, towards: Float32Array, share: number): void {
  for (let at = 0; at < values.length; at++) values[at] += share * (towards[at] - values[at]);
}
