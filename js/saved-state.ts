// The handle that keeps what `save` stored, or what was read from bytes.

import { State as CoreState, clear_left_out } from '#core';
import { notJson, toBytes } from './bytes.js';
import { type Fields, record } from './check.js';
import { wrongType } from './errors.js';
import * as call from './generated/messages.js';
import { Handle, notAHandle } from './handle.js';
import { SharedGeometry } from './shared-geometry.js';
import type { Geometry, State } from './types.js';
import { UserData } from './user-data.js';

interface Contents {
  handle: Handle<CoreState>;
  data: UserData<unknown>;
  /** Replaced by each save, so that a watcher can tell two saves into the same state apart. */
  token: object;
}

const WRITE_KEYS = new Set(['omit']);

export class SavedState implements State {
  readonly kind = 'state';
  readonly #contents: Contents = { handle: new Handle(CoreState, 'state', this), data: new UserData(), token: {} };

  static open(state: unknown, name: string): Contents {
    if (#contents in Object(state)) return (state as SavedState).#contents;
    throw notAHandle(name, 'a state from world.save()', 'state', state);
  }

  toBytes(options: { omit?: readonly Geometry[] } = {}): Uint8Array<ArrayBuffer> {
    const omit = geometriesIn(record(options, 'options', WRITE_KEYS), 'omit');
    return leavingOut(omit, () => toBytes(call.writeState(this.#contents.handle)));
  }

  hash(): string {
    const { high, low } = call.readHash(call.hashState(this.#contents.handle));
    return [high, low].map((word) => word.toString(16).padStart(8, '0')).join('');
  }

  toJSON(): never {
    throw notJson('state');
  }

  dispose(): void {
    this.#contents.handle.dispose();
    this.#contents.data = new UserData();
    this.#contents.token = {};
  }
}

export function geometriesIn(options: Fields, name: string): SharedGeometry[] {
  const { [name]: list = [] } = options;
  if (!Array.isArray(list)) throw wrongType(name, 'an array of geometries', list);
  return Array.from(list, (geometry, at) => {
    if (SharedGeometry.is(geometry)) return geometry;
    throw notAHandle(`${name}[${at}]`, 'made by createGeometry', 'geometry', geometry);
  });
}

export function leavingOut<T>(geometries: SharedGeometry[], run: () => T): T {
  try {
    geometries.forEach(SharedGeometry.leaveOut);
    return run();
  } finally {
    clear_left_out();
  }
}
