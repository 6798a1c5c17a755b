// Checks of types, keys, lengths and whole numbers. The module checks the values.

import { invalid, wrongType } from './errors.js';

export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

export function object(value: unknown, name: string): Fields {
  if (isObject(value)) return value;
  throw wrongType(name, 'an object', value);
}

/** An object with none but the known keys, so that a misspelt one is not silently ignored. */
export function record(value: unknown, name: string, known: ReadonlySet<string>): Fields {
  const fields = object(value, name);
  for (const key in fields) {
    if (!known.has(key)) throw invalid(`${name} has the unknown key ${JSON.stringify(key)}`);
  }
  return fields;
}

export function number(value: unknown, name: string): number {
  if (typeof value === 'number') return value;
  throw wrongType(name, 'a number', value);
}

export function numberOrNaN(value: unknown): number {
  return typeof value === 'number' ? value : Number.NaN;
}

export const VECTOR = '{ x, y, z } or a list of 3 numbers';
export const QUATERNION = 'a quaternion: { x, y, z, w } or a list of 4 numbers';

export function flag(value: unknown, name: string): number {
  if (typeof value === 'boolean') return value ? 1 : 0;
  throw wrongType(name, 'true or false', value);
}

export function isWhole(value: unknown): value is number {
  return typeof value === 'number' && value >>> 0 === value;
}

export function whole(value: unknown, name: string): number {
  if (isWhole(value)) return value;
  throw wrongType(name, 'a whole number from 0 to 2³² − 1', value);
}

export function bits(value: unknown, name: string): number {
  if (typeof value === 'number' && (value >>> 0 === value || (value | 0) === value)) return value >>> 0;
  throw wrongType(name, 'a whole number of 32 bits', value);
}

/** −1 for what is no list. It is read once, since a getter may give another length each time. */
export function lengthOf(value: unknown): number {
  const length = isObject(value) && value.length;
  return isWhole(length) ? length : -1;
}

/** Returns the list's whole length. */
export function atLeast(value: unknown, length: number, name: string): number {
  const whole = lengthOf(value);
  if (whole >= length) return whole;
  throw wrongType(name, length > 0 ? `a list of at least ${length} numbers` : 'a list of numbers', value);
}

/** How many rows a flat list has. `row` says what one is. */
export function listInRows(value: unknown, width: number, name: string, row: string): number {
  const length = lengthOf(value);
  if (length % width === 0) return length / width;
  throw wrongType(name, `a flat list with ${width} numbers for each ${row}`, value);
}

export function oneOf<T>(value: unknown, name: string, choices: ReadonlyMap<unknown, T>): T {
  const chosen = choices.get(value);
  if (chosen !== undefined) return chosen;
  throw wrongType(name, `one of ${[...choices.keys()].map((choice) => `"${choice}"`).join(', ')}`, value);
}

/** A default for what is left out. Unlike `??`, it lets null through to be refused. */
export function or(value: unknown, fallback: unknown): unknown {
  return value === undefined ? fallback : value;
}
