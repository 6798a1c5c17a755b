// A scene that the browser's storage would not take. It is held here while the page lasts, so that a visit to another
// scene does not lose it, and the browser asks before the page is left.

import type { Entry } from '../colliders/entry.ts';
import type { SceneData } from '../scene-file/format.ts';

export interface KeptScene {
  scene: SceneData;
  /** The scene as it was last stored, if it ever was. */
  text?: string;
}

let held: KeptScene | undefined;
let downloaded: Entry[] = [];

export function unstoredScene(): KeptScene | undefined {
  return held;
}

/** With nothing, it lets go. */
export function holdUnstored(kept?: KeptScene): void {
  held = kept;
  if (kept) addEventListener('beforeunload', askBeforeLeaving);
  else removeEventListener('beforeunload', askBeforeLeaving);
}

export function noteDownload({ entries }: SceneData): void {
  downloaded = entries;
}

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  const entries = held?.scene.entries ?? [];
  const isInFile = entries.length === downloaded.length && entries.every((entry, index) => entry === downloaded[index]);
  if (!isInFile) event.preventDefault();
}
