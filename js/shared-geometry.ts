// The handle that keeps a shape in the module for colliders to share.

import { SharedShape } from '#core';
import { notJson, toBytes } from './bytes.js';
import { writeGeometry } from './generated/messages.js';
import { Handle } from './handle.js';
import { checked } from './refusal.js';
import type { Geometry } from './types.js';

/** The handles by the id of their geometry, so that `get` returns the same handle that `add` was given. */
const handles = new Map<number, { deref(): SharedGeometry | undefined }>();

/** Some hosts, such as older Cloudflare Workers, have no finalizers or weak references. There only `dispose` frees. */
const finalizer =
  typeof FinalizationRegistry === 'function' ? new FinalizationRegistry<number>(forgetIfUnused) : undefined;

function forgetIfUnused(id: number): void {
  if (!SharedGeometry.withId(id)) handles.delete(id);
}

export class SharedGeometry implements Geometry {
  readonly kind = 'geometry';
  readonly #handle = new Handle(SharedShape, 'geometry', this);
  /** Undefined for a primitive shape, which colliders copy rather than share. */
  readonly #id: number | undefined;
  #isForOneCall = false;

  /** `fill` makes the call that gives the handle its shape. */
  constructor(fill: (handle: Handle<SharedShape>) => void) {
    this.#handle.initialize(() => fill(this.#handle));
    const id = this.#handle.live.geometry_id();
    this.#id = id;
    if (id === undefined || SharedGeometry.withId(id)) return;
    handles.set(id, finalizer ? new WeakRef(this) : { deref: () => this });
    finalizer?.register(this, id);
  }

  /** A handle that is disposed as soon as a call has taken its shape. */
  static forOneCall(fill: (handle: Handle<SharedShape>) => void): SharedGeometry {
    const geometry = new SharedGeometry(fill);
    geometry.#isForOneCall = true;
    return geometry;
  }

  /** Unlike `instanceof`, this is false for a proxy, which has none of the private fields. */
  static is(value: unknown): value is SharedGeometry {
    return #handle in Object(value);
  }

  /** The handle of a geometry, if it has one that is not disposed. */
  static withId(id: number): SharedGeometry | undefined {
    const geometry = handles.get(id)?.deref();
    return geometry === undefined || geometry.#handle.core === undefined ? undefined : geometry;
  }

  /** Makes a geometry the first or the second shared shape of the next call. */
  static stage(geometry: SharedGeometry, place: number): void {
    geometry.#handle.live.stage(place);
  }

  /** Ends a call's use of a geometry. */
  static release(geometry: SharedGeometry): void {
    if (geometry.#isForOneCall) geometry.dispose();
  }

  /** Makes a geometry one of those that the next state's bytes leave out. */
  static leaveOut(geometry: SharedGeometry): void {
    checked(geometry.#handle.live.leave_out());
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    return toBytes(writeGeometry(this.#handle));
  }

  toJSON(): never {
    throw notJson('geometry');
  }

  dispose(): void {
    this.#handle.dispose();
    if (this.#id !== undefined) forgetIfUnused(this.#id);
  }
}
