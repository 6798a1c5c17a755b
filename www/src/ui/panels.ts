import { html, render } from 'lit-html';
import { appendDiv, element } from './dom.ts';
import { button } from './parts.ts';

/** A scene's panels. A wide window shows them all; a narrow one shows one at a time, chosen by tabs. */
export class Panels {
  readonly #sections = new Map<string, HTMLElement>();
  #open: string | undefined;

  constructor(signal: AbortSignal) {
    signal.addEventListener('abort', () => {
      for (const section of this.#sections.values()) section.remove();
    });
  }

  /** Returns the element to fill. The first panel starts open. */
  add(title: string, side: 'left' | 'right', className = ''): HTMLElement {
    const section = Object.assign(document.createElement('section'), { className: `panel ${className}` });
    section.ariaLabel = title;
    section.append(Object.assign(document.createElement('h2'), { textContent: title }));
    element(`#${side}`).append(section);
    this.#sections.set(title, section);
    this.#show(this.#open ?? title);
    return appendDiv(section, 'body');
  }

  /** A panel with no controls, which takes the focus itself so that keys can scroll it. */
  addText(title: string, side: 'left' | 'right', className = ''): HTMLElement {
    return Object.assign(this.add(title, side, className), { tabIndex: 0 });
  }

  /** Switches tabs, unless the panels have been put away. */
  bringForward(title: string): void {
    if (this.#open) this.#show(title);
  }

  /** Leaves a narrow window to the view, until a tab is chosen. */
  putAway(): void {
    this.#show(undefined);
  }

  #show(open: string | undefined): void {
    this.#open = open;
    for (const [title, section] of this.#sections) section.classList.toggle('open', title === open);
    const tab = (label: string) =>
      button({ label, isPressed: label === open, run: () => this.#show(label === open ? undefined : label) });
    render(html`${[...this.#sections.keys()].map(tab)}`, element('#tabs'));
  }
}
