// Passes a world's saves and loads on to any number of watchers.

import { WATCHER, type Watched, type Watcher } from '../../watcher.js';

interface Reference {
  deref(): Watcher | undefined;
}

/** Holds the watchers weakly, so that a world does not keep alive the scene of a `SceneColliders` that was dropped. */
class Watchers implements Watcher {
  readonly #references = new Set<Reference>();

  add(watcher: Watcher): void {
    // Older Cloudflare Workers have no WeakRef. There, a watcher lives as long as its world.
    this.#references.add(typeof WeakRef === 'function' ? new WeakRef(watcher) : { deref: () => watcher });
  }

  onSave(token: object): void {
    for (const watcher of this.#alive()) watcher.onSave(token);
  }

  onLoad(token: object): void {
    for (const watcher of this.#alive()) watcher.onLoad(token);
  }

  #alive(): Watcher[] {
    for (const reference of this.#references) if (!reference.deref()) this.#references.delete(reference);
    return [...this.#references].flatMap((reference) => reference.deref() ?? []);
  }
}

/** Tells a watcher of a world's saves and loads, until the watcher is garbage collected. */
export function watch(world: Watched, watcher: Watcher): void {
  world[WATCHER] ??= new Watchers();
  (world[WATCHER] as Watchers).add(watcher);
}
