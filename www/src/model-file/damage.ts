import { Problem } from '../scene-file/problem.ts';

/** A file that breaks the rules of its format. */
export function damage(cause: string): Problem {
  return new Problem(`it is damaged: ${cause}`);
}
