// The handle that keeps a shape in the module for colliders to share.

import { SharedShape } from '#core';
import { SweepcastError } from './errors.js';
import { checkedOrFreed } from './refusal.js';
import type { Geometry } from './types.js';

/** By the address of their hull or triangles, so that `get` gives back the very handle that `add` was given. */
const handles = new Map<number, WeakRef<SharedGeometry>>();
const forgetter = new FinalizationRegistry((address: number) => {
  if (!handles.get(address)?.deref()) handles.delete(address);
});

export class SharedGeometry implements Geometry {
  readonly kind = 'geometry';
  /** Undefined once disposed. */
  #core: SharedShape | undefined;

  /** `fill` makes the call that gives it its shape. */
  constructor(fill: (core: SharedShape) => number) {
    const core = new SharedShape();
    checkedOrFreed(fill(core), core);
    this.#core = core;
    const address = core.address();
    if (address === 0 || SharedGeometry.at(address)) return;
    handles.set(address, new WeakRef(this));
    forgetter.register(this, address);
  }

  /** Unlike `instanceof`, it is false for a proxy of one, which has none of its private fields. */
  static is(value: unknown): value is SharedGeometry {
    return #core in Object(value);
  }

  /** The handle that still holds what is at an address, if there is one. */
  static at(address: number): SharedGeometry | undefined {
    const handle = handles.get(address)?.deref();
    return handle === undefined || handle.#core === undefined ? undefined : handle;
  }

  /** Readies it for the next call, as that call's first or second shared shape. */
  static stage(handle: SharedGeometry, place: number): void {
    if (!handle.#core) throw new SweepcastError('invalid-state', 'This geometry has been disposed');
    handle.#core.stage(place);
  }

  dispose(): void {
    this.#core?.free();
    this.#core = undefined;
  }
}
