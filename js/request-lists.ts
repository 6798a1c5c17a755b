// The lists of a request, on their way into the module.

import { isObject, isWhole, whole } from './check.js';
import { invalid, SweepcastError } from './errors.js';
import { type List, type ListType, roomForLists, Views } from './staging.js';

/** A typed array that is longer than this is copied with one `set`, and a shorter one with a loop. */
const SHORT_LIST = 64;
/** The most 32-bit words that one request may have: the vertices and indices of the largest mesh. */
const MAX_WORDS = 12 * 2 ** 24;
/** A scratch buffer that has grown past this many words is dropped after its call. */
const MAX_KEPT_WORDS = 2 ** 24;

/** A typed array that is copied straight into the module when the request is sent. */
interface Deferred {
  list: List | undefined;
  type: ListType;
  length: number;
  name: string;
  /** The place of its field in the message. */
  at: number;
}

/**
 * Reading any list but a typed array may run the caller's getters, and those may make calls of their own. So such a
 * list is converted into a scratch buffer first. In the module, the scratch buffer is followed by the typed arrays.
 */
export class RequestLists {
  /** The message's numbers as 32-bit words. A list's field holds its start and its length. */
  readonly #fields: Uint32Array;
  #scratch = new Views();
  #scratchWords = 0;
  #totalWords = 0;
  /** The entries are reused, so that a call makes no garbage. */
  readonly #deferred: Deferred[] = [];
  #deferredCount = 0;

  constructor(message: Float64Array) {
    this.#fields = new Uint32Array(message.buffer);
  }

  /** Adds the first `items` items of a list, and writes the field at `at`. */
  add(at: number, list: ArrayLike<unknown>, name: string, type: ListType, items: number, numbersInItem: number): void {
    const length = items * numbersInItem;
    this.#totalWords += wordsFor(length, type);
    if (this.#totalWords > MAX_WORDS) throw new SweepcastError('limit-exceeded', `${name} is too long for one call`);
    this.#fields[2 * at + 1] = items;
    if (length > SHORT_LIST && needsNoChecks(list, type)) this.#defer(at, list, name, type, length);
    else this.#convert(at, list, name, type, length);
  }

  /** Adds a list of one id. */
  addId(at: number, id: number): void {
    this.#totalWords += wordsFor(1, Uint32Array);
    this.#fields[2 * at + 1] = 1;
    const start = this.#allocate(at, Uint32Array, 1);
    this.#scratch.words[start] = id;
  }

  /** Copies the lists into the module, and forgets them unless they will be sent again. */
  send(isKept: boolean): void {
    if (this.#totalWords === 0) return;
    for (let i = 0; i < this.#deferredCount; i++) {
      const { list, length, name } = this.#deferred[i];
      if (list?.length !== length) throw invalid(`${name} was transferred or resized during the call`);
    }
    const room = roomForLists(this.#totalWords);
    let start = this.#scratchWords;
    if (start > SHORT_LIST) room.words.set(this.#scratch.words.subarray(0, start));
    else for (let i = 0; i < start; i++) room.words[i] = this.#scratch.words[i];
    for (let i = 0; i < this.#deferredCount; i++) {
      const entry = this.#deferred[i];
      room.of(entry.type).set(entry.list as List, indexFor(start, entry.type));
      this.#fields[2 * entry.at] = start;
      start += wordsFor(entry.length, entry.type);
      // The caller's code runs before the next time, and may write to its array.
      entry.list = isKept ? entry.list?.slice() : undefined;
    }
    if (isKept) return;
    if (this.#scratchWords > MAX_KEPT_WORDS) this.#scratch = new Views();
    this.#scratchWords = this.#totalWords = this.#deferredCount = 0;
  }

  #defer(at: number, list: List, name: string, type: ListType, length: number): void {
    this.#deferred[this.#deferredCount] ??= { list, type, length, name, at };
    const entry = this.#deferred[this.#deferredCount++];
    entry.list = list.length === length ? list : list.subarray(0, length);
    entry.type = type;
    entry.length = length;
    entry.name = name;
    entry.at = at;
  }

  #convert(at: number, list: ArrayLike<unknown>, name: string, type: ListType, length: number): void {
    const start = this.#allocate(at, type, length);
    const target = this.#scratch.of(type);
    for (let i = 0; i < length; i++) {
      const value = list[i];
      if (type === Uint32Array) target[start + i] = isWhole(value) ? value : whole(value, `${name} at index ${i}`);
      else if (typeof value === 'number') target[start + i] = value;
      else if (isObject(value))
        throw invalid(`${name} at index ${i} is a list or an object: flatten ${name} into numbers`);
      // The module refuses a NaN and names its index, unless the row is one that it skips.
      else target[start + i] = Number.NaN;
    }
  }

  /** Takes room in the scratch buffer for the field at `at`, and returns the index of its first number. */
  #allocate(at: number, type: ListType, length: number): number {
    const start = this.#scratchWords;
    this.#scratchWords += wordsFor(length, type);
    const { words } = this.#scratch;
    if (this.#scratchWords > words.length) {
      this.#scratch = new Views(new ArrayBuffer(4 * Math.max(this.#scratchWords, Math.ceil(1.25 * words.length))));
      this.#scratch.words.set(words);
    }
    this.#fields[2 * at] = start;
    return indexFor(start, type);
  }
}

/** `isView` is false for a proxy of a typed array, which `instanceof` accepts. */
function needsNoChecks(list: unknown, type: ListType): list is List {
  if (!ArrayBuffer.isView(list)) return false;
  if (type === Uint32Array) return list instanceof Uint32Array || list instanceof Uint16Array;
  return list instanceof Float32Array || list instanceof Float64Array;
}

/** Rounded up to an even number, so that a list of float64 is aligned wherever it comes. */
function wordsFor(length: number, type: ListType): number {
  return type === Float64Array ? 2 * length : length + (length & 1);
}

function indexFor(word: number, type: ListType): number {
  return type === Float64Array ? word >>> 1 : word;
}
