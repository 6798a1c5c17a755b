// The ways a scene comes into the editor and leaves it.

import { html } from 'lit-html';
import { Download, FileBox, FilePlus, FolderOpen, History, Link, Sparkles, Trash2 } from 'lucide';
import { extensionOf, isModelFile, MODEL_CHOICE } from '../model-file/formats.ts';
import { downloadScene, readSceneFile } from '../scene-file/file.ts';
import { parseScene, type SceneData } from '../scene-file/format.ts';
import { unpackScene } from '../scene-file/link.ts';
import { Problem, quote } from '../scene-file/problem.ts';
import { closeDialog, showDialog } from '../ui/dialog.ts';
import { fileChooser } from '../ui/file-chooser.ts';
import { counted } from '../ui/format.ts';
import { notify } from '../ui/notice.ts';
import { type Button, button, note } from '../ui/parts.ts';
import type { Autosave } from './autosave.ts';
import { type EarlierScene, earlierScenes, forget } from './earlier-scenes.ts';
import type { Editor } from './editor.ts';
import example from './example.json?raw';
import { Models } from './models.ts';
import { share } from './sharing.ts';
import { noteDownload } from './unstored-scene.ts';

export function exampleScene(): SceneData {
  return parseScene(example);
}

export class Files {
  readonly #sceneChooser = fileChooser({ accept: '.json,application/json' }, (files) => this.take(files));
  readonly #modelChooser = fileChooser(MODEL_CHOICE, (files) => this.take(files));
  readonly #models: Models;

  constructor(
    readonly editor: Editor,
    readonly autosave: Autosave,
    readonly signal: AbortSignal,
  ) {
    this.#models = new Models(editor, signal);
  }

  buttons(): Button[] {
    const { doc } = this.editor;
    return [
      { label: 'New', icon: FilePlus, run: () => doc.replace({ camera: exampleScene().camera, entries: [] }) },
      { label: 'Example', icon: Sparkles, run: () => doc.replace(exampleScene()) },
      { label: 'Open', icon: FolderOpen, keys: ['$mod+O'], run: () => this.#sceneChooser.click() },
      { label: 'Model', action: 'Add a model file', icon: FileBox, keys: ['M'], run: () => this.#modelChooser.click() },
      { label: 'Save', icon: Download, keys: ['$mod+S'], run: () => this.#save() },
      { label: 'Share', icon: Link, run: () => share(this.#finishedScene()) },
      { label: 'Earlier', icon: History, run: () => this.#listEarlier() },
    ];
  }

  /** Opens the first scene among them, and adds each model. The rest may be what a model needs. */
  async take(files: File[]): Promise<void> {
    const models = files.filter(isModelFile);
    const scene = files.find((file) => extensionOf(file) === '.json') ?? (models.length === 0 ? files[0] : undefined);
    if (scene) await this.#openFile(scene);
    if (models.length > 0) await this.#models.add(models, files);
  }

  openLink(packed: string): void {
    this.#open('the link', unpackScene(packed), () => {
      this.autosave.leaveStoredScene();
      notify('news', 'Opened a shared scene. Your own is kept until you edit this one, and Undo brings it back.');
    });
  }

  #openFile(file: File): Promise<void> {
    const name = quote(file.name);
    const reading = readSceneFile(file).catch((error) => {
      if (extensionOf(file) === '.json') throw error;
      throw new Problem('it is neither a scene (.json) nor a model (.glb, .gltf or .obj)');
    });
    return this.#open(name, reading, () => notify('news', `Opened ${name}. Undo brings back the scene before it.`));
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
      const summary = summaryOf(earlier);
      const remove = button(
        { label: `Forget: ${summary}`, icon: Trash2, run: () => this.#forget(earlier) },
        'icon-only',
      );
      return html`<div class="earlier">${button({ label: summary, run })}${remove}</div>`;
    };
    const scenes = earlierScenes();
    const about =
      scenes.length === 0
        ? 'None yet. When one scene replaces another, the old one is kept here.'
        : 'The last scenes that were replaced in this browser.';
    showDialog('Earlier scenes', html`<div class="stack">${note(about)}${scenes.map(choice)}</div>`);
  }

  #forget(earlier: EarlierScene): void {
    forget(earlier);
    this.autosave.tryAgain();
    closeDialog();
    this.#listEarlier();
  }

  #save(): void {
    const scene = this.#finishedScene();
    downloadScene(scene);
    noteDownload(scene);
  }

  #finishedScene(): SceneData {
    this.editor.doc.commit();
    return this.editor.scene;
  }
}

/** It only counts, since opening a scene builds its geometry. */
function summaryOf({ replacedAt, text }: EarlierScene): string {
  const time = replacedAt.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  try {
    return `${counted(JSON.parse(text).colliders.length, 'collider')}, ${time}`;
  } catch {
    return `Unreadable, ${time}`;
  }
}
