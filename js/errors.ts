import { describe } from './describe.js';

/** Thrown when a call is refused, after which nothing has changed. The message names the argument at fault. */
export class SweepcastError extends Error {
  /** What kind of fault it is, for a program to test. */
  code: 'invalid-argument' | 'unknown-collider' | 'limit-exceeded' | 'invalid-state' | 'unsupported';

  constructor(code: SweepcastError['code'], message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.name = 'SweepcastError';
    this.code = code;
  }
}

export function invalid(message: string): SweepcastError {
  return new SweepcastError('invalid-argument', message);
}

/** `components` are the names of the numbers that the value should have had, if it should have been a vector. */
export function wrongType(name: string, expected: string, value: unknown, components?: string): SweepcastError {
  return invalid(`${name} must be ${expected}, but is ${describe(value, components)}`);
}
