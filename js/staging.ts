// The buffer in the module through which every message passes. `bindings/src/staging.rs` is its other side.
//
// It starts with the request, which the reply then overwrites. The request's lists follow. A reply's lists are
// elsewhere in the module's memory, and stay valid until the next call.

import { buffer_address, reserve, trim } from '#core';
import { MESSAGE_LENGTH } from './generated/messages.js';
import { memory } from './load.js';
import { checked } from './refusal.js';

export type ListType = Uint32ArrayConstructor | Float32ArrayConstructor | Float64ArrayConstructor;
export type List = Uint32Array | Float32Array | Float64Array;

/** A shorter list is copied by a loop, because the view to pass to `set` would be garbage. */
const LONG_LIST = 8192;

/** One range of memory, viewed as each type of list. */
export class Views {
  readonly words: Uint32Array;
  readonly #floats: Float32Array;
  readonly #doubles: Float64Array;

  constructor(buffer = new ArrayBuffer(0), address = 0, words = buffer.byteLength / 4) {
    this.words = new Uint32Array(buffer, address, words);
    this.#floats = new Float32Array(buffer, address, words);
    this.#doubles = new Float64Array(buffer, address, words >>> 1);
  }

  of(type: ListType): List {
    if (type === Uint32Array) return this.words;
    return type === Float32Array ? this.#floats : this.#doubles;
  }
}

// Each view becomes empty when the module's memory grows, and is then made again.
let message = new Float64Array(0);
let messageWords = new Uint32Array(0);
let lists = new Views();
let wholeMemory = new Views();

/** The numbers of the message: a request that is being sent, or else the last reply. */
export function reply(): Float64Array {
  if (message.length === 0) locate(0);
  return message;
}

/** Room for a request's lists, of at least this many 32-bit words. Making room may move the message. */
export function roomForLists(words: number): Views {
  if (lists.words.length < words) locate(words);
  return lists;
}

/** The number of items in the list at this place of the last reply. */
export function listLength(at: number): number {
  reply();
  return messageWords[2 * at + 1];
}

/** A view of the first `count` numbers of the list at this place of the last reply. */
export function viewList(at: number, type: ListType, count: number): List {
  const start = listStart(at, type);
  return wholeMemory.of(type).subarray(start, start + count);
}

/** Copies the same numbers into `target`. */
export function copyList(at: number, type: ListType, count: number, target: { [index: number]: number }): void {
  if (count >= LONG_LIST && ArrayBuffer.isView(target)) {
    (target as List).set(viewList(at, type, count));
    return;
  }
  const start = listStart(at, type);
  const source = wholeMemory.of(type);
  // Adding zero turns −0 into 0.
  for (let i = 0; i < count; i++) target[i] = source[start + i] + 0;
}

/** Frees the room for lists, which otherwise stays as large as the largest call needed. */
export function freeRoom(): void {
  trim();
  locate(0);
}

function listStart(at: number, type: ListType): number {
  reply();
  return type === Float64Array ? messageWords[2 * at] >>> 1 : messageWords[2 * at];
}

function locate(words: number): void {
  // This throws a clear error if the module is not loaded yet.
  memory();
  checked(reserve(words));
  const [buffer, address] = [memory(), buffer_address()];
  message = new Float64Array(buffer, address, MESSAGE_LENGTH);
  messageWords = new Uint32Array(buffer, address, 2 * MESSAGE_LENGTH);
  lists = new Views(buffer, address + message.byteLength, words);
  wholeMemory = new Views(buffer);
}
