import { SweepcastError } from 'sweepcast/slim';
import { describe, isDetached } from '../../describe.js';

export function invalid(message: string): SweepcastError {
  return new SweepcastError('invalid-argument', message);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkAttached(array: unknown, name: string): void {
  if (isDetached(array)) throw invalid(`${name} cannot be read from ${describe(array)}`);
}
