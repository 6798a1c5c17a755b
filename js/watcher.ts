// Tells a `SceneColliders` what the world has done, so that its records stay true. It is not part of the API.

import type { ColliderId } from './types.js';

/** The symbol is in the global registry, because each entry point bundles its own copy of this file. */
export const WATCHER: unique symbol = Symbol.for('sweepcast.watcher');

/** `onLoad` receives the token that `onSave` received for the state being loaded. */
export interface Watcher {
  onSave(token: object): void;
  onLoad(token: object): void;
  /** `move` or `teleport` has moved a collider. */
  onMove(id: ColliderId): void;
}

export type Watched = object & { [WATCHER]?: Watcher };
