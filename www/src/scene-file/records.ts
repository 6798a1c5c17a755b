// A collider as a file holds it: what `World.add` takes, with a name and a spin.

import { SweepcastError, World } from 'sweepcast';
import { kindOf, SHAPE_KINDS } from '../colliders/catalogue.ts';
import { DEFAULTS, describe, type Entry } from '../colliders/entry.ts';
import { Problem } from './problem.ts';
import { colliderSchema, parsed, TYPED } from './schema.ts';

const SCHEMAS = Object.fromEntries(SHAPE_KINDS.map((kind) => [kind.type, colliderSchema(kind)]));

/** Made on first use, which is after `init`. */
let trialWorld: World | undefined;

export function readRecord(record: unknown): Entry {
  const kind = kindOf(parsed(TYPED, record).type);
  const fields = Object.entries(parsed(SCHEMAS[kind.type], record));
  const shape = Object.fromEntries(fields.filter(([key]) => key in kind.initial));
  const entry = { ...Object.fromEntries(fields.filter(([key]) => !(key in shape))), shape } as Entry;
  try {
    trialWorld ??= new World();
    trialWorld.remove(trialWorld.add(describe(entry)));
  } catch (error) {
    throw error instanceof SweepcastError ? new Problem(error.message) : error;
  }
  return entry;
}

/** Leaves out what has its default value. */
export function writeRecord(entry: Entry): Record<string, unknown> {
  const keys = Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[];
  const options = keys.filter((key) => String(entry[key]) !== String(DEFAULTS[key])).map((key) => [key, entry[key]]);
  return { name: entry.name, type: entry.type, ...entry.shape, ...Object.fromEntries(options) };
}

/** Edits pass the checks that files do, so whatever can be made can be opened again. Throws a `Problem`. */
export function checked(entry: Entry): Entry {
  return readRecord(writeRecord(entry));
}
