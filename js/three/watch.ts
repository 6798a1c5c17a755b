import { WATCHER, type Watched, type Watcher } from '../watcher.js';

/** Holds them weakly, so that a world does not keep the scene of a `SceneColliders` that was dropped. */
class Watchers implements Watcher {
  readonly all = new Set<WeakRef<Watcher>>();

  onSave(token: object): void {
    for (const watcher of this.#alive()) watcher.onSave(token);
  }

  onLoad(token: object): void {
    for (const watcher of this.#alive()) watcher.onLoad(token);
  }

  #alive(): Watcher[] {
    for (const reference of this.all) if (!reference.deref()) this.all.delete(reference);
    return [...this.all].flatMap((reference) => reference.deref() ?? []);
  }
}

/** Tells a watcher of a world's saves and loads, for as long as something else keeps it. */
export function watch(world: Watched, watcher: Watcher): void {
  world[WATCHER] ??= new Watchers();
  (world[WATCHER] as Watchers).all.add(new WeakRef(watcher));
}
