// Scenes as documents in IndexedDB. Each is a scene file whose geometries are stored apart, so that an edit writes
// only the colliders, however many triangles the scene has.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import type { GeometryData } from '../colliders/geometry-data.ts';
import { parseScene, type SceneData, splitScene } from '../scene-file/format.ts';
import { writeGeometry } from '../scene-file/geometries.ts';
import { geometriesOf } from '../scene-file/limits.ts';
import { freeName } from '../ui/names.ts';
import { contentsOf, type Heading, newId } from './heading.ts';

interface Schema extends DBSchema {
  headings: { key: string; value: Heading };
  bodies: { key: string; value: { text: string; geometries: string[] } };
  geometries: { key: [scene: string, geometry: string]; value: object };
}

const STORES = ['headings', 'bodies', 'geometries'] as const;

export type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

let database: Promise<IDBPDatabase<Schema>> | undefined;
const geometryIds = new WeakMap<GeometryData, string>();

/** With the last edited first. */
export async function listScenes(): Promise<Heading[]> {
  const headings = await (await connection()).getAll('headings');
  return headings.sort((a, b) => b.editedAt - a.editedAt);
}

/** Throws a `Problem` for a scene that this release cannot read. */
export async function readScene(id: string): Promise<{ heading: Heading; scene: SceneData } | undefined> {
  const reading = (await connection()).transaction(STORES);
  const [heading, body] = await Promise.all([
    reading.objectStore('headings').get(id),
    reading.objectStore('bodies').get(id),
  ]);
  if (!heading || !body) return undefined;
  const records = await Promise.all(body.geometries.map((key) => reading.objectStore('geometries').get([id, key])));
  const scene = parseScene(body.text, records);
  for (const [index, data] of geometriesOf(scene.entries).entries()) {
    geometryIds.set(data, body.geometries[index] ?? newId());
  }
  return { heading, scene };
}

/**
 * Stores a scene, under a name that no other has. If another tab has stored it since `revision`, nothing is written
 * and the result is undefined.
 */
export function storeScene(
  { id, name, revision }: Pick<Heading, 'id' | 'name' | 'revision'>,
  scene: SceneData,
): Promise<Heading | undefined> {
  const { text, geometries } = splitScene(scene);
  const missing = new Map(geometries.map((data) => [idOf(data), data]));
  return write(async (writing) => {
    const store = writing.objectStore('geometries');
    const [headings, keys] = await Promise.all([writing.objectStore('headings').getAll(), store.getAllKeys(allOf(id))]);
    if (headings.some((other) => other.id === id && other.revision !== revision)) return undefined;
    const taken = new Set(headings.filter((other) => other.id !== id).map((other) => other.name));
    const heading = {
      id,
      name: freeName(name, taken),
      revision: revision + 1,
      editedAt: Date.now(),
      contents: contentsOf(scene.entries),
      isDeleted: false,
    };
    for (const [, key] of keys) if (!missing.delete(key)) await store.delete([id, key]);
    for (const [key, data] of missing) await store.put(writeGeometry(data), [id, key]);
    await writing.objectStore('bodies').put({ text, geometries: geometries.map(idOf) }, id);
    await writing.objectStore('headings').put(heading);
    return heading;
  });
}

/** Puts a scene in the bin, or takes it out. */
export function setDeleted(id: string, isDeleted: boolean): Promise<void> {
  return write(async (writing) => {
    const heading = await writing.objectStore('headings').get(id);
    if (heading) await writing.objectStore('headings').put({ ...heading, isDeleted });
  });
}

/** Erases those of these scenes that are still in the bin. */
export function eraseScenes(ids: string[]): Promise<void> {
  return write(async (writing) => {
    for (const id of ids) {
      if (!(await writing.objectStore('headings').get(id))?.isDeleted) continue;
      await writing.objectStore('headings').delete(id);
      await writing.objectStore('bodies').delete(id);
      await writing.objectStore('geometries').delete(allOf(id));
    }
  });
}

/** Makes all of a change or none of it. Tabs take turns. */
export async function write<Result>(change: (writing: Writing) => Promise<Result>): Promise<Result> {
  const writing = (await connection()).transaction(STORES, 'readwrite');
  const changing = change(writing).catch((error) => {
    if (!writing.error) writing.abort();
    throw error;
  });
  const [result] = await Promise.all([changing, writing.done]);
  return result;
}

async function connection(): Promise<IDBPDatabase<Schema>> {
  // Clearing a site's data ends its connections, and a later try may succeed where one has failed.
  const forget = () => {
    database = undefined;
  };
  database ??= openDB<Schema>('sweepcast', 1, {
    upgrade(created) {
      created.createObjectStore('headings', { keyPath: 'id' });
      created.createObjectStore('bodies');
      created.createObjectStore('geometries');
    },
    terminated: forget,
  });
  database.catch(forget);
  return database;
}

function idOf(data: GeometryData): string {
  const id = geometryIds.get(data) ?? newId();
  geometryIds.set(data, id);
  return id;
}

/** The keys of one scene's geometries. An array sorts after every string. */
function allOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}
