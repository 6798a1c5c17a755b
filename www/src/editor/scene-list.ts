import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import { Trash2, Undo2 } from 'lucide';
import { Problem, quote } from '../scene-file/problem.ts';
import { eraseScenes, listScenes, setDeleted } from '../storage/database.ts';
import type { Heading } from '../storage/heading.ts';
import { retryFailed, unstored } from '../storage/kept-scene.ts';
import { scenesOfOtherTabs } from '../storage/tab.ts';
import { closeDialog, showDialog } from '../ui/dialog.ts';
import { counted } from '../ui/format.ts';
import { button, note } from '../ui/parts.ts';
import type { Library } from './library.ts';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

/**
 * The dialog that lists the stored scenes. While it is open no row moves or changes its size, and no button takes the
 * place of a bin, so that the second click of a double click does nothing.
 */
export class SceneList {
  #rows: Heading[] = [];
  /** The ids of scenes that other tabs have open. They cannot be deleted, since those tabs would go on showing them as stored. */
  #openElsewhere: string[] = [];
  #isAsking = false;

  constructor(readonly library: Library) {}

  async open(): Promise<void> {
    // A browser that blocks its storage has only what this page holds.
    const stored = await listScenes().catch(() => []);
    this.#openElsewhere = await scenesOfOtherTabs();
    const held = [...unstored].map((kept) => kept.heading);
    const all = [...held, ...stored.filter(({ id }) => !held.some((other) => other.id === id))];
    this.#rows = all.sort((a, b) => Number(a.isDeleted) - Number(b.isDeleted));
    this.#isAsking = false;
    this.#draw();
  }

  #draw(): void {
    if (this.library.signal.aborted) return;
    const rows = repeat(
      this.#rows,
      ({ id }) => id,
      (row) => this.#row(row),
    );
    const about = note('Every scene that you edit or open is kept in this browser until you delete it.');
    const list = html`<ul class="scene-list">${rows}</ul><div class="bin">${this.#bin()}</div>`;
    showDialog('My scenes', html`<div class="stack">${about}${this.#rows.length > 0 ? list : nothing}</div>`);
  }

  #row(row: Heading): TemplateResult {
    const { id, name, contents, editedAt, isDeleted } = row;
    const hasFailed = [...unstored].some((kept) => kept.id === id && kept.status === 'failed');
    const when = hasFailed ? 'Not stored' : TIME.format(editedAt);
    const isShown = this.library.current.id === id;
    const isElsewhere = this.#openElsewhere.includes(id);
    const where = [isShown && 'Open now', isElsewhere && 'Open in another tab'];
    const restore = { label: `Restore ${name}`, icon: Undo2, run: () => this.#setDeleted(row, false) };
    const remove = { label: `Delete ${name}`, icon: Trash2, run: () => this.#setDeleted(row, true) };
    return html`<li class=${isDeleted ? 'deleted' : ''}>
      <button type="button" aria-current=${isShown || nothing} ?disabled=${isDeleted} @click=${() => this.#show(row)}>
        <bdi>${name}</bdi>
        <small>${contents}</small>
        <small>${[isDeleted ? 'In the bin' : when, ...where].filter(Boolean).join(' · ')}</small>
      </button>
      ${isDeleted ? button(restore, 'icon-only') : nothing}
      ${button({ ...remove, isDisabled: isDeleted || hasFailed || isElsewhere }, 'icon-only')}
    </li>`;
  }

  #bin(): TemplateResult {
    const ids = this.#rows.filter(({ isDeleted }) => isDeleted).map(({ id }) => id);
    const ask = () => {
      this.#isAsking = true;
      this.#draw();
    };
    const erase = { label: `Erase ${counted(ids.length, 'scene')} for good`, run: () => this.#erase(ids) };
    return html`${button({ label: 'Empty the bin', isDisabled: ids.length === 0 || this.#isAsking, run: ask })}
    ${this.#isAsking ? button(erase) : nothing}`;
  }

  async #show({ id, name }: Heading): Promise<void> {
    const { library } = this;
    closeDialog();
    if (library.current.id === id) return;
    try {
      const kept = await library.read(id);
      if (!kept) throw new Problem('another tab has deleted it');
      if (!library.signal.aborted) library.show(kept);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      library.editor.report('problem', `Cannot open ${quote(name)}: ${error.message}.`);
    }
  }

  async #setDeleted(row: Heading, isDeleted: boolean): Promise<void> {
    const storing = isDeleted ? this.library.delete(row.id) : setDeleted(row.id, false);
    row.isDeleted = isDeleted;
    this.#isAsking = false;
    this.#draw();
    await storing;
  }

  async #erase(ids: string[]): Promise<void> {
    await eraseScenes(ids);
    await retryFailed();
    await this.open();
  }
}
