// How `sweepcast/three` hears of saves and loads, so that its own records roll back too. It is no part of the API.

/** From the global registry, because each entry has its own copy of this file. */
export const WATCHER: unique symbol = Symbol.for('sweepcast.watcher');

/** A load is given the same token as the save that it goes back to. */
export interface Watcher {
  onSave(token: object): void;
  onLoad(token: object): void;
}

export type Watched = object & { [WATCHER]?: Watcher };
