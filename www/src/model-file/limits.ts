import { MOST_TRIANGLES } from '../colliders/geometry-data.ts';
import { Problem } from '../scene-file/problem.ts';
import { count } from '../ui/format.ts';

const MOST_MODEL_BYTES = 200_000_000;

export function checkFileSize({ size }: File, subject = 'it'): void {
  if (size === 0) throw new Problem(`${subject} is empty`);
  if (size > MOST_MODEL_BYTES) throw new Problem(`${subject} is larger than the limit of ${MOST_MODEL_BYTES / 1e6} MB`);
}

export function checkTriangleCount(triangles: number): void {
  if (triangles <= MOST_TRIANGLES) return;
  throw new Problem(`it has ${count(triangles)} triangles, and the limit is ${count(MOST_TRIANGLES)}`);
}
