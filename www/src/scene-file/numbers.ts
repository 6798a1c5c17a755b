// A geometry's array in a file: a list of numbers, or an object such as { "float32": "…" } with its bytes in base64.

import { base64 } from '@scure/base';
import * as v from 'valibot';
import { Problem } from './problem.ts';

/** Longer ones are packed. */
const LONGEST_LIST = 300;

/** The bytes are little-endian, as they are wherever WebGL runs. */
const PACKINGS = { float32: Float32Array, uint16: Uint16Array, uint32: Uint32Array };

type Packing = keyof typeof PACKINGS;
export type WrittenNumbers = number[] | { [Name in Packing]?: string };

export function writeFloats(values: Float32Array): WrittenNumbers {
  return values.length > LONGEST_LIST ? { float32: pack(values) } : Array.from(values, shortest);
}

export function writeIndices(values: Uint32Array, vertexCount: number): WrittenNumbers {
  if (values.length <= LONGEST_LIST) return [...values];
  return vertexCount <= 2 ** 16 ? { uint16: pack(new Uint16Array(values)) } : { uint32: pack(values) };
}

/** A list's items are left for the caller to check. */
export function readNumbers(written: unknown, name: string, packings: Packing[]): ArrayLike<unknown> {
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
