import { parseScene, type SceneData, writeScene } from '../scene-file/format.ts';
import { trianglesIn } from '../scene-file/limits.ts';
import { Problem } from '../scene-file/problem.ts';
import { notify } from '../ui/notice.ts';
import type { Entries } from './document.ts';
import { earlierScenes, setAside } from './earlier-scenes.ts';
import type { Editor } from './editor.ts';
import { EDITOR_ADDRESS } from './sharing.ts';
import { holdUnstored, type KeptScene, unstoredScene } from './unstored-scene.ts';

const STORAGE_KEY = 'sweepcast-scene';
/** Browsers give a site about 5 MB, and a triangle takes about 20 bytes. A hopeless scene is not even written out. */
const TRIANGLES = { slow: 15_000, large: 60_000, hopeless: 600_000 };
const PAUSE_MILLISECONDS = 1000;

export function loadStoredScene(): KeptScene | undefined {
  if (unstoredScene()) return unstoredScene();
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
  /** Whether the storage would not take the scene on screen. */
  hasFailed = unstoredScene() !== undefined;
  /** The scene on screen as it was stored, if it ever was. */
  #text: string | undefined;
  #entries: Entries;
  #opened: SceneData;
  #triedAt = 0;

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
    this.hasFailed = false;
  }

  keepEdits(): void {
    if (!this.#isEdited()) return;
    if (!this.#mayWait()) this.#write();
    // Or a reload would open the link's scene over the edited one.
    if (location.hash.startsWith(`${EDITOR_ADDRESS}?`)) history.replaceState(null, '', EDITOR_ADDRESS);
  }

  /** For when room has been made. */
  tryAgain(): void {
    if (this.hasFailed) this.#write();
  }

  /** The camera too, which is not worth a write each time it moves. */
  #keepAll(): void {
    this.editor.doc.commit();
    if (this.#isEdited() || this.hasFailed || (this.#text && localStorage.getItem(STORAGE_KEY) === this.#text)) {
      this.#write();
    }
  }

  #isEdited(): boolean {
    return this.editor.doc.committed !== this.#entries;
  }

  /** A run of small edits to a large scene is stored once in a while. What adds to it may not fit, so never waits. */
  #mayWait(): boolean {
    const { committed, state } = this.editor.doc;
    const isSmallEdit = state.opened === this.#opened && committed.size === this.#entries.size;
    const isSlow = trianglesIn([...committed.values()]) > TRIANGLES.slow;
    return isSmallEdit && isSlow && performance.now() - this.#triedAt < PAUSE_MILLISECONDS;
  }

  #write(): void {
    const { scene, doc } = this.editor;
    const isAnotherScene = doc.state.opened !== this.#opened;
    if (isAnotherScene) this.#text = undefined;
    const text = store(scene, this.#text);
    if (!text && (isAnotherScene || !this.hasFailed)) notify('problem', whyNotStored(scene));
    this.hasFailed = !text;
    this.#text = text ?? this.#text;
    this.#entries = doc.committed;
    this.#opened = doc.state.opened;
    this.#triedAt = performance.now();
    holdUnstored(text ? undefined : { scene, text: this.#text });
  }
}

/** Returns the text that is now stored, if it could be. What it replaces is set aside, unless that is `ownText`. */
function store(scene: SceneData, ownText: string | undefined): string | undefined {
  if (trianglesIn(scene.entries) > TRIANGLES.hopeless) return undefined;
  const text = writeScene(scene);
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored === null || stored === ownText) localStorage.setItem(STORAGE_KEY, text);
    else replace(stored, text);
    return text;
  } catch {
    return undefined;
  }
}

/** In this order, the old scene never needs room twice. If there is none for both, it stays as it was. */
function replace(stored: string, text: string): void {
  localStorage.setItem(STORAGE_KEY, text);
  try {
    setAside(stored);
  } catch (error) {
    localStorage.setItem(STORAGE_KEY, stored);
    throw error;
  }
}

function whyNotStored(scene: SceneData): string {
  const isLarge = trianglesIn(scene.entries) > TRIANGLES.large;
  const cause = isLarge
    ? 'The scene is too large for this browser’s storage'
    : 'This browser’s storage is full or blocked';
  const advice = earlierScenes().length > 0 ? ', or make room under Earlier' : '';
  return `${cause}, so a reload would lose it. Save the scene to keep it${advice}.`;
}
