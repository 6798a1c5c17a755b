import { atLeast, isObject, isWhole, lengthOf, numberOrNaN, QUATERNION, VECTOR, whole } from './check.js';
import { SweepcastError, wrongType } from './errors.js';
import { SharedGeometry } from './shared-geometry.js';
import { arrays, MESSAGE_LENGTH, reply } from './staging.js';

/** Above this, one copy of a whole array repays the view that it needs. */
const SHORT_ARRAY = 64;
/** The vertices and indices of the largest mesh. */
export const MAX_WORDS = 12 * 2 ** 24;
/** A message that has grown past this is left to the garbage collector. */
const MOST_KEPT_WORDS = 2 ** 24;

let spare: Message | undefined;

/** Starts a call. A getter among its arguments may make calls of its own, and those get another message. */
export function begin(): Message {
  const message = spare ?? new Message();
  spare = undefined;
  return message;
}

/** A call's arguments as numbers. They reach the module only once all of them have been read. */
export class Message {
  readonly #numbers = new Float64Array(MESSAGE_LENGTH);
  #length = 0;
  #words = new Uint32Array(0);
  #floats = new Float32Array(0);
  #doubles = new Float64Array(0);
  #wordCount = 0;
  readonly #shared: SharedGeometry[] = [];

  put(value: number): this {
    this.#numbers[this.#length++] = value;
    return this;
  }

  /** Puts a flag for an optional field, and returns it: the value is to follow. */
  has(value: unknown): boolean {
    this.put(value === undefined ? 0 : 1);
    return value !== undefined;
  }

  vec3(value: unknown, name: string): this {
    if (isObject(value)) {
      const { x } = value;
      if (x !== undefined ? this.#three(x, value.y, value.z) : this.#three(value[0], value[1], value[2])) return this;
    }
    throw wrongType(name, VECTOR, value);
  }

  quat(value: unknown, name: string): this {
    if (isObject(value)) {
      const { x } = value;
      const w = x !== undefined ? value.w : value[3];
      const isPut = x !== undefined ? this.#three(x, value.y, value.z) : this.#three(value[0], value[1], value[2]);
      if (isPut && typeof w === 'number') return this.put(w);
    }
    throw wrongType(name, QUATERNION, value);
  }

  matrix(value: unknown, name: string): this {
    const list = isObject(value) && (typeof value.asArray === 'function' ? value.asArray() : (value.elements ?? value));
    if (lengthOf(list) < 16) throw wrongType(name, 'a matrix of 16 numbers', list || value);
    for (let i = 0; i < 16; i++) {
      const element = (list as ArrayLike<unknown>)[i];
      if (typeof element !== 'number') throw wrongType(`${name}[${i}]`, 'a number', element);
      this.put(element);
    }
    return this;
  }

  shared(geometry: SharedGeometry): void {
    this.put(this.#shared.push(geometry) - 1);
  }

  /** Adds one id to the arrays. */
  id(value: unknown, name: string): void {
    const at = this.#extend(1, name);
    this.#words[at] = whole(value, name);
  }

  /** Adds a list of ids or other whole numbers to the arrays, or its first `count`, and returns how many. */
  ids(value: unknown, name: string, count?: number): number {
    const list = value as ArrayLike<unknown>;
    const available = atLeast(list, count ?? 0, name);
    const length = count ?? available;
    const start = this.#extend(length, name);
    // An empty one may be detached, which `set` throws on.
    if (length > 0 && length === available && (list instanceof Uint32Array || list instanceof Uint16Array)) {
      this.#words.set(list, start);
      return length;
    }
    for (let i = 0; i < length; i++) {
      const id = list[i];
      this.#words[start + i] = isWhole(id) ? id : whole(id, `${name} at index ${i}`);
    }
    return length;
  }

  /** Adds the first `length` numbers of a list to the arrays. */
  floats(list: unknown, length: number, name: string): void {
    atLeast(list, length, name);
    const start = this.#extend(length, name);
    copyNumbers(list as ArrayLike<unknown>, length, this.#floats, start);
  }

  /** The same, as float64. They must be the first array, to be aligned. */
  doubles(list: ArrayLike<unknown>, length: number, name: string): void {
    this.#extend(2 * length, name);
    copyNumbers(list, length, this.#doubles, 0);
  }

  /** Copies the message into the module. None of the caller's code may run between this and the call. */
  send(): void {
    while (this.#shared.length > 0) SharedGeometry.stage(this.#shared.pop() as SharedGeometry, this.#shared.length);
    const count = this.#wordCount;
    const words = arrays(count);
    if (count > SHORT_ARRAY) words.set(this.#words.subarray(0, count));
    else for (let i = 0; i < count; i++) words[i] = this.#words[i];
    const target = reply();
    for (let i = 0, numbers = this.#numbers, length = this.#length; i < length; i++) target[i] = numbers[i];
    this.#length = 0;
    this.#wordCount = 0;
    if (count <= MOST_KEPT_WORDS) spare = this;
  }

  #three(x: unknown, y: unknown, z: unknown): boolean {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') return false;
    const numbers = this.#numbers;
    const at = this.#length;
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = z;
    this.#length = at + 3;
    return true;
  }

  /** Makes room for more words, and returns where they start. */
  #extend(length: number, name: string): number {
    const start = this.#wordCount;
    this.#wordCount += length;
    if (this.#wordCount > MAX_WORDS) throw new SweepcastError('limit-exceeded', `${name} is too long for one call`);
    if (this.#wordCount > this.#words.length) {
      const larger = new Uint32Array(Math.max(this.#wordCount, this.#words.length * 1.25));
      larger.set(this.#words);
      this.#words = larger;
      this.#floats = new Float32Array(larger.buffer);
      this.#doubles = new Float64Array(larger.buffer, 0, larger.length >> 1);
    }
    return start;
  }
}

export function copyNumbers(
  list: ArrayLike<unknown>,
  length: number,
  target: Float32Array | Float64Array,
  start: number,
): void {
  if (length > SHORT_ARRAY && (list instanceof Float32Array || list instanceof Float64Array)) {
    target.set(list.length === length ? list : list.subarray(0, length), start);
    return;
  }
  // What is no number is refused as NaN, with its index, unless its row is skipped.
  for (let i = 0; i < length; i++) target[start + i] = numberOrNaN(list[i]);
}
