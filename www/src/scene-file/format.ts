// The scene file, which `docs/playground.md` describes. Every version that was ever written must stay readable.

import * as v from 'valibot';
import type { Entry } from '../colliders/entry.ts';
import type { Viewpoint } from '../stage/viewpoint.ts';
import { readGeometry, writeGeometry } from './geometries.ts';
import { checkRoom, geometriesOf, MOST_COLLIDERS } from './limits.ts';
import { Problem, shortened } from './problem.ts';
import { readRecord, tryOut, writeRecord } from './records.ts';
import { CAMERA, parsed } from './schema.ts';

const FORMAT = 'sweepcast-scene';
const VERSION = 2;

export interface SceneData {
  camera?: Viewpoint;
  entries: Entry[];
}

const HEADER = v.object({ version: v.pipe(v.number('a whole number'), v.integer('a whole number')) });

const RECORDS = v.pipe(
  v.array(v.unknown(), 'a list'),
  v.maxLength(MOST_COLLIDERS, `a list of ${MOST_COLLIDERS} at most`),
);

const VERSION_1 = v.strictObject({
  format: v.literal(FORMAT),
  version: v.literal(1),
  camera: v.optional(v.unknown()),
  colliders: RECORDS,
});

const SCENE = v.strictObject({
  format: v.literal(FORMAT),
  version: v.literal(VERSION, `from 1 to ${VERSION}`),
  camera: v.optional(CAMERA),
  colliders: RECORDS,
  geometries: v.optional(RECORDS, []),
});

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
  return readScene(version === 1 ? fromVersion1(json) : json);
}

export function writeScene({ camera, entries }: SceneData): string {
  const used = geometriesOf(entries);
  const colliders = entries.map((entry) => writeRecord(entry, used));
  const geometries = used.length > 0 ? used.map(writeGeometry) : undefined;
  const scene = { format: FORMAT, version: VERSION, camera, colliders, geometries };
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

/** Version 2 added shapes and the list of geometries, and changed nothing that version 1 had. */
function fromVersion1(json: unknown): unknown {
  return { ...parsed(VERSION_1, json), version: 2 };
}

function readScene(json: unknown): SceneData {
  const { camera, colliders, geometries: records } = parsed(SCENE, json);
  const geometries = records.map((record, index) => within(`geometries[${index}]`, () => readGeometry(record)));
  const places = colliders.map(placeOfCollider);
  const entries = colliders.map((record, index) => within(places[index], () => readRecord(record, geometries)));
  // Before the package builds anything.
  checkRoom(entries);
  for (const [index, entry] of entries.entries()) within(places[index], () => tryOut(entry));
  return { camera: camera as Viewpoint | undefined, entries };
}

function placeOfCollider(record: unknown, index: number): string {
  const name = v.is(v.object({ name: v.string() }), record) ? ` ("${shortened(record.name)}")` : '';
  return `collider ${index + 1}${name}`;
}

/** Adds the place to any `Problem`. */
function within<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Problem ? new Problem(`in ${place}, ${error.message}`) : error;
  }
}
