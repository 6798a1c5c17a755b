// The handle that keeps what `save` stored.

import { State as CoreState } from '#core';
import { Handle, notAHandle } from './handle.js';
import type { State } from './types.js';
import { UserData } from './user-data.js';

interface Contents {
  handle: Handle<CoreState>;
  data: UserData<unknown>;
  /** Replaced by each save, so that a watcher can tell two saves into the same state apart. */
  token: object;
}

export class SavedState implements State {
  readonly kind = 'state';
  readonly #contents: Contents = { handle: new Handle(CoreState, 'state', this), data: new UserData(), token: {} };

  static open(state: unknown, name: string): Contents {
    if (#contents in Object(state)) return (state as SavedState).#contents;
    throw notAHandle(name, 'a state from world.save()', 'state', state);
  }

  dispose(): void {
    this.#contents.handle.dispose();
    this.#contents.data = new UserData();
    this.#contents.token = {};
  }
}
