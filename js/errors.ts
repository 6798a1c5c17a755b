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

export function wrongType(name: string, expected: string, value: unknown): SweepcastError {
  return invalid(`${name} must be ${expected}, but is ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return 'length' in value && typeof value.length === 'number' ? `a list of ${value.length}` : 'an object';
}
