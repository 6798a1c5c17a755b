// Passes a world's saves, loads and moves on to any number of watchers.

import type { ColliderId } from 'sweepcast/slim';
import { WATCHER, type Watched, type Watcher } from '../watcher.js';

interface Reference {
  deref(): Watcher | undefined;
}

/** Holds the watchers weakly, so that a world does not keep alive the scene of a `SceneColliders` that was dropped. */
class Watchers implements Watcher {
  #references: Reference[] = [];

  add(watcher: Watcher): void {
    // Older Cloudflare Workers have no WeakRef. There, a watcher lives as long as its world.
    this.#references.push(typeof WeakRef === 'function' ? new WeakRef(watcher) : { deref: () => watcher });
  }

  onSave(token: object): void {
    for (const watcher of this.#alive()) watcher.onSave(token);
  }

  onLoad(token: object): void {
    for (const watcher of this.#alive()) watcher.onLoad(token);
  }

  onMove(id: ColliderId): void {
    for (const reference of this.#references) reference.deref()?.onMove(id);
  }

  #alive(): Watcher[] {
    this.#references = this.#references.filter((reference) => reference.deref());
    return this.#references.flatMap((reference) => reference.deref() ?? []);
  }
}

/** Tells a watcher of a world's saves, loads and moves, until the watcher is garbage collected. */
export function watch(world: Watched, watcher: Watcher): void {
  world[WATCHER] ??= new Watchers();
  (world[WATCHER] as Watchers).add(watcher);
}
