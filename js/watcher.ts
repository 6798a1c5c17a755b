// How `sweepcast/three` hears of saves and loads, so that its own records roll back too. It is no part of the API.

/** From the global registry, because each entry has its own copy of this file. */
export const WATCHER: unique symbol = Symbol.for('sweepcast.watcher');

export interface Watcher {
  onSave(state: object): void;
  onLoad(state: object): void;
}

export type Watched = object & { [WATCHER]?: Watcher };
