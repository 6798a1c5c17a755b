import { parseScene, type SceneData, writeScene } from '../scene-file/format.ts';
import { Problem } from '../scene-file/problem.ts';
import { notify } from '../ui/notice.ts';
import type { Entries } from './document.ts';
import { setAside } from './earlier-scenes.ts';
import type { Editor } from './editor.ts';
import { EDITOR_ADDRESS } from './files.ts';

const STORAGE_KEY = 'sweepcast-scene';

export function loadStoredScene(): { scene: SceneData; text: string } | undefined {
  try {
    const text = localStorage.getItem(STORAGE_KEY);
    return text === null ? undefined : { scene: parseScene(text), text };
  } catch (error) {
    // A browser that blocks its storage is reported later, when there is something to lose.
    if (error instanceof Problem) notify('problem', `Cannot open the scene from your last visit: ${error.message}.`);
    return undefined;
  }
}

/**
 * Keeps the scene in the browser between visits. Only an edit may replace a stored scene that is not the one on
 * screen: the visitor's own behind a shared link, another tab's, or one that this release cannot read. Even then, that
 * one is set aside first.
 */
export class Autosave {
  /** The scene on screen as it was stored, if it ever was. */
  #text: string | undefined;
  #entries: Entries;
  #opened: SceneData;
  #hasWarned = false;

  constructor(
    readonly editor: Editor,
    storedText: string | undefined,
    signal: AbortSignal,
  ) {
    this.#text = storedText;
    this.#entries = editor.doc.committed;
    this.#opened = editor.doc.state.opened;
    addEventListener('pagehide', () => this.#keepAll(), { signal });
    signal.addEventListener('abort', () => this.#keepAll());
  }

  /** The scene now on screen came from a link, and is no edit. */
  leaveStoredScene(): void {
    this.#entries = this.editor.doc.committed;
    this.#text = undefined;
  }

  keepEdits(): void {
    if (!this.#isEdited()) return;
    this.#write();
    // Or a reload would open the link's scene over the edited one.
    if (location.hash.startsWith(`${EDITOR_ADDRESS}?`)) history.replaceState(null, '', EDITOR_ADDRESS);
  }

  /** The camera too, which is not worth a write each time it moves. */
  #keepAll(): void {
    this.editor.doc.commit();
    if (this.#isEdited() || (this.#text && localStorage.getItem(STORAGE_KEY) === this.#text)) this.#write();
  }

  #isEdited(): boolean {
    return this.editor.doc.committed !== this.#entries;
  }

  #write(): void {
    const text = writeScene(this.editor.scene);
    const { committed, state } = this.editor.doc;
    this.#entries = committed;
    try {
      const stored = localStorage.getItem(STORAGE_KEY);
      const isAnotherScene = stored !== this.#text || state.opened !== this.#opened;
      if (stored !== null && isAnotherScene) setAside(stored);
      localStorage.setItem(STORAGE_KEY, text);
      this.#text = text;
      this.#opened = state.opened;
    } catch {
      if (!this.#hasWarned) notify('problem', 'This browser’s storage is full or blocked. Save the scene to keep it.');
      this.#hasWarned = true;
    }
  }
}
