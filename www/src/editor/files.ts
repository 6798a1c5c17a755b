// The ways a scene comes into the editor and leaves it.

import { html } from 'lit-html';
import { Copy, Download, FilePlus, FolderOpen, History, Link, Sparkles } from 'lucide';
import { downloadScene, readSceneFile } from '../scene-file/file.ts';
import { parseScene, type SceneData } from '../scene-file/format.ts';
import { packScene, unpackScene } from '../scene-file/link.ts';
import { Problem, shortened } from '../scene-file/problem.ts';
import { closeDialog, showDialog } from '../ui/dialog.ts';
import { element } from '../ui/dom.ts';
import { notify } from '../ui/notice.ts';
import { type Button, button, note } from '../ui/parts.ts';
import { type EarlierScene, earlierScenes } from './earlier-scenes.ts';
import type { Editor } from './editor.ts';
import example from './example.json?raw';

export const EDITOR_ADDRESS = '#/editor';

export function exampleScene(): SceneData {
  return parseScene(example);
}

export class Files {
  readonly #chooser = Object.assign(document.createElement('input'), {
    type: 'file',
    accept: '.json,application/json',
  });

  constructor(
    readonly editor: Editor,
    readonly signal: AbortSignal,
  ) {
    this.#chooser.addEventListener('change', () => {
      this.#openFile(this.#chooser.files?.[0]);
      // So that choosing the same file again is a change too.
      this.#chooser.value = '';
    });
    this.#acceptDrops();
  }

  buttons(): Button[] {
    const { doc } = this.editor;
    return [
      { label: 'New', icon: FilePlus, run: () => doc.replace({ camera: exampleScene().camera, entries: [] }) },
      { label: 'Example', icon: Sparkles, run: () => doc.replace(exampleScene()) },
      { label: 'Open', icon: FolderOpen, keys: ['$mod+O'], run: () => this.#chooser.click() },
      { label: 'Save', icon: Download, keys: ['$mod+S'], run: () => downloadScene(this.#finishedScene()) },
      { label: 'Share', icon: Link, run: () => this.#share() },
      { label: 'Earlier', icon: History, run: () => this.#listEarlier() },
    ];
  }

  openLink(packed: string, onOpen: () => void): void {
    this.#open('the link', unpackScene(packed), () => {
      onOpen();
      notify('news', 'Opened a shared scene. Your own is kept until you edit this one, and Undo brings it back.');
    });
  }

  #openFile(file: File | undefined): void {
    if (!file) return;
    const name = `"${shortened(file.name)}"`;
    this.#open(name, readSceneFile(file), () =>
      notify('news', `Opened ${name}. Undo brings back the scene before it.`),
    );
  }

  async #open(source: string, reading: Promise<SceneData>, onOpen?: () => void): Promise<void> {
    try {
      const scene = await reading;
      if (this.signal.aborted) return;
      this.editor.doc.replace(scene);
      onOpen?.();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      notify('problem', `Cannot open ${source}: ${error.message}.`);
    }
  }

  #listEarlier(): void {
    const choice = (earlier: EarlierScene) => {
      const run = () => {
        closeDialog();
        this.#open('the earlier scene', Promise.resolve(earlier.text).then(parseScene));
      };
      return button({ label: summaryOf(earlier), run });
    };
    const scenes = earlierScenes();
    const about =
      scenes.length === 0
        ? 'None yet. When one scene replaces another, the old one is kept here.'
        : 'The last scenes that were replaced in this browser.';
    showDialog('Earlier scenes', html`<div class="stack">${note(about)}${scenes.map(choice)}</div>`);
  }

  #acceptDrops(): void {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') this.#openFile(event.dataTransfer.files[0]);
    };
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, onDrag, { signal: this.signal });
  }

  #finishedScene(): SceneData {
    this.editor.doc.commit();
    return this.editor.scene;
  }

  async #share(): Promise<void> {
    const link = new URL(`${EDITOR_ADDRESS}?scene=${await packScene(this.#finishedScene())}`, location.href).href;
    const field = html`<input readonly autofocus aria-label="Link" .value=${link} @focus=${selectLink} />`;
    const copy = button({ label: 'Copy', icon: Copy, run: () => copyLink(link) });
    showDialog(
      'Share this scene',
      html`${note('The link holds the whole scene. Nothing is uploaded.')}<div class="share">${field}${copy}</div>`,
    );
  }
}

function summaryOf({ replacedAt, text }: EarlierScene): string {
  const time = replacedAt.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  try {
    const { length } = parseScene(text).entries;
    return `${length} ${length === 1 ? 'collider' : 'colliders'}, ${time}`;
  } catch {
    return `Unreadable, ${time}`;
  }
}

function selectLink(): void {
  element<HTMLInputElement>('.share input').select();
}

async function copyLink(link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    closeDialog();
    notify('news', 'The link is copied.');
  } catch {
    selectLink();
    notify('problem', 'This browser does not let the page copy. Copy the selected link yourself.');
  }
}
