import type { Entry } from '../colliders/entry.ts';
import type { SceneData } from '../scene-file/format.ts';
import { notify } from '../ui/notice.ts';
import { storeScene } from './database.ts';
import { contentsOf, type Heading, newId } from './heading.ts';
import { belongsToAnotherTab } from './tab.ts';

/** Scenes with edits that the database does not have. They are held here for as long as the page lasts. */
export const unstored = new Set<KeptScene>();

let withdrawWarning: (() => void) | undefined;

/** A named scene, which is stored in the browser at each edit. */
export class KeptScene {
  /** A draft has had no edit, and is not stored. */
  status: 'draft' | 'storing' | 'stored' | 'failed';
  #hasMore = false;
  #downloaded: Entry[] | undefined;

  constructor(
    public name: string,
    public scene: SceneData,
    public id = newId(),
    public revision = 0,
  ) {
    this.status = revision > 0 ? 'stored' : 'draft';
  }

  get heading(): Heading {
    const { id, name, revision, scene } = this;
    return { id, name, revision, editedAt: Date.now(), contents: contentsOf(scene.entries), isDeleted: false };
  }

  /** Whether leaving the page would lose an edit. */
  get isAtRisk(): boolean {
    return unstored.has(this) && !(this.#downloaded && isSameList(this.#downloaded, this.scene.entries));
  }

  noteDownload(): void {
    this.#downloaded = this.scene.entries;
  }

  /** Edits that come during a write are stored together after it. */
  async store(): Promise<void> {
    this.#hasMore = true;
    if (this.status === 'storing') return;
    const hadFailed = this.status === 'failed';
    this.status = 'storing';
    setUnstored(this, true);
    try {
      while (this.#hasMore) await this.#write();
      this.status = 'stored';
      setUnstored(this, false);
      // There may be room for the others now.
      if (hadFailed) retryFailed();
    } catch (error) {
      this.status = 'failed';
      if (!hadFailed) withdrawWarning = notify('problem', whyNotStored(error));
    }
  }

  async #write(): Promise<void> {
    this.#hasMore = false;
    const { name, scene } = this;
    let heading = (await belongsToAnotherTab(this.id)) ? undefined : await storeScene(this, scene);
    if (!heading) {
      heading = (await storeScene({ id: newId(), name, revision: 0 }, scene)) as Heading;
      notify(
        'news',
        `Another tab has this scene open or has changed it, so your edits go to a copy: "${heading.name}".`,
      );
    }
    this.id = heading.id;
    this.revision = heading.revision;
    if (this.name === name) this.name = heading.name;
  }
}

export async function retryFailed(): Promise<void> {
  await Promise.all([...unstored].filter(({ status }) => status === 'failed').map((kept) => kept.store()));
}

export function isSameList(a: Entry[], b: Entry[]): boolean {
  return a.length === b.length && a.every((entry, index) => entry === b[index]);
}

/** Has the browser ask before the page is left, if that would lose an edit. */
export function guardUnstored(event: BeforeUnloadEvent): void {
  if ([...unstored].some((kept) => kept.isAtRisk)) event.preventDefault();
}

function setUnstored(kept: KeptScene, isUnstored: boolean): void {
  if (isUnstored) unstored.add(kept);
  else unstored.delete(kept);
  if (unstored.size > 0) addEventListener('beforeunload', guardUnstored);
  else {
    removeEventListener('beforeunload', guardUnstored);
    withdrawWarning?.();
  }
}

function whyNotStored(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const advice = isFull ? ', or make room under My scenes' : '';
  return `This browser’s storage is ${isFull ? 'full' : 'blocked'}, so a reload would lose the scene. Save it${advice}.`;
}
