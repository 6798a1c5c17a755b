import type { SceneData } from '../scene-file/format.ts';
import { Problem } from '../scene-file/problem.ts';
import { listScenes, readScene, setDeleted } from '../storage/database.ts';
import { guardUnstored, isSameList, KeptScene, unstored } from '../storage/kept-scene.ts';
import { moveFromLocalStorage } from '../storage/migration.ts';
import { sceneOfTab, setSceneOfTab } from '../storage/tab.ts';
import { notify } from '../ui/notice.ts';
import type { Editor } from './editor.ts';
import { example } from './example.ts';
import { EDITOR_ADDRESS } from './sharing.ts';

export function exampleScene(): KeptScene {
  return new KeptScene('Example', example());
}

export function emptyScene(): KeptScene {
  return new KeptScene('Untitled', { camera: example().camera, entries: [] });
}

/** Keeps each scene that the editor shows as a document of its own. Undo goes back through several. */
export class Library {
  /** Settles when the editor shows this tab's scene. */
  readonly ready: Promise<void>;
  /** By the `opened` of the editor's states. */
  readonly #kept = new Map<SceneData, KeptScene>();
  #current: KeptScene | undefined;
  /** A link's scene, for as long as the address holds it. */
  #linked: KeptScene | undefined;

  constructor(
    readonly editor: Editor,
    readonly signal: AbortSignal,
  ) {
    this.ready = this.#start();
    const finish = () => {
      // The name field reports what has been typed only when it loses the focus.
      document.querySelector<HTMLElement>('.nameplate :focus')?.blur();
      editor.doc.commit();
      this.update();
      this.#remember();
    };
    // The first is in time to have the browser ask. Phones send only the second.
    const ask = (event: BeforeUnloadEvent) => {
      finish();
      guardUnstored(event);
    };
    addEventListener('beforeunload', ask, { signal });
    addEventListener('pagehide', finish, { signal });
    signal.addEventListener('abort', finish);
  }

  get current(): KeptScene {
    return this.#kept.get(this.editor.doc.state.opened) as KeptScene;
  }

  /**
   * Opens a scene, as a step that can be undone. A link's scene stays in the address until it is edited, so that a reload opens it
   * again, with the tab's own scene behind it.
   */
  show(kept: KeptScene, source?: 'link'): void {
    this.editor.doc.commit();
    this.update();
    if (source === 'link') this.#linked = kept;
    this.editor.open(this.#register(kept), (opened) => this.#kept.get(opened)?.id === kept.id);
    this.update();
  }

  /** Throws a `Problem` if it cannot be read. */
  async read(id: string): Promise<KeptScene | undefined> {
    const pending = [...unstored].find((kept) => kept.id === id);
    if (pending) return pending;
    const stored = await readScene(id);
    if (!stored || stored.heading.isDeleted) return undefined;
    const { name, revision } = stored.heading;
    const known = [...this.#kept.values()].find((kept) => kept.id === id && kept.revision === revision);
    return known ?? new KeptScene(name, stored.scene, id, revision);
  }

  rename(name: string): void {
    if (name === '' || name === this.current.name) return;
    this.current.name = name;
    this.current.store();
  }

  /** Puts a scene in the bin. If it is the one on screen, an empty one takes its place. */
  async delete(id: string): Promise<void> {
    if (this.current.id === id) this.show(emptyScene());
    await setDeleted(id, true);
  }

  /** Call this every frame. */
  update(): void {
    const kept = this.#kept.get(this.editor.doc.state.opened);
    if (!kept) return;
    const { scene } = this.editor;
    if (!isSameList(scene.entries, kept.scene.entries)) {
      kept.scene = scene;
      kept.store();
    }
    if (kept !== this.#current && this.#current) this.#rescue(kept);
    this.#current = kept;
    if (this.#linked && (kept !== this.#linked || kept.status !== 'draft')) {
      this.#linked = undefined;
      if (!this.signal.aborted) history.replaceState(null, '', EDITOR_ADDRESS);
    }
    if (kept.id !== sceneOfTab()?.id) this.#remember();
  }

  async #start(): Promise<void> {
    const tab = sceneOfTab();
    let [kept, problem]: [KeptScene?, string?] = [];
    try {
      kept = await this.#sceneOfLastVisit(tab?.id);
    } catch (error) {
      // A browser that blocks its storage is reported later, when there is something to lose.
      if (error instanceof Problem) problem = error.message;
    }
    if (this.signal.aborted) return;
    kept ??= tab?.isEmpty ? emptyScene() : exampleScene();
    if (tab && (tab.id === kept.id || kept.status === 'draft')) kept.scene = { ...kept.scene, camera: tab.camera };
    this.editor.begin(this.#register(kept));
    this.update();
    if (problem) this.editor.report('problem', `Cannot open the scene from your last visit: ${problem}.`);
  }

  /** A new tab has no scene of its own, and takes the one that was edited last. */
  async #sceneOfLastVisit(own: string | undefined): Promise<KeptScene | undefined> {
    const hasMoved = await moveFromLocalStorage().catch(() => {
      const cause = 'this browser’s storage is full or blocked';
      notify('problem', `Cannot move your earlier scenes to My scenes: ${cause}. They wait for your next visit.`);
    });
    if (own !== undefined && !hasMoved) return this.read(own);
    const last = (await listScenes()).find(({ isDeleted }) => !isDeleted);
    return last && this.read(last.id);
  }

  #register(kept: KeptScene): SceneData {
    const opened = { ...kept.scene };
    this.#kept.set(opened, kept);
    return opened;
  }

  /** Undo can bring back a scene that has been deleted since, which must then be stored again. */
  async #rescue(kept: KeptScene): Promise<void> {
    if (kept.status !== 'stored') return;
    const headings = await listScenes().catch(() => []);
    if (kept === this.#current && !headings.some(({ id, isDeleted }) => id === kept.id && !isDeleted)) kept.store();
  }

  #remember(): void {
    const kept = this.#current;
    if (!kept || kept === this.#linked) return;
    setSceneOfTab({ id: kept.id, isEmpty: kept.scene.entries.length === 0, camera: this.editor.stage.rig.viewpoint });
  }
}
