import { IdMap } from '../id-map.js';

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** An `IdMap` whose keys are objects. It does not keep them alive by itself. */
export class ObjectMap<K extends object, V> {
  #values = new IdMap<V>();

  copy(): ObjectMap<K, V> {
    const copy = new ObjectMap<K, V>();
    copy.#values = this.#values.copy();
    return copy;
  }

  get(key: K): V | undefined {
    return this.#values.get(serials.get(key) ?? 0);
  }

  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  /** A value of undefined deletes the key. */
  set(key: K, value: V | undefined): void {
    if (!serials.has(key)) serials.set(key, ++lastSerial);
    this.#values.set(serials.get(key) as number, value);
  }

  values(): V[] {
    return this.#values.entries().map(([, value]) => value);
  }
}
