// Ownership of the objects that live in the module's memory: worlds, states and geometries.

import { isObject } from './check.js';
import { invalid, SweepcastError, wrongType } from './errors.js';
import type { Receiver } from './message.js';
import { reply } from './staging.js';

export class Handle<T extends { free(): void }> implements Receiver<T> {
  /** Undefined once disposed. */
  core: T | undefined;
  locks = 0;
  readonly #noun: string;

  /**
   * A garbage collector does not count the module's memory, so it is in no hurry to free a dropped object. The object
   * therefore keeps its `owner` alive, whose JavaScript memory does count, until both are collected.
   */
  constructor(type: new () => T, noun: string, owner: object) {
    // This throws a clear error if the module is not loaded yet.
    reply();
    this.core = Object.assign(new type(), { owner });
    this.#noun = noun;
  }

  get live(): T {
    if (this.core) return this.core;
    throw new SweepcastError('invalid-state', `This ${this.#noun} has been disposed`);
  }

  /**
   * Runs the call that fills a new object. If that throws, frees the object, so that a loop of failures leaks nothing.
   */
  initialize(fill: () => void): void {
    try {
      fill();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  dispose(): void {
    this.core?.free();
    this.core = undefined;
  }
}

/** The error for a value that is not a real geometry or state. `postMessage` and JSON copy only the `kind` of one. */
export function notAHandle(name: string, expected: string, kind: 'geometry' | 'state', value: unknown): SweepcastError {
  if (value instanceof Uint8Array || value instanceof ArrayBuffer) {
    return invalid(`${name} must be ${expected}, but is bytes: open them with ${kind}FromBytes`);
  }
  if (!isObject(value) || value.kind !== kind) return wrongType(name, expected, value);
  return invalid(
    `${name} must be ${expected}, but is a ${kind} from another thread or another copy of Sweepcast, or a clone or ` +
      `proxy of one. Only the original ${kind} works, and only in the thread that made it: send its toBytes instead`,
  );
}
