// The scene file, which `docs/playground.md` describes. Every version that was ever written must stay readable.

import * as v from 'valibot';
import type { Entry } from '../colliders/entry.ts';
import type { GeometryData } from '../colliders/geometry-data.ts';
import type { Viewpoint } from '../stage/viewpoint.ts';
import { readGeometry, writeGeometry } from './geometries.ts';
import { checkRoom, geometriesOf, MOST_COLLIDERS } from './limits.ts';
import { Problem, shortened, within } from './problem.ts';
import { readRecord, tryOut, writeRecord } from './records.ts';
import { CAMERA, parsed } from './schema.ts';

const FORMAT = 'sweepcast-scene';
const VERSION = 3;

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
  version: v.pipe(v.number(), v.minValue(1, `from 1 to ${VERSION}`)),
  camera: v.optional(CAMERA),
  colliders: RECORDS,
  geometries: v.optional(RECORDS, []),
});

/** Throws a `Problem` that names the first thing wrong. `geometries` are the records that `splitScene` left out. */
export function parseScene(text: string, geometries: unknown[] = []): SceneData {
  const json = parseJson(text);
  if (!v.is(v.object({ format: v.literal(FORMAT) }), json)) {
    throw new Problem(`it is not a Sweepcast scene, which would have "format": "${FORMAT}"`);
  }
  const { version } = parsed(HEADER, json);
  if (version > VERSION) {
    throw new Problem(`it has version ${version}, and this playground reads up to version ${VERSION}. Use a newer one`);
  }
  if (version === 1) parsed(VERSION_1, json);
  // Each version has only added shapes, and keys that may be left out.
  return readScene({ ...json, ...(geometries.length > 0 && { geometries }) });
}

export function writeScene(scene: SceneData): string {
  const used = geometriesOf(scene.entries);
  const file = { ...withoutGeometries(scene, used), geometries: used.length > 0 ? used.map(writeGeometry) : undefined };
  const oneLine = (list: string) => `[${JSON.parse(list).join(', ')}]`;
  // In a file, a bare U+FFFD is taken for a sign of the wrong encoding.
  return `${JSON.stringify(file, null, 2)}\n`.replace(/\[\n[-+.,e\d\s]+\]/g, oneLine).replaceAll('\ufffd', '\\ufffd');
}

/** The file without its list of geometries, and what that list would hold. */
export function splitScene(scene: SceneData): { text: string; geometries: GeometryData[] } {
  const geometries = geometriesOf(scene.entries);
  return { text: JSON.stringify(withoutGeometries(scene, geometries)), geometries };
}

function withoutGeometries({ camera, entries }: SceneData, geometries: GeometryData[]): object {
  const colliders = entries.map((entry) => writeRecord(entry, geometries));
  return { format: FORMAT, version: VERSION, camera, colliders };
}

function parseJson(text: string): unknown {
  if (text.trim() === '') throw new Problem('it is empty');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(`it is not valid JSON. ${(error as Error).message}`);
  }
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
