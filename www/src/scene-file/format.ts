// The scene file, which `docs/playground.md` describes. Every version that was ever written must stay readable.

import * as v from 'valibot';
import type { Entry } from '../colliders/entry.ts';
import type { Viewpoint } from '../stage/viewpoint.ts';
import { Problem, shortened } from './problem.ts';
import { readRecord, writeRecord } from './records.ts';
import { CAMERA, parsed } from './schema.ts';

const FORMAT = 'sweepcast-scene';
const VERSION = 1;
const MOST_BYTES = 5_000_000;
export const MOST_COLLIDERS = 1000;

export interface SceneData {
  camera?: Viewpoint;
  entries: Entry[];
}

const HEADER = v.object({ version: v.pipe(v.number('a whole number'), v.integer('a whole number')) });

const SCENE = v.strictObject({
  format: v.literal(FORMAT),
  version: v.literal(VERSION, `${VERSION}`),
  camera: v.optional(CAMERA),
  colliders: v.pipe(v.array(v.unknown(), 'a list'), v.maxLength(MOST_COLLIDERS, `a list of ${MOST_COLLIDERS} at most`)),
});

export function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new Problem(`it is larger than the limit of ${MOST_BYTES / 1e6} MB`);
}

/** Throws a `Problem` that names the first thing wrong. */
export function parseScene(text: string): SceneData {
  const json = parseJson(text);
  if (!v.is(v.object({ format: v.literal(FORMAT) }), json)) {
    throw new Problem(`it is not a Sweepcast scene, which would have "format": "${FORMAT}"`);
  }
  const { version } = parsed(HEADER, json);
  if (version > VERSION) {
    throw new Problem(`it has version ${version}, and this playground reads up to version ${VERSION}. Use a newer one`);
  }
  const { camera, colliders } = parsed(SCENE, json);
  return { camera: camera as Viewpoint | undefined, entries: colliders.map(readCollider) };
}

export function writeScene({ camera, entries }: SceneData): string {
  const scene = { format: FORMAT, version: VERSION, camera, colliders: entries.map(writeRecord) };
  const oneLine = (list: string) => `[${JSON.parse(list).join(', ')}]`;
  // In a file, a bare U+FFFD is taken for a sign of the wrong encoding.
  return `${JSON.stringify(scene, null, 2)}\n`.replace(/\[\n[-+.,e\d\s]+\]/g, oneLine).replaceAll('\ufffd', '\\ufffd');
}

function parseJson(text: string): unknown {
  if (text.trim() === '') throw new Problem('it is empty');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(`it is not valid JSON. ${(error as Error).message}`);
  }
}

function readCollider(record: unknown, index: number): Entry {
  try {
    return readRecord(record);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const name = v.is(v.object({ name: v.string() }), record) ? ` ("${shortened(record.name)}")` : '';
    throw new Problem(`in collider ${index + 1}${name}, ${error.message}`);
  }
}
