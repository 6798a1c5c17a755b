import { oneOf } from './check.js';
import { wrongType } from './errors.js';
import type { ColliderId, Step } from './types.js';

type Listener = (a: ColliderId, b: ColliderId) => void;

/** `listener` is undefined once the subscription has been stopped. */
interface Subscription {
  listener: Listener | undefined;
}

const EVENTS = ['begin', 'end'] as const;

export class Listeners {
  /** True while listeners are being called. */
  running = false;
  /** These arrays are replaced rather than changed, so a listener may subscribe or stop while they are iterated. */
  #subscriptions: Record<'begin' | 'end', readonly Subscription[]> = { begin: [], end: [] };
  #errors: unknown[] = [];

  add(event: unknown, listener: Listener): () => void {
    const kind = EVENTS[oneOf(event, 'event', EVENTS)];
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
    this.#dispatch(end, ended);
    this.#dispatch(begin, began);
    this.running = false;
    if (this.#errors.length > 0) throw this.#errors.pop();
  }

  clear(): void {
    this.#subscriptions = { begin: [], end: [] };
  }

  #dispatch(subscriptions: readonly Subscription[], pairs: Uint32Array): void {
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
