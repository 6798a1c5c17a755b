import { html, nothing, render, type TemplateResult } from 'lit-html';
import { classMap } from 'lit-html/directives/class-map.js';
import { live } from 'lit-html/directives/live.js';
import { repeat } from 'lit-html/directives/repeat.js';
import { kindOf } from '../colliders/catalogue.ts';
import { type Entry, nameOf } from '../colliders/entry.ts';
import { icon, note, swatch } from '../ui/parts.ts';
import type { Key } from './document.ts';
import type { Editor } from './editor.ts';
import { isToggling } from './selector.ts';

/** The list of colliders. Radio buttons give it the arrow keys and one stop for Tab. The last selected is checked. */
export class Outline {
  #selected: Key | undefined;

  constructor(
    readonly panel: HTMLElement,
    readonly editor: Editor,
  ) {}

  update(): void {
    const { panel, editor } = this;
    const hadFocus = panel.contains(document.activeElement);
    const selected = [...editor.doc.state.selected].at(-1);
    render(list(editor, selected), panel);
    if (selected === this.#selected) return;
    this.#selected = selected;
    const checked = panel.querySelector<HTMLElement>(':checked');
    checked?.scrollIntoView({ block: 'nearest' });
    // The focus follows the selection, and stays in the list when its row is deleted.
    const staying = panel.querySelector<HTMLElement>(':focus') ?? panel.querySelector('input');
    if (hadFocus) (checked ?? staying)?.focus({ preventScroll: true });
  }
}

function list(editor: Editor, checked: Key | undefined): TemplateResult {
  const { entries } = editor.doc.state;
  if (entries.size === 0) return note('The scene is empty. Add a shape.');
  const rows = repeat(
    entries,
    ([key]) => key,
    ([key, entry]) => row(editor, key, entry, key === checked),
  );
  return html`<fieldset class="outline" aria-label="Colliders">${rows}</fieldset>`;
}

function row({ doc, live: scene, selector }: Editor, key: Key, entry: Entry, isChecked: boolean): TemplateResult {
  const colour = scene.members.get(key)?.colour ?? 'idle';
  const selected = doc.state.selected.has(key);
  return html`<label class=${classMap({ selected, hovered: selector.hovered.has(key) })}>
    <input
      type="radio"
      name="selected"
      aria-label=${nameOf(entry)}
      aria-description=${selected && !doc.sole ? 'One of several selected' : nothing}
      .checked=${live(isChecked)}
      @click=${(event: MouseEvent) => (isToggling(event) ? doc.toggle(key) : doc.select([key]))}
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
