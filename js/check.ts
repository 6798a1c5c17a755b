// Checks of types, keys, lengths and whole numbers. The module checks the values.

import { commonMistake, isDetached } from './describe.js';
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
    if (!known.has(key)) throw unknownKey(name, key, fields);
  }
  return fields;
}

function unknownKey(name: string, key: string, fields: Fields): Error {
  const mistake = commonMistake(fields);
  return invalid(`${name} has the unknown key ${JSON.stringify(key)}${mistake ? `, and is ${mistake}` : ''}`);
}

export function number(value: unknown, name: string): number {
  if (typeof value === 'number') return value;
  throw wrongType(name, 'a number', value);
}

export function isWhole(value: unknown): value is number {
  return typeof value === 'number' && value >>> 0 === value;
}

export function whole(value: unknown, name: string): number {
  if (isWhole(value)) return value;
  throw wrongType(name, 'a whole number from 0 to 2³² − 1', value);
}

/** The length of a list, or −1 for anything else. It is read only once, since a getter may change it. */
export function lengthOf(value: unknown): number {
  const length = isObject(value) && value.length;
  return isWhole(length) && (length > 0 || !isDetached(value)) ? length : -1;
}

/** Checks that a list is long enough, and returns its full length. */
export function atLeast(value: unknown, length: number, name: string): number {
  const whole = lengthOf(value);
  if (whole >= length) return whole;
  throw wrongType(name, length > 0 ? `a list of at least ${length} numbers` : 'a list of numbers', value);
}

/** Counts the rows of a flat list. `row` is the word for one row in the error message. */
export function listInRows(value: unknown, width: number, name: string, row: string): number {
  const length = lengthOf(value);
  if (length >= 0 && length % width === 0) return length / width;
  throw wrongType(name, width > 1 ? `a flat list with ${width} numbers for each ${row}` : 'a list of numbers', value);
}

/** The index of a word among the allowed ones. */
export function oneOf(value: unknown, name: string, words: readonly string[]): number {
  const index = words.indexOf(value as string);
  if (index >= 0) return index;
  throw wrongType(name, `one of ${words.map((word) => `"${word}"`).join(', ')}`, value);
}

/** A default for what is left out. Unlike `??`, it lets null through to be refused. */
export function or(value: unknown, fallback: unknown): unknown {
  return value === undefined ? fallback : value;
}
