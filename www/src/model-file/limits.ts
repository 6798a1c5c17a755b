import { MOST_TRIANGLES } from '../colliders/geometry-data.ts';
import { Problem } from '../scene-file/problem.ts';
import { count } from '../ui/format.ts';

const MOST_MODEL_BYTES = 200_000_000;
const FRAMES_A_SECOND = 30;
const MOST_BONES = 1000;
/** Frames times bones, which is 3.2 MB of matrices. */
const MOST_MATRICES = 50_000;
const MOST_FRAMES = 1800;
const MOST_MORPH_TARGETS = 256;
/** Targets times vertices, which is 24 MB of offsets. */
const MOST_MORPH_OFFSETS = 2_000_000;
const MOST_SKIN_VERTICES = 500_000;

export function checkFileSize({ size }: File, subject = 'it'): void {
  if (size === 0) throw new Problem(`${subject} is empty`);
  if (size > MOST_MODEL_BYTES) throw new Problem(`${subject} is larger than the limit of ${MOST_MODEL_BYTES / 1e6} MB`);
}

/** An accessor that has no data can ask for any number of zeros. */
export function checkAccessorSize(name: string, bytes: number): void {
  if (bytes > MOST_MODEL_BYTES) throw new Problem(`${name} is larger than the limit of ${MOST_MODEL_BYTES / 1e6} MB`);
}

export function checkTriangleCount(triangles: number): void {
  if (triangles <= MOST_TRIANGLES) return;
  throw new Problem(`it has ${count(triangles)} triangles, and the limit is ${count(MOST_TRIANGLES)}`);
}

export function checkVertexCount(vertices: number): void {
  checkAnimated(vertices, MOST_SKIN_VERTICES, 'vertices');
}

export function checkMorphSize(targets: number, vertices: number): void {
  checkAnimated(targets, Math.min(MOST_MORPH_TARGETS, Math.floor(MOST_MORPH_OFFSETS / vertices)), 'morph targets');
}

/** A clip that is too long for the usual rate is sampled less often. */
export function frameCount(seconds: number, bones: number): number {
  checkAnimated(bones, MOST_BONES, 'bones');
  return Math.min(Math.max(Math.round(seconds * FRAMES_A_SECOND), 2), MOST_FRAMES, Math.floor(MOST_MATRICES / bones));
}

function checkAnimated(total: number, most: number, what: string): void {
  if (total > most) throw new Problem(`its animation moves ${count(total)} ${what}, and the limit is ${count(most)}`);
}
