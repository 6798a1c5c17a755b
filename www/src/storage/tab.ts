// Which scene this tab has open, for a reload and for other tabs to know.

import type { Viewpoint } from '../stage/viewpoint.ts';

const SESSION_KEY = 'sweepcast-tab';
const LOCK_PREFIX = 'sweepcast-scene/';

export interface TabScene {
  id: string;
  /** For a scene that has not been edited, and so is not stored: whether it is empty, or else the example. */
  isEmpty: boolean;
  camera: Viewpoint;
}

interface Lock {
  id: string;
  isHeld: Promise<boolean>;
  release(): void;
}

let shown: TabScene | undefined;
let lock: Lock | undefined;

export function sceneOfTab(): TabScene | undefined {
  try {
    return shown ?? JSON.parse(sessionStorage.getItem(SESSION_KEY) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

export function setSceneOfTab(scene: TabScene): void {
  shown = scene;
  if (lock?.id !== scene.id) {
    lock?.release();
    lock = requestLock(scene.id);
  }
  try {
    sessionStorage.setItem(SESSION_KEY, JSON.stringify(scene));
  } catch {
    // A browser that blocks its storage is reported when there is an edit to lose.
  }
}

/** Whether another tab opened this tab's scene first, and still has it open. */
export async function belongsToAnotherTab(id: string): Promise<boolean> {
  if (lock?.id !== id || (await lock.isHeld) || lock.id !== id) return false;
  lock = requestLock(id);
  return !(await lock.isHeld);
}

/** The ids of the scenes that other tabs have open. */
export async function scenesOfOtherTabs(): Promise<string[]> {
  const own = (await lock?.isHeld) && lock?.id;
  const locks = await navigator.locks?.query().catch(() => undefined);
  const names = (locks?.held ?? []).map(({ name = '' }) => name).filter((name) => name.startsWith(LOCK_PREFIX));
  return names.map((name) => name.slice(LOCK_PREFIX.length)).filter((id) => id !== own);
}

/** A page that is served without HTTPS has no locks. Revisions still keep its tabs from overwriting one another. */
function requestLock(id: string): Lock {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const isHeld = new Promise<boolean>((resolve) => {
    const hold = (granted: unknown) => {
      resolve(granted !== null);
      return granted && released;
    };
    if (!navigator.locks) resolve(true);
    else navigator.locks.request(LOCK_PREFIX + id, { ifAvailable: true }, hold).catch(() => resolve(true));
  });
  return { id, isHeld, release };
}
