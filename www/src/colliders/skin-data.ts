// An animated model as plain arrays: a mesh at rest, and one looping clip that is sampled at even intervals.

import type { Shape } from 'sweepcast';
import { MOST_COORDINATE } from './geometry-data.ts';

export type SkinData = Readonly<{
  type: 'skin';
  vertices: Float32Array;
  indices: Uint32Array;
  /** Four bones for each vertex. */
  joints: Uint16Array;
  weights: Float32Array;
  /** Target after target, with three offsets for each vertex. */
  morphs: Float32Array;
  boneNames: string[];
  /** The loop's length. The last frame blends into the first. */
  seconds: number;
  frames: number;
  /** Frames × bones × 16: column-major matrices from rest space to model space. */
  poses: Float32Array;
  /** Frames × targets. */
  morphWeights: Float32Array;
}>;

/** What `setSkinPose` takes. */
export interface SkinPose {
  bones: Float32Array;
  morphs: Float32Array;
}

export function skinShapeOf(data: SkinData): Extract<Shape, { type: 'skin' }> {
  const { vertices, indices, joints, weights } = data;
  return { type: 'skin', vertices, indices, joints, weights, morphs: morphTargetsOf(data) };
}

/** Views of `morphs`, one for each target. */
export function morphTargetsOf({ morphs, vertices: { length } }: SkinData): Float32Array[] {
  return Array.from({ length: morphs.length / length }, (_, at) => morphs.subarray(at * length, (at + 1) * length));
}

/** The pose at any time, blended between the two nearest frames. */
export function poseAt(data: SkinData, seconds: number, out: SkinPose = emptyPose(data)): SkinPose {
  const loops = seconds / data.seconds;
  const place = (loops - Math.floor(loops)) * data.frames;
  // Rounding can bring a time just before 0 to the very end of the loop.
  const frame = Math.floor(place) % data.frames;
  const next = (frame + 1) % data.frames;
  blendRows(data.poses, frame, next, place % 1, out.bones);
  blendRows(data.morphWeights, frame, next, place % 1, out.morphs);
  return out;
}

/** The vertices in a pose, as the package places them. */
export function posedVertices(data: SkinData, { bones, morphs }: SkinPose): Float32Array {
  const { joints, weights } = data;
  const morphed = data.vertices.slice();
  for (const [target, offsets] of morphTargetsOf(data).entries()) {
    for (let at = 0; at < morphed.length; at++) morphed[at] += morphs[target] * offsets[at];
  }
  const posed = new Float32Array(morphed.length);
  for (let slot = 0; slot < joints.length; slot++) {
    const start = 3 * (slot >> 2);
    const [x, y, z] = [morphed[start], morphed[start + 1], morphed[start + 2]];
    for (let axis = 0; axis < 3; axis++) {
      const row = 16 * joints[slot] + axis;
      const moved = bones[row] * x + bones[row + 4] * y + bones[row + 8] * z + bones[row + 12];
      posed[start + axis] += weights[slot] * moved;
    }
  }
  return posed;
}

/** Why these arrays are not a skin that can be drawn and hit, in words that can follow a colon. */
export function problemOfSkin(data: SkinData): string | undefined {
  return problemOfLengths(data) ?? problemOfValues(data);
}

function problemOfLengths(data: SkinData): string | undefined {
  const { vertices, indices, morphs, boneNames, frames } = data;
  for (const [name, { length }] of Object.entries({ vertices, indices })) {
    if (length === 0 || length % 3 !== 0) return `${name} must have a multiple of 3 numbers, but has ${length}`;
  }
  if (!Number.isInteger(frames) || frames < 1) return `frames must be a whole number from 1, but is ${frames}`;
  if (morphs.length % vertices.length !== 0) {
    return `morphs must have ${vertices.length} numbers for each target, but has ${morphs.length}`;
  }
  const lengths = [
    ['joints', (4 * vertices.length) / 3, '4 for each vertex'],
    ['weights', (4 * vertices.length) / 3, '4 for each vertex'],
    ['poses', 16 * frames * boneNames.length, '16 for each frame and bone'],
    ['morphWeights', (frames * morphs.length) / vertices.length, 'one for each frame and target'],
  ] as const;
  for (const [name, length, rule] of lengths) {
    if (data[name].length !== length)
      return `${name} must have ${length} numbers, ${rule}, but has ${data[name].length}`;
  }
}

function problemOfValues(data: SkinData): string | undefined {
  const { vertices, indices, joints, weights, boneNames, seconds } = data;
  const isInRange = (value: number) => Math.abs(value) <= MOST_COORDINATE;
  if (!(seconds > 0 && isInRange(seconds))) return `seconds must be above 0 and at most 1e9, but is ${seconds}`;
  if (indices.some((index) => 3 * index >= vertices.length)) return 'indices names a vertex that is not there';
  if (joints.some((joint) => joint >= boneNames.length)) return 'joints names a bone that is not there';
  for (const name of ['vertices', 'weights', 'morphs', 'poses', 'morphWeights'] as const) {
    if (!data[name].every(isInRange)) return `${name} has a value that is not a number between -1e9 and 1e9`;
  }
  if (weights.some((weight) => weight < 0)) return 'weights has a negative value';
}

function emptyPose({ poses, morphWeights, frames }: SkinData): SkinPose {
  return { bones: new Float32Array(poses.length / frames), morphs: new Float32Array(morphWeights.length / frames) };
}

function blendRows(table: Float32Array, first: number, second: number, share: number, out: Float32Array): void {
  const { length } = out;
  for (let at = 0; at < length; at++) {
    const from = table[first * length + at];
    out[at] = from + share * (table[second * length + at] - from);
  }
}
