// The one buffer in the module through which numbers go in and come out. `src/bindings/staging.rs` is its other side.

import { listAddress, reserve, trim } from '#core';
import { memory } from './load.js';
import { checked } from './refusal.js';

export const MESSAGE_LENGTH = 128;
/** The module replies to a step with the address and length of each list. There is always room for that. */
export const STEP_WORDS = 6;

let numbers = new Float64Array(0);
let words = new Uint32Array(0);
let narrow = new Float32Array(0);
let wide = new Float64Array(0);
let allDoubles = new Float64Array(0);
let allWords = new Uint32Array(0);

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

/** The room that was last made, as float32. */
export function floats(): Float32Array {
  return narrow;
}

/** Room for arrays of float64. */
export function doubles(length: number): Float64Array {
  arrays(2 * length);
  return wide;
}

/** Copies the list that the last call left. */
export function copyList(length: number, target: Float64Array): void {
  const start = listAddress() >>> 3;
  if (allDoubles.length < start + length) allDoubles = new Float64Array(memory());
  for (let i = 0; i < length; i++) target[i] = allDoubles[start + i];
}

/** Copies words from anywhere in the module. A loop, because a view of just those would be garbage. */
export function copyWords(address: number, length: number, target: Uint32Array): void {
  const start = address >>> 2;
  if (allWords.length < start + length) allWords = new Uint32Array(memory());
  for (let i = 0, source = allWords; i < length; i++) target[i] = source[start + i];
}

/** Otherwise the room stays as large as the largest call, which may have taken all the memory there is. */
export function freeRoom(): void {
  trim(STEP_WORDS);
  locate(STEP_WORDS);
}

function locate(length: number): void {
  // Throws, before the module is called, if it is not loaded.
  memory();
  const address = checked(reserve(length));
  numbers = new Float64Array(memory(), address, MESSAGE_LENGTH);
  words = new Uint32Array(memory(), address + numbers.byteLength, length);
  narrow = new Float32Array(memory(), words.byteOffset, length);
  wide = new Float64Array(memory(), words.byteOffset, length >> 1);
}
