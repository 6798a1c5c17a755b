import { IdMap } from './id-map.js';
import type { ColliderId } from './types.js';

/** The step after a removal reports the end of its pairs, and the data lasts until the step after that. */
export const PAIRED_STEPS = 2;

/** What `retire` and `afterStep` ask of the world. */
interface Ticks {
  was_paired(id: ColliderId): boolean;
  tick(): number;
  history(): number;
}

/** The caller's `data`. It outlives a removed collider for as long as an event or the world's history may still name it. */
export class UserData<T> {
  #live = new IdMap<T>();
  #removed = new IdMap<T>();
  /** By tick: the removed colliders whose data that tick's step drops. The lists are never changed, so that copies share them. */
  #expiring = new IdMap<Expiring>();
  /** The data of colliders that a listener removed, kept because later listeners may still receive their ids. */
  readonly #inEvents = new Map<ColliderId, T>();

  /** Must not be called while listeners are running. */
  copyFrom(other: UserData<unknown>): void {
    this.#live = other.#live.copy() as IdMap<T>;
    this.#removed = other.#removed.copy() as IdMap<T>;
    this.#expiring = other.#expiring.copy();
  }

  get(id: ColliderId): T | undefined {
    const live = this.#live.get(id);
    if (live !== undefined) return live;
    const removed = this.#removed.get(id);
    return removed === undefined ? this.#inEvents.get(id) : removed;
  }

  set(id: ColliderId, data: T | undefined): void {
    this.#live.set(id, data);
  }

  ids(): ColliderId[] {
    return this.#live.entries().map(([id]) => id);
  }

  retire(id: ColliderId, world: Ticks, inListener: boolean): void {
    const data = this.#live.get(id);
    if (data === undefined) return;
    this.#live.set(id, undefined);
    const steps = Math.max(world.was_paired(id) ? PAIRED_STEPS : 0, world.history());
    if (steps === 0) return void (inListener && this.#inEvents.set(id, data));
    this.keep(id, data, world.tick() + steps);
  }

  /** Keeps a removed collider's data until the step that makes this tick. */
  keep(id: ColliderId, data: T, until: number): void {
    const tick = until >>> 0;
    this.#removed.set(id, data);
    this.#expiring.set(tick, { id, next: this.#expiring.get(tick) });
  }

  afterStep(world: Ticks): void {
    const tick = world.tick() >>> 0;
    for (let entry = this.#expiring.get(tick); entry; entry = entry.next) this.#removed.set(entry.id, undefined);
    this.#expiring.set(tick, undefined);
  }

  afterListeners(): void {
    if (this.#inEvents.size > 0) this.#inEvents.clear();
  }
}

interface Expiring {
  readonly id: ColliderId;
  readonly next: Expiring | undefined;
}
