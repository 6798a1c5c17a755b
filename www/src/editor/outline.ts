import { html, render, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { repeat } from 'lit-html/directives/repeat.js';
import { kindOf } from '../colliders/catalogue.ts';
import { type Entry, nameOf } from '../colliders/entry.ts';
import { icon, note, swatch } from '../ui/parts.ts';
import type { Key } from './document.ts';
import type { Editor } from './editor.ts';

/** The list of colliders. Radio buttons give it the arrow keys and one stop for Tab. */
export class Outline {
  #selected: Key | undefined;

  constructor(
    readonly panel: HTMLElement,
    readonly editor: Editor,
  ) {}

  update(): void {
    const { panel, editor } = this;
    const hadFocus = panel.contains(document.activeElement);
    render(list(editor), panel);
    const { selected } = editor.doc.state;
    if (selected === this.#selected) return;
    this.#selected = selected;
    const checked = panel.querySelector<HTMLElement>(':checked');
    checked?.scrollIntoView({ block: 'nearest' });
    // The focus follows the selection, and stays in the list when its row is deleted.
    const staying = panel.querySelector<HTMLElement>(':focus') ?? panel.querySelector('input');
    if (hadFocus) (checked ?? staying)?.focus({ preventScroll: true });
  }
}

function list(editor: Editor): TemplateResult {
  const { entries } = editor.doc.state;
  if (entries.size === 0) return note('The scene is empty. Add a shape.');
  const rows = repeat(
    entries,
    ([key]) => key,
    ([key, entry]) => row(editor, key, entry),
  );
  return html`<fieldset class="outline" aria-label="Colliders">${rows}</fieldset>`;
}

function row({ doc, live: scene, hovered }: Editor, key: Key, entry: Entry): TemplateResult {
  const colour = scene.members.get(key)?.colour ?? 'idle';
  return html`<label class=${key === hovered ? 'hovered' : ''}>
    <input
      type="radio"
      name="selected"
      aria-label=${nameOf(entry)}
      .checked=${live(key === doc.state.selected)}
      @change=${() => doc.select(key)}
    />
    ${icon(kindOf(entry.type).icon)}<bdi>${nameOf(entry)}</bdi>
    <small>${colour === 'touching' ? 'touching' : stateOf(entry)}</small>${swatch(colour)}
  </label>`;
}

function stateOf(entry: Entry): string {
  if (!entry.enabled) return 'off';
  if (entry.sensor) return 'sensor';
  return entry.static ? 'static' : '';
}
