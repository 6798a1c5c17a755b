// Makes a character of any animated model.

import { Box3, Matrix4, Vector3 } from 'three';
import { poseAt, posedVertices, type SkinData } from '../colliders/skin-data.ts';
import { Problem } from '../scene-file/problem.ts';

export const CHARACTER_HEIGHT = 1.8;
/** An animal or a vehicle is fitted by its length. */
const LONGEST = 1.6;
const SAMPLES = 8;
/** What a whole crowd may have, so that a phone can draw it and its history fits in memory. */
const MOST_TRIANGLES = 1_000_000;
const MOST_POSE_NUMBERS = 400_000;

/** The same model at a character's size, standing on the origin, and walking on the spot. */
export function fitted(data: SkinData): SkinData {
  const drift = driftOf(data);
  const driftAt = (frame: number) => drift.clone().multiplyScalar(frame);
  const bounds = new Box3();
  for (let sample = 0; sample < SAMPLES; sample++) {
    const frame = Math.floor((data.frames * sample) / SAMPLES);
    bounds.union(boundsAt(data, frame).translate(driftAt(-frame)));
  }
  const { x, y, z } = bounds.getSize(new Vector3());
  const scale = Math.min(CHARACTER_HEIGHT / y, LONGEST / Math.max(x, z));
  if (!(scale < 1e6)) throw new Problem('it is too small to see');
  const base = bounds.getCenter(new Vector3()).setY(bounds.min.y);

  const poses = data.poses.slice();
  const [fit, bone] = [new Matrix4(), new Matrix4()];
  const frameLength = poses.length / data.frames;
  for (let frame = 0; frame < data.frames; frame++) {
    fit.makeScale(scale, scale, scale).setPosition(driftAt(frame).add(base).multiplyScalar(-scale));
    for (let at = frame * frameLength; at < (frame + 1) * frameLength; at += 16) {
      bone.fromArray(poses, at).premultiply(fit).toArray(poses, at);
    }
  }
  return { ...data, poses };
}

export function mostCopiesOf({ indices, poses, morphWeights, frames }: SkinData): number {
  const poseNumbers = (poses.length + morphWeights.length) / frames;
  return Math.max(Math.floor(Math.min(MOST_TRIANGLES / (indices.length / 3), MOST_POSE_NUMBERS / poseNumbers)), 1);
}

/** How far a clip with root motion travels in each frame. It would leave its capsule behind. */
function driftOf(data: SkinData): Vector3 {
  const [first, last] = [boundsAt(data, 0), boundsAt(data, data.frames - 1)];
  const travel = last.getCenter(new Vector3()).sub(first.getCenter(new Vector3())).setY(0);
  const isTravelling = travel.length() > 0.1 * first.getSize(new Vector3()).length();
  return isTravelling ? travel.divideScalar(data.frames - 1) : new Vector3();
}

function boundsAt(data: SkinData, frame: number): Box3 {
  return new Box3().setFromArray(posedVertices(data, poseAt(data, (data.seconds * frame) / data.frames)));
}
