// Tells `sweepcast/three` about saves and loads, so that its own records roll back too. It is not part of the API.

/** The symbol is in the global registry, because each entry point bundles its own copy of this file. */
export const WATCHER: unique symbol = Symbol.for('sweepcast.watcher');

/** `onLoad` receives the token that `onSave` received for the state being loaded. */
export interface Watcher {
  onSave(token: object): void;
  onLoad(token: object): void;
}

export type Watched = object & { [WATCHER]?: Watcher };
