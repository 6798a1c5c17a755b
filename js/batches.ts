// The queries that take many rays or pairs at once, and answer in flat arrays.

import type { World as Core } from '#core';
import { atLeast, listInRows, object } from './check.js';
import * as call from './generated/messages.js';
import { FloatsLayout, RayHitsLayout } from './generated/messages.js';
import { queryOptions } from './keys.js';
import type { Receiver } from './message.js';
import { fillList } from './results.js';
import { copyList, listLength } from './staging.js';
import type { RayHits } from './types.js';

export function raycastMany(world: Receiver<Core>, rays: unknown, options: unknown, out?: RayHits): RayHits {
  const count = listInRows(rays, 6, 'rays', 'ray');
  const { ids, distances, normals } = out === undefined ? newRayHits(count) : (object(out, 'out') as object as RayHits);
  atLeast(ids, count, 'out.ids');
  atLeast(distances, count, 'out.distances');
  atLeast(normals, 3 * count, 'out.normals');
  const reply = call.raycastMany(world, { rays, options: queryOptions(options) });

  if (ArrayBuffer.isView(ids) && ArrayBuffer.isView(distances) && ArrayBuffer.isView(normals)) {
    const found = listLength(RayHitsLayout.ids);
    copyList(RayHitsLayout.ids, Uint32Array, found, ids);
    copyList(RayHitsLayout.distances, Float64Array, found, distances);
    copyList(RayHitsLayout.normals, Float64Array, 3 * found, normals);
  } else {
    // Any other list may have a setter that makes a call, which would overwrite the reply.
    const copy = call.readRayHits(reply);
    Object.assign(ids, copy.ids);
    Object.assign(distances, copy.distances);
    Object.assign(normals, copy.normals);
  }
  return out ?? { ids, distances, normals };
}

export function contacts(world: Receiver<Core>, pairs: unknown, out?: Float32Array): Float32Array {
  const length = 4 * listInRows(pairs, 2, 'pairs', 'pair');
  if (out !== undefined) atLeast(out, length, 'out');
  const reply = call.getContacts(world, { pairs });
  if (out === undefined) return call.readFloats(reply).floats;
  fillList(FloatsLayout.floats, Float32Array, out);
  return out;
}

function newRayHits(count: number): RayHits {
  return { ids: new Uint32Array(count), distances: new Float32Array(count), normals: new Float32Array(3 * count) };
}
