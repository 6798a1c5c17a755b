// Runs a query's `where` and `accept` between runs of the query, since an exception must not pass through Rust.
// `bindings/src/questions.rs` is the other side.

import { has_questions } from '#core';
import { wrongType } from './errors.js';
import { giveVerdicts, HitLayout, readQuestions, takeQuestions } from './generated/messages.js';
import { hitAt } from './results.js';

/** The callbacks of one query, and what they have answered so far. */
export class Callbacks {
  readonly #functions: Record<string, (subject: unknown) => unknown> = {};
  /** Two words for each answer: its question's key, with the answer in the lowest bit. */
  readonly #verdicts: number[] = [];
  #rejections = 0;

  add(name: string, callback: unknown): void {
    if (typeof callback !== 'function') throw wrongType(name, 'a function', callback);
    this.#functions[name] = callback as (subject: unknown) => unknown;
  }

  /** The query looks past twice as many things as have been rejected, so a ray through a forest needs only a few runs. */
  send(): void {
    giveVerdicts({ verdicts: this.#verdicts, doubts: 2 * this.#rejections });
  }

  /** Answers what the last run had to guess, and returns whether there was anything. If not, its reply is untouched. */
  answer(world?: { locks: number }): boolean {
    if (!has_questions()) return false;
    const { keys, hits } = readQuestions(takeQuestions());
    const { where, accept } = this.#functions;
    const asked = new Set<number | string>();
    if (world) world.locks++;
    try {
      for (let at = 0, row = 0; at < keys.length; at += 2) {
        const [low, high] = [keys[at] - (keys[at] & 1), keys[at + 1]];
        const isOfHit = high >= 2 ** 31;
        const key = isOfHit ? `${high} ${low}` : high * 2 ** 31 + low / 2;
        if (isOfHit) row++;
        if (asked.has(key)) continue;
        asked.add(key);
        const passes = isOfHit ? accept(hitAt(hits, (row - 1) * HitLayout.WIDTH)) : where(key);
        this.#verdicts.push(passes ? low + 1 : low, high);
        if (!passes) this.#rejections++;
      }
    } finally {
      if (world) world.locks--;
    }
    return true;
  }
}
