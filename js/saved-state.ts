// The handle that keeps what `save` copied.

import type { World as Core } from '#core';
import { newCore } from './core.js';
import { SweepcastError, wrongType } from './errors.js';
import type { State } from './types.js';
import { UserData } from './user-data.js';

interface Contents {
  core: Core;
  data: UserData<unknown>;
  /** New at each save, so that what a watcher kept for an earlier one is not taken for it. */
  token: object;
}

/** In the module it is a world of its own, which is never stepped. */
export class SavedState implements State {
  readonly kind = 'state';
  /** Undefined once disposed. */
  #contents: Contents | undefined = { core: newCore(0, this), data: new UserData(), token: {} };

  static open(state: unknown, name: string): Contents {
    if (!(#contents in Object(state))) throw wrongType(name, 'a state from world.save()', state);
    const contents = (state as SavedState).#contents;
    if (contents) return contents;
    throw new SweepcastError('invalid-state', 'This state has been disposed');
  }

  dispose(): void {
    this.#contents?.core.free();
    this.#contents = undefined;
  }
}
