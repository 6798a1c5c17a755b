// Bytes on their way into the module and out of it.

import type { Fields } from './check.js';
import { isDetached } from './describe.js';
import { SweepcastError, wrongType } from './errors.js';
import { readBlob } from './generated/messages.js';
import type { Reply } from './message.js';
import { freeRoom } from './staging.js';

/** The module's room for more bytes than this is given back after their call. */
const MAX_KEPT_BYTES = 2 ** 22;

/** Runs a call that takes bytes. */
export function withBytes<T>(bytes: unknown, call: (blob: Fields) => T): T {
  // `instanceof` is false for an array of another realm, such as a test runner's.
  const kind = Object.prototype.toString.call(bytes);
  const isBuffer = /ArrayBuffer]$/.test(kind);
  if (!(isBuffer || (ArrayBuffer.isView(bytes) && kind === '[object Uint8Array]' && !isDetached(bytes)))) {
    throw wrongType('bytes', 'a Uint8Array or an ArrayBuffer', bytes);
  }
  const length = (bytes as ArrayBuffer).byteLength;
  const words = new Uint32Array(Math.ceil(length / 4));
  if (length > 0)
    new Uint8Array(words.buffer).set(isBuffer ? new Uint8Array(bytes as ArrayBuffer) : (bytes as Uint8Array));
  try {
    return call({ words, length });
  } catch (error) {
    if (error instanceof SweepcastError) error.message = error.message.replace(/^words/, 'bytes');
    throw error;
  } finally {
    if (length > MAX_KEPT_BYTES) freeRoom();
  }
}

/** The bytes fill their buffer, so that it can be transferred or sent whole. */
export function toBytes(reply: Reply<'Blob'>): Uint8Array<ArrayBuffer> {
  const { words, length } = readBlob(reply);
  if (length > MAX_KEPT_BYTES) freeRoom();
  return new Uint8Array(words.buffer, 0, length).slice();
}

/** The error of `JSON.stringify`, which would otherwise give an empty shell. */
export function notJson(kind: 'geometry' | 'state'): SweepcastError {
  return new SweepcastError(
    'unsupported',
    `A ${kind} cannot be written as JSON: use its toBytes, and ${kind}FromBytes`,
  );
}
