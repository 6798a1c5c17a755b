// The calls that take many transforms, rays or pairs at once, in flat arrays.

import { Call } from '#core';
import { atLeast, listInRows, object } from './check.js';
import { begin, copyNumbers, MAX_WORDS, type Message } from './message.js';
import { queryOptions, writeFilter, writeRules } from './queries.js';
import { fillList } from './results.js';
import { arrays, doubles, floats } from './staging.js';
import type { RayHits } from './types.js';

/** Unlike `instanceof`, it is false for a proxy. */
const isTyped = ArrayBuffer.isView;

/** Makes a call of a world with a message. */
type Send = (call: Call, message: Message, count?: number) => number;

/** Puts the arrays of `setTransforms` in the module, and returns how many rows they have. */
export function stageTransforms(ids: unknown, positions: unknown, rotations: unknown, scales: unknown): number {
  return stageIfTyped(ids, positions, rotations, scales) || stageByMessage(ids, positions, rotations, scales);
}

function stageByMessage(ids: unknown, positions: unknown, rotations: unknown, scales: unknown): number {
  const message = begin();
  const rows = message.ids(ids, 'ids');
  message.floats(positions, 3 * rows, 'positions');
  if (rotations !== undefined) message.floats(rotations, 4 * rows, 'rotations');
  if (scales !== undefined) message.floats(scales, 3 * rows, 'scales');
  message.send();
  return rows;
}

/** Reading typed arrays runs none of the caller's code, so they need not wait in a message. 0 for anything else. */
function stageIfTyped(ids: unknown, positions: unknown, rotations: unknown, scales: unknown): number {
  const rows = ids instanceof Uint32Array && isTyped(ids) ? ids.length : 0;
  if (rows === 0 || 11 * rows > MAX_WORDS || !fits(positions, 3 * rows)) return 0;
  if (rotations !== undefined && !fits(rotations, 4 * rows)) return 0;
  if (scales !== undefined && !fits(scales, 3 * rows)) return 0;
  const scalesStart = rotations ? 8 * rows : 4 * rows;
  const length = scales ? scalesStart + 3 * rows : scalesStart;
  arrays(length).set(ids as Uint32Array);
  copyNumbers(positions, 3 * rows, floats(), rows);
  if (rotations) copyNumbers(rotations, 4 * rows, floats(), 4 * rows);
  if (scales) copyNumbers(scales, 3 * rows, floats(), scalesStart);
  // Even if a subclass has run code of its own, the module must find the room.
  arrays(length);
  return rows;
}

function fits(list: unknown, length: number): list is Float32Array {
  return list instanceof Float32Array && isTyped(list) && list.length >= length;
}

export function raycastMany(send: Send, rays: unknown, options: unknown, out?: RayHits): RayHits {
  const count = listInRows(rays, 6, 'rays', 'ray');
  const message = begin();
  message.doubles(rays as ArrayLike<unknown>, 6 * count, 'rays');
  const { ids, distances, normals } = out === undefined ? newRayHits(count) : (object(out, 'out') as object as RayHits);
  atLeast(ids, count, 'out.ids');
  atLeast(distances, count, 'out.distances');
  atLeast(normals, 3 * count, 'out.normals');

  const fields = queryOptions(options);
  const { maxDistances, excludeOwners } = fields;
  writeRules(message, fields, true).put(maxDistances === undefined ? 0 : count);
  if (maxDistances !== undefined) message.floats(maxDistances, count, 'maxDistances');
  message.put(excludeOwners === undefined ? 0 : message.ids(excludeOwners, 'excludeOwners', count));
  send(Call.RaycastMany, writeFilter(message, fields), count);

  // Any other list may have a setter, whose calls would overwrite the module's rows.
  const areTyped = isTyped(ids) && isTyped(distances) && isTyped(normals);
  const rows = areTyped ? doubles(6 * count) : doubles(6 * count).slice(0, 6 * count);
  for (let ray = 0; ray < count; ray++) {
    ids[ray] = rows[6 * ray];
    distances[ray] = rows[6 * ray + 1];
    normals[3 * ray] = rows[6 * ray + 2];
    normals[3 * ray + 1] = rows[6 * ray + 3];
    normals[3 * ray + 2] = rows[6 * ray + 4];
  }
  return out ?? { ids, distances, normals };
}

export function contacts(send: Send, pairs: unknown, out?: Float32Array): Float32Array {
  const count = listInRows(pairs, 2, 'pairs', 'pair');
  const message = begin();
  message.put(message.ids(pairs, 'pairs', 2 * count));
  const filled = out === undefined ? new Float32Array(4 * count) : out;
  atLeast(filled, 4 * count, 'out');
  return fillList(send(Call.Contacts, message), filled);
}

function newRayHits(count: number): RayHits {
  return { ids: new Uint32Array(count), distances: new Float32Array(count), normals: new Float32Array(3 * count) };
}
