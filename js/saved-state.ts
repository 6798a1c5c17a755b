// The handle that keeps what `save` copied.

import { World as Core } from '#core';
import { SweepcastError, wrongType } from './errors.js';
import type { State } from './types.js';
import { UserData } from './user-data.js';

/** In the module it is a world of its own, which is never stepped. */
export class SavedState implements State {
  readonly kind = 'state';
  /** Undefined once disposed. */
  #contents: { core: Core; data: UserData<unknown> } | undefined = { core: new Core(0), data: new UserData() };

  static open(state: unknown, name: string): { core: Core; data: UserData<unknown> } {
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
