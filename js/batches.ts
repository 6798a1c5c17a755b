// The calls that take many rays, pairs or characters at once, and answer in flat arrays.

import type { World as Core } from '#core';
import { atLeast, listInRows, object } from './check.js';
import * as call from './generated/messages.js';
import { FloatsLayout, MovesLayout, RayHitsLayout } from './generated/messages.js';
import { queryOptions } from './keys.js';
import type { Receiver } from './message.js';
import { fillList } from './results.js';
import { copyList, listLength } from './staging.js';
import type { Moves, RayHits } from './types.js';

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
    fillFromCopy({ ids, distances, normals }, call.readRayHits(reply));
  }
  return out ?? { ids, distances, normals };
}

export function moveMany(
  world: Receiver<Core>,
  ids: unknown,
  displacements: unknown,
  options: unknown,
  out?: Moves,
): Moves {
  const count = listInRows(ids, 1, 'ids', 'id');
  const { positions, carried, grounds, flags } =
    out === undefined ? newMoves(count) : (object(out, 'out') as object as Moves);
  atLeast(positions, 3 * count, 'out.positions');
  atLeast(carried, 3 * count, 'out.carried');
  atLeast(grounds, count, 'out.grounds');
  atLeast(flags, count, 'out.flags');
  const reply = call.moveMany(world, { ids, displacements, options: queryOptions(options) });

  const { isView } = ArrayBuffer;
  if (isView(positions) && isView(carried) && isView(grounds) && isView(flags)) {
    const moved = listLength(MovesLayout.grounds);
    copyList(MovesLayout.positions, Float32Array, 3 * moved, positions);
    copyList(MovesLayout.carried, Float32Array, 3 * moved, carried);
    copyList(MovesLayout.grounds, Uint32Array, moved, grounds);
    copyList(MovesLayout.flags, Uint32Array, moved, flags);
  } else {
    fillFromCopy({ positions, carried, grounds, flags }, call.readMoves(reply));
  }
  return out ?? { positions, carried, grounds, flags };
}

export function contacts(world: Receiver<Core>, pairs: unknown, out?: Float32Array): Float32Array {
  const length = 4 * listInRows(pairs, 2, 'pairs', 'pair');
  if (out !== undefined) atLeast(out, length, 'out');
  const reply = call.getContacts(world, { pairs });
  if (out === undefined) return call.readFloats(reply).floats;
  fillList(FloatsLayout.floats, Float32Array, out);
  return out;
}

/** A list that is not a typed array may have a setter that makes a call, which would overwrite the reply itself. */
function fillFromCopy<K extends string>(lists: Record<K, object>, copy: Record<K, object>): void {
  for (const key in lists) Object.assign(lists[key], copy[key]);
}

function newMoves(count: number): Moves {
  const [positions, carried] = [new Float32Array(3 * count), new Float32Array(3 * count)];
  return { positions, carried, grounds: new Uint32Array(count), flags: new Uint8Array(count) };
}

function newRayHits(count: number): RayHits {
  return { ids: new Uint32Array(count), distances: new Float32Array(count), normals: new Float32Array(3 * count) };
}
