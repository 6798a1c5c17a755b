// The ways a scene comes into the editor and leaves it.

import { html, type TemplateResult } from 'lit-html';
import { keyed } from 'lit-html/directives/keyed.js';
import { Download, FileBox, FilePlus, FolderOpen, LibraryBig, Link, Sparkles } from 'lucide';
import { MODEL_CHOICE } from '../model-file/formats.ts';
import { downloadScene } from '../scene-file/file.ts';
import type { SceneData } from '../scene-file/format.ts';
import { unpackScene } from '../scene-file/link.ts';
import { Problem } from '../scene-file/problem.ts';
import { KeptScene } from '../storage/kept-scene.ts';
import { fileChooser } from '../ui/file-chooser.ts';
import { LONGEST_NAME } from '../ui/names.ts';
import { notify } from '../ui/notice.ts';
import type { Button } from '../ui/parts.ts';
import { Intake } from './intake.ts';
import { emptyScene, exampleScene, type Library } from './library.ts';
import { SceneList } from './scene-list.ts';
import { share } from './sharing.ts';

const STATUS = { draft: '', storing: 'Storing…', stored: 'Stored', failed: 'Not stored' };

export class Files {
  readonly #sceneChooser = fileChooser({ accept: '.json,application/json' }, (files) => this.take(files));
  readonly #modelChooser = fileChooser(MODEL_CHOICE, (files) => this.take(files));
  readonly #intake: Intake;

  constructor(readonly library: Library) {
    this.#intake = new Intake(library);
  }

  buttons(): Button[] {
    const { library } = this;
    return [
      { label: 'New', icon: FilePlus, run: () => library.show(emptyScene()) },
      { label: 'Example', icon: Sparkles, run: () => library.show(exampleScene()) },
      { label: 'Open', icon: FolderOpen, keys: ['$mod+O'], run: () => this.#sceneChooser.click() },
      { label: 'Model', action: 'Add a model file', icon: FileBox, keys: ['M'], run: () => this.#modelChooser.click() },
      { label: 'Save', icon: Download, keys: ['$mod+S'], run: () => this.#save() },
      { label: 'Share', icon: Link, run: () => share(this.#finishedScene(), library.editor) },
      { label: 'My scenes', icon: LibraryBig, run: () => new SceneList(library).open() },
    ];
  }

  /** The scene's name, which can be changed, and whether it is stored. */
  nameplate(): TemplateResult {
    const { name, status } = this.library.current;
    const rename = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      this.library.rename(input.value.trim());
      input.value = this.library.current.name;
    };
    const field = html`<input aria-label="Scene name" maxlength=${LONGEST_NAME} .value=${name} @change=${rename} />`;
    // The key drops a name that was half typed for another scene.
    return html`<div class="nameplate">
      ${keyed(this.library.current, field)}<small class=${status}>${STATUS[status]}</small>
    </div>`;
  }

  take(files: File[]): Promise<void> {
    return this.#intake.take(files);
  }

  async openLink(packed: string): Promise<void> {
    const { library } = this;
    try {
      await library.ready;
      const scene = await unpackScene(packed);
      if (library.signal.aborted) return;
      library.show(new KeptScene('Shared scene', scene), 'link');
      notify('news', 'Opened a shared scene. Your own is under My scenes, and Undo brings it back.');
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!library.signal.aborted) library.editor.report('problem', `Cannot open the link: ${error.message}.`);
    }
  }

  async #save(): Promise<void> {
    await this.library.ready;
    downloadScene(this.#finishedScene(), this.library.current.name);
    this.library.current.noteDownload();
  }

  #finishedScene(): SceneData {
    this.library.editor.doc.commit();
    this.library.update();
    return this.library.editor.scene;
  }
}
