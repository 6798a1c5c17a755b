// A collider as a file holds it: what `World.add` takes, with a name and a spin, and with a geometry by its number.

import { SweepcastError, World } from 'sweepcast';
import { kindOf, SHAPE_KINDS } from '../colliders/catalogue.ts';
import { DEFAULTS, describe, type Entry } from '../colliders/entry.ts';
import { dataOf } from '../colliders/geometry-cache.ts';
import type { GeometryData } from '../colliders/geometry-data.ts';
import { geometriesOf } from './limits.ts';
import { Problem } from './problem.ts';
import { colliderSchema, parsed, TYPED } from './schema.ts';

const SCHEMAS = Object.fromEntries(SHAPE_KINDS.map((kind) => [kind.type, colliderSchema(kind)]));

/** Made on first use, which is after `init`. */
let trialWorld: World | undefined;

export function readRecord(record: unknown, geometries: GeometryData[]): Entry {
  const kind = kindOf(parsed(TYPED, record).type);
  const fields = Object.entries(parsed(SCHEMAS[kind.type], record));
  const shape = Object.fromEntries(fields.filter(([key]) => key in kind.initial));
  if ('geometry' in shape) shape.geometry = geometryAt(shape.geometry as number, kind.type, geometries);
  return { ...Object.fromEntries(fields.filter(([key]) => !(key in shape))), shape } as Entry;
}

/** Leaves out what has its default value. */
export function writeRecord(entry: Entry, geometries: GeometryData[]): Record<string, unknown> {
  const keys = Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[];
  const options = keys.filter((key) => String(entry[key]) !== String(DEFAULTS[key])).map((key) => [key, entry[key]]);
  const data = dataOf(entry.shape);
  const { rounding, ...fields } = entry.shape;
  const shape = { ...fields, ...(data && { geometry: geometries.indexOf(data) }), ...(rounding && { rounding }) };
  return { name: entry.name, type: entry.type, ...shape, ...Object.fromEntries(options) };
}

/** Throws a `Problem` if the package refuses it. */
export function tryOut(entry: Entry): void {
  try {
    trialWorld ??= new World();
    trialWorld.remove(trialWorld.add(describe(entry)));
  } catch (error) {
    throw error instanceof SweepcastError ? new Problem(error.message) : error;
  }
}

/** Edits pass the checks that files do, so whatever can be made can be opened again. Throws a `Problem`. */
export function checked(entry: Entry): Entry {
  const geometries = geometriesOf([entry]);
  tryOut(readRecord(writeRecord(entry, geometries), geometries));
  return entry;
}

/** Geometries are told apart by identity, so their size costs nothing. */
export function isSameEntry(a: Entry, b: Entry): boolean {
  const geometries = geometriesOf([a, b]);
  return JSON.stringify(writeRecord(a, geometries)) === JSON.stringify(writeRecord(b, geometries));
}

function geometryAt(index: number, type: string, geometries: GeometryData[]): GeometryData {
  const data = geometries.at(index);
  if (!data) throw new Problem(`geometry is ${index}, but there is no geometries[${index}]`);
  if (data.type !== type) throw new Problem(`type is "${type}", but geometries[${index}] has type "${data.type}"`);
  return data;
}
