// The one buffer in the module through which numbers go in and come out. `src/bindings/staging.rs` is its other side.

import { reserve } from '#core';
import { memory } from './load.js';

export const MESSAGE_LENGTH = 128;

let numbers = new Float64Array(0);
let words = new Uint32Array(0);
let list = new Float64Array(0);

/** The message, as the last call left it. */
export function reply(): Float64Array {
  // A view is emptied when the module's memory grows.
  if (numbers.length === 0) locate(0);
  return numbers;
}

/** Room for the arrays after the message. Making it may move the message. */
export function arrays(length: number): Uint32Array {
  if (words.length < length) locate(length);
  return words;
}

/** Holds the list that the last call left. Every such call must be followed by this, as it may have moved the buffer. */
export function replyList(length: number): Float64Array {
  arrays(2 * length);
  return list;
}

function locate(length: number): void {
  // Throws, before the module is called, if it is not loaded.
  memory();
  const address = reserve(length);
  numbers = new Float64Array(memory(), address, MESSAGE_LENGTH);
  words = new Uint32Array(memory(), address + numbers.byteLength, length);
  list = new Float64Array(memory(), words.byteOffset, length >> 1);
}
