// A geometry's array in a file: a list of numbers, or an object such as { "float32": "…" } with its bytes in base64.

import { base64 } from '@scure/base';
import * as v from 'valibot';
import { MOST_COORDINATE } from '../colliders/geometry-data.ts';
import { Problem, quote } from './problem.ts';

/** Longer ones are packed. */
const LONGEST_LIST = 300;

/** The bytes are little-endian, as they are wherever WebGL runs. */
const PACKINGS = { float32: Float32Array, uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array };

type Packing = keyof typeof PACKINGS;
export type WrittenNumbers = number[] | { [Name in Packing]?: string };

export function writeFloats(values: Float32Array): WrittenNumbers {
  return values.length > LONGEST_LIST ? { float32: pack(values) } : Array.from(values, shortest);
}

/** In the narrowest packing that holds them. */
export function writeWholes(values: Uint8Array | Uint16Array | Uint32Array): WrittenNumbers {
  if (values.length <= LONGEST_LIST) return [...values];
  if (values instanceof Uint8Array) return { uint8: pack(values) };
  return values.every((value) => value < 2 ** 16)
    ? { uint16: pack(new Uint16Array(values)) }
    : { uint32: pack(values) };
}

export function readFloats(written: unknown, name: string): Float32Array {
  const isCoordinate = (value: number) => Math.abs(value) <= MOST_COORDINATE;
  const values = readNumbers(written, name, ['float32']);
  return new Float32Array(eachChecked(values, name, isCoordinate, 'a number between -1e9 and 1e9'));
}

export function readWholes(written: unknown, name: string, packings: Packing[], most: number): ArrayLike<number> {
  const isWithin = (value: number) => Number.isInteger(value) && value >= 0 && value <= most;
  return eachChecked(readNumbers(written, name, packings), name, isWithin, `a whole number from 0 to ${most}`);
}

/** A plain loop, because a schema takes seconds over millions of numbers. */
function eachChecked(values: ArrayLike<unknown>, name: string, isGood: (value: number) => boolean, rule: string) {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (typeof value === 'number' && isGood(value)) continue;
    throw new Problem(`${name}[${index}] must be ${rule}, but is ${quote(value)}`);
  }
  return values as ArrayLike<number>;
}

/** A list's items are left for the caller to check. */
function readNumbers(written: unknown, name: string, packings: Packing[]): ArrayLike<unknown> {
  if (Array.isArray(written)) return written;
  const packing = packings.find((key) => v.is(v.strictObject({ [key]: v.string() }), written));
  if (!packing) {
    const forms = packings.map((key) => `{ "${key}": base64 }`).join(' or ');
    throw new Problem(`${name} must be a list of numbers or ${forms}`);
  }
  try {
    const bytes = base64.decode((written as Record<Packing, string>)[packing]);
    return new PACKINGS[packing](new Uint8Array(bytes).buffer);
  } catch {
    throw new Problem(`${name}.${packing} is cut short, or is not base64`);
  }
}

function pack({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  return base64.encode(new Uint8Array(buffer, byteOffset, byteLength));
}

/** The shortest decimal that reads back as the same float32. Nine digits always do. */
function shortest(value: number): number {
  const candidates = Array.from({ length: 9 }, (_, index) => Number(value.toPrecision(index + 1)));
  return candidates.find((candidate) => Math.fround(candidate) === value) ?? value;
}
