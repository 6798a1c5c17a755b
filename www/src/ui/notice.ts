import { html, nothing, render } from 'lit-html';
import { X } from 'lucide';
import { element } from './dom.ts';
import { button } from './parts.ts';

const SHOWN_MILLISECONDS = 8000;

let timer: number | undefined;
/** Stands for the notice on screen. */
let shown: object | undefined;

export function dismissNotice(): void {
  clearTimeout(timer);
  shown = undefined;
  render(nothing, element('#notice'));
}

/**
 * News, and the refusal of an edit, go away by themselves. A problem stays until it is dismissed or replaced, or until
 * its cause has gone: the function that is returned takes this notice away, and no later one.
 */
export function notify(kind: 'news' | 'refusal' | 'problem', text: string): () => void {
  dismissNotice();
  const close = button({ label: 'Dismiss', icon: X, run: dismissNotice }, 'icon-only');
  const message = html`<p role=${kind === 'news' ? nothing : 'alert'}>${text}</p>`;
  render(html`<div class="notice ${kind}">${message}${close}</div>`, element('#notice'));
  if (kind !== 'problem') timer = window.setTimeout(dismissNotice, SHOWN_MILLISECONDS);
  shown = message;
  return () => {
    if (shown === message) dismissNotice();
  };
}

/** Stays until a notice replaces it. `share` runs from 0 to 1. */
export function showProgress(text: string, share: number, cancel: () => void): void {
  clearTimeout(timer);
  shown = undefined;
  const bar = html`<label><span>${text}</span><progress value=${share}></progress></label>`;
  render(html`<div class="notice news">${bar}${button({ label: 'Cancel', run: cancel })}</div>`, element('#notice'));
}
