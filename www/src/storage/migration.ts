// Moves the scenes that earlier releases kept in local storage into the database.

import { freeName } from '../ui/names.ts';
import { type Writing, write } from './database.ts';
import { contentsOf, newId } from './heading.ts';

const OPEN_KEY = 'sweepcast-scene';
/** The time at which the scene was replaced follows this. */
const EARLIER_PREFIX = 'sweepcast-scene/earlier/';

/**
 * Each file moves as it is, even one that cannot be read, and leaves local storage only once it is in the database.
 * Returns whether there was any.
 */
export async function moveFromLocalStorage(): Promise<boolean> {
  const files = storedFiles();
  if (files.length === 0) return false;
  await write(async (writing) => {
    for (const [key, text] of files) await add(writing, key, text);
  });
  // A tab of an earlier release may have stored more meanwhile.
  for (const [key, text] of files) if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  return true;
}

/** Keys and texts. The open scene is last, so that it counts as the last edited. */
function storedFiles(): [string, string][] {
  try {
    const keys = Object.keys(localStorage);
    const earlier = keys.filter((key) => key.startsWith(EARLIER_PREFIX)).sort();
    return [...earlier, ...keys.filter((key) => key === OPEN_KEY)].map((key) => [key, localStorage.getItem(key) ?? '']);
  } catch {
    // A browser that blocks its storage has none.
    return [];
  }
}

async function add(writing: Writing, key: string, text: string): Promise<void> {
  const [headings, bodies] = [writing.objectStore('headings'), writing.objectStore('bodies')];
  const moved = await bodies.get(key);
  // Two tabs that start together both find it.
  if (moved?.text === text) return;
  const id = moved ? newId() : key;
  const taken = new Set((await headings.getAll()).map(({ name }) => name));
  await bodies.put({ text, geometries: [] }, id);
  await headings.put({
    id,
    name: freeName(key === OPEN_KEY ? 'My scene' : 'Earlier scene', taken),
    revision: 1,
    editedAt: Date.parse(key.slice(EARLIER_PREFIX.length)) || Date.now(),
    contents: contentsOfFile(text),
    isDeleted: false,
  });
}

/** It does not open the scene, which would build its geometry. */
function contentsOfFile(text: string): string {
  try {
    return contentsOf(JSON.parse(text).colliders);
  } catch {
    return 'Unreadable';
  }
}
