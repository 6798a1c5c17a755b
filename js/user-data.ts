import type { ColliderId } from './types.js';

/**
 * The caller's `data`. It outlives a removed collider for as long as an event may still name it: removal moves it from
 * `live` to `awaitingEnd`, the step that ends its pairs moves it to `ended`, and the step after that drops it.
 */
export class UserData<T> {
  #live = new Map<ColliderId, T>();
  #awaitingEnd = new Map<ColliderId, T>();
  #ended = new Map<ColliderId, T>();
  /** The data of colliders that a listener removed, kept because later listeners may still receive their ids. */
  readonly #inEvents = new Map<ColliderId, T>();
  /** Whether a saved state shares these maps. If so, they are copied before the next change. */
  #isShared = false;

  /** Must not be called while listeners are running. */
  copyFrom(other: UserData<unknown>): void {
    this.#live = other.#live as Map<ColliderId, T>;
    this.#awaitingEnd = other.#awaitingEnd as Map<ColliderId, T>;
    this.#ended = other.#ended as Map<ColliderId, T>;
    this.#isShared = other.#isShared = true;
  }

  get(id: ColliderId): T | undefined {
    const live = this.#live.get(id);
    if (live !== undefined) return live;
    return [this.#awaitingEnd, this.#ended, this.#inEvents].find((kept) => kept.has(id))?.get(id);
  }

  set(id: ColliderId, data: T | undefined): void {
    if (data === undefined && !this.#live.has(id)) return;
    this.#own();
    if (data === undefined) this.#live.delete(id);
    else this.#live.set(id, data);
  }

  ids(): Iterable<ColliderId> {
    return this.#live.keys();
  }

  retire(id: ColliderId, pairs: { was_paired(id: ColliderId): boolean }, inListener: boolean): void {
    const data = this.#live.get(id);
    if (data === undefined) return;
    this.#own();
    this.#live.delete(id);
    if (pairs.was_paired(id)) this.#awaitingEnd.set(id, data);
    else if (inListener) this.#inEvents.set(id, data);
  }

  afterStep(): void {
    if (this.#ended.size + this.#awaitingEnd.size === 0) return;
    this.#ended = this.#awaitingEnd;
    this.#awaitingEnd = new Map();
  }

  afterListeners(): void {
    if (this.#inEvents.size > 0) this.#inEvents.clear();
  }

  #own(): void {
    if (!this.#isShared) return;
    this.#live = new Map(this.#live);
    this.#awaitingEnd = new Map(this.#awaitingEnd);
    this.#isShared = false;
  }
}
