import { html, type TemplateResult } from 'lit-html';
import { type Entry, nameOf } from '../colliders/entry.ts';
import { note } from '../ui/parts.ts';

const LINES = 50;

/** The latest begin and end events. */
export class EventLog {
  readonly #events: { kind: 'begin' | 'end'; a: Entry; b: Entry }[] = [];

  record(kind: 'begin' | 'end', a: Entry, b: Entry): void {
    if (this.#events.push({ kind, a, b }) > LINES) this.#events.shift();
  }

  clear(): void {
    this.#events.length = 0;
  }

  /** Newest first. */
  template(): TemplateResult {
    if (this.#events.length === 0) return note('Nothing has touched yet.');
    const lines = this.#events.map(
      ({ kind, a, b }) => html`<li class=${kind}><b>${kind}</b> <bdi>${nameOf(a)}</bdi> + <bdi>${nameOf(b)}</bdi></li>`,
    );
    return html`<ol class="log">${lines.reverse()}</ol>`;
  }
}
