import { SweepcastError } from 'sweepcast/slim';
import { describe, isDetached } from '../describe.js';

export const MAX_COORDINATE = 1e9;

export function invalid(message: string): SweepcastError {
  return new SweepcastError('invalid-argument', message);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkAttached(array: unknown, name: string): void {
  if (isDetached(array)) throw invalid(`${name} cannot be read from ${describe(array)}`);
}

/** Puts the label of a node in front of a `SweepcastError`'s message. Any other error is returned as it is. */
export function withLabel(error: unknown, label: string, instanceId?: number): unknown {
  if (!(error instanceof SweepcastError)) return error;
  const instance = instanceId === undefined ? '' : `, instance ${instanceId}`;
  return new SweepcastError(error.code, `${label}${instance}: ${error.message}`, { cause: error });
}

/** Returns undefined where `read` meets something that the engine can draw and a collider cannot represent. */
export function unlessUnsupported<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SweepcastError && error.code === 'unsupported') return undefined;
    throw error;
  }
}

/** Checks an object of options that are all false by default. */
export function flagsFrom<Key extends string>(options: unknown, keys: readonly Key[]): Record<Key, boolean> {
  if (!isRecord(options)) throw invalid('options must be an object');
  for (const key in options) {
    if (!keys.includes(key as Key)) throw invalid(`options has the unknown key ${JSON.stringify(key)}`);
    if (options[key] !== undefined && typeof options[key] !== 'boolean') throw invalid(`${key} must be true or false`);
  }
  return Object.fromEntries(keys.map((key) => [key, options[key] === true])) as Record<Key, boolean>;
}
