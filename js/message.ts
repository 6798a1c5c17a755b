// Checks each type of field and writes it into a request. The generated calls use these methods by the names in
// `bindings/src/messages/fields.rs`. Types are checked here, and values in Rust.

import { Callbacks } from './callbacks.js';
import { atLeast, type Fields, isObject, lengthOf, listInRows, oneOf, whole } from './check.js';
import { wrongType } from './errors.js';
import { MESSAGE_LENGTH } from './generated/messages.js';
import { notAHandle } from './handle.js';
import { RequestLists } from './request-lists.js';
import { SharedGeometry } from './shared-geometry.js';
import { type ListType, reply } from './staging.js';

/** The object that a call is a method of. It is fetched last, because a getter among the arguments may dispose it. */
export interface Receiver<T> {
  readonly live: T;
  /** How many queries are running their callbacks, during which it must not change. */
  locks: number;
}

/** The numbers of a reply. The name exists only for the compiler, which refuses the reader of any other reply. */
export type Reply<Name extends string> = Float64Array & { readonly reply?: Name };

const VECTOR = '{ x, y, z } or a list of 3 numbers';
const QUATERNION = 'a quaternion: { x, y, z, w } or a list of 4 numbers';

let spare: Message | undefined;

/** Starts a request. A getter among its arguments may make calls of its own, and those get another `Message`. */
export function begin(): Message {
  const message = spare ?? new Message();
  spare = undefined;
  return message;
}

/** A request. Its numbers reach the module only after all the arguments have been read. */
export class Message {
  readonly #numbers = new Float64Array(MESSAGE_LENGTH);
  readonly #lists = new RequestLists(this.#numbers);
  readonly #geometries: SharedGeometry[] = [];
  /** The number of items in the last list, which each per-row list must match. */
  #rows = 0;
  #callbacks: Callbacks | undefined;

  /** Writes the flag of an optional field, and returns it. */
  isGiven(at: number, value: unknown): value is Fields {
    this.#numbers[at] = value === undefined ? 0 : 1;
    return value !== undefined;
  }

  number(at: number, value: unknown, name: string): void {
    if (typeof value !== 'number') throw wrongType(name, 'a number', value);
    this.#numbers[at] = value;
  }

  whole(at: number, value: unknown, name: string): void {
    this.#numbers[at] = whole(value, name);
  }

  bits(at: number, value: unknown, name: string): void {
    const isBits = typeof value === 'number' && (value >>> 0 === value || (value | 0) === value);
    if (!isBits) throw wrongType(name, 'a whole number of 32 bits', value);
    this.#numbers[at] = value >>> 0;
  }

  flag(at: number, value: unknown, name: string): void {
    if (typeof value !== 'boolean') throw wrongType(name, 'true or false', value);
    this.#numbers[at] = value ? 1 : 0;
  }

  /** Returns the index of the word. */
  choice(at: number, value: unknown, name: string, words: readonly string[]): number {
    const index = oneOf(value, name, words);
    this.#numbers[at] = index;
    return index;
  }

  vector(at: number, value: unknown, name: string): void {
    if (!isObject(value) || !this.#xyz(at, value)) throw wrongType(name, VECTOR, value, 'xyz');
  }

  quaternion(at: number, value: unknown, name: string): void {
    const w = isObject(value) && this.#xyz(at, value) ? (value.w ?? value[3]) : undefined;
    if (typeof w !== 'number') throw wrongType(name, QUATERNION, value, 'xyzw');
    this.#numbers[at + 3] = w;
  }

  scale(at: number, value: unknown, name: string): void {
    if (typeof value !== 'number') this.vector(at, value, name);
    else this.#numbers[at] = this.#numbers[at + 1] = this.#numbers[at + 2] = value;
  }

  matrix(at: number, value: unknown, name: string): void {
    const list =
      isObject(value) &&
      (typeof value.asArray === 'function' ? value.asArray() : (value.elements ?? value.data ?? value));
    if (lengthOf(list) < 16) throw wrongType(name, 'a matrix of 16 numbers', list || value);
    for (let i = 0, numbers = this.#numbers; i < 16; i++) {
      const element = (list as ArrayLike<unknown>)[i];
      if (typeof element !== 'number') throw wrongType(`${name}[${i}]`, 'a number', element);
      numbers[at + i] = element;
    }
  }

  shared(at: number, value: unknown, name: string): void {
    if (!SharedGeometry.is(value)) throw notAHandle(name, 'made by createGeometry', 'geometry', value);
    this.#numbers[at] = this.#geometries.push(value) - 1;
  }

  callback(_: number, value: unknown, name: string): void {
    this.#callbacks ??= new Callbacks();
    this.#callbacks.add(name, value);
  }

  list(at: number, value: unknown, name: string, type: ListType, numbersInItem: number): void {
    this.#rows = listInRows(value, numbersInItem, name, 'item');
    this.#lists.add(at, value as ArrayLike<unknown>, name, type, this.#rows, numbersInItem);
  }

  perRow(at: number, value: unknown, name: string, type: ListType, numbersInItem: number): void {
    atLeast(value, this.#rows * numbersInItem, name);
    this.#lists.add(at, value as ArrayLike<unknown>, name, type, this.#rows, numbersInItem);
  }

  oneOrMoreIds(at: number, value: unknown, name: string): void {
    if (!isObject(value)) this.#lists.addId(at, whole(value, name));
    else this.#lists.add(at, value as object as ArrayLike<unknown>, name, Uint32Array, atLeast(value, 0, name), 1);
  }

  /** Copies the request, of `width` numbers, into the module. The caller's code must not run again before the call. */
  send(width: number): void {
    const geometries = this.#geometries;
    // A request that has callbacks is sent more than once, so it keeps what it has and is not used again.
    const isKept = this.#callbacks !== undefined;
    this.#callbacks?.send();
    this.#lists.send(isKept);
    for (let place = 0; place < geometries.length; place++) SharedGeometry.stage(geometries[place], place);
    for (let i = 0, source = this.#numbers, target = reply(); i < width; i++) target[i] = source[i];
    if (isKept) return;
    this.#releaseGeometries();
    spare = this;
  }

  /** After a call: whether its callbacks had something to answer, so that the reply was a guess. */
  mustRunAgain(receiver?: Receiver<unknown>): boolean {
    if (this.#callbacks === undefined) return false;
    let isGuess = false;
    try {
      isGuess = this.#callbacks.answer(receiver);
    } finally {
      if (!isGuess) this.#releaseGeometries();
    }
    return isGuess;
  }

  #releaseGeometries(): void {
    while (this.#geometries.length > 0) SharedGeometry.release(this.#geometries.pop() as SharedGeometry);
  }

  /** Writes the first three components of an object or a list, and returns whether they were all numbers. */
  #xyz(at: number, value: Fields): boolean {
    const { x } = value;
    const numbers = this.#numbers;
    // Separate branches let V8 keep the components as raw doubles, where a merged value would be allocated.
    if (x !== undefined) {
      const { y, z } = value;
      if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') return false;
      numbers[at] = x;
      numbers[at + 1] = y;
      numbers[at + 2] = z;
      return true;
    }
    for (let i = 0; i < 3; i++) {
      const component = value[i];
      if (typeof component !== 'number') return false;
      numbers[at + i] = component;
    }
    return true;
  }
}
