import { SweepcastError } from 'sweepcast/slim';

export function invalid(message: string): SweepcastError {
  return new SweepcastError('invalid-argument', message);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
