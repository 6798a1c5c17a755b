import { oneOf } from './check.js';
import { wrongType } from './errors.js';
import type { ColliderId, Step } from './types.js';

type Listener = (a: ColliderId, b: ColliderId) => void;

/** Its listener is gone once it has been stopped. */
interface Subscription {
  listener: Listener | undefined;
}

const EVENTS = new Map<unknown, 'begin' | 'end'>([
  ['begin', 'begin'],
  ['end', 'end'],
]);

export class Listeners {
  /** True while listeners are being called. */
  running = false;
  /** The lists are replaced, never changed, so one that is being walked stays as it was. */
  #subscriptions: Record<'begin' | 'end', readonly Subscription[]> = { begin: [], end: [] };
  #errors: unknown[] = [];

  add(event: unknown, listener: Listener): () => void {
    const kind = oneOf(event, 'event', EVENTS);
    if (typeof listener !== 'function') throw wrongType('listener', 'a function', listener);
    const subscription: Subscription = { listener };
    this.#subscriptions[kind] = [...this.#subscriptions[kind], subscription];
    return () => {
      subscription.listener = undefined;
      this.#subscriptions[kind] = this.#subscriptions[kind].filter((other) => other !== subscription);
    };
  }

  /** Calls every listener, ends before begins, and then throws the first error that any of them threw. */
  run({ began, ended }: Step): void {
    const { begin, end } = this.#subscriptions;
    this.running = true;
    this.#tell(end, ended);
    this.#tell(begin, began);
    this.running = false;
    if (this.#errors.length > 0) throw this.#errors.pop();
  }

  clear(): void {
    this.#subscriptions = { begin: [], end: [] };
  }

  #tell(subscriptions: readonly Subscription[], pairs: Uint32Array): void {
    if (subscriptions.length === 0) return;
    for (let i = 0; i < pairs.length; i += 2) {
      for (const { listener } of subscriptions) {
        try {
          listener?.(pairs[i], pairs[i + 1]);
        } catch (error) {
          if (this.#errors.length === 0) this.#errors.push(error);
        }
      }
    }
  }
}
