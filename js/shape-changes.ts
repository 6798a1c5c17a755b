// How `set` changes a shape: what is given replaces, and the rest is kept for as long as it still fits.

import { type Fields, lengthOf } from './check.js';
import { invalid } from './errors.js';
import { SHAPE_FIELDS } from './generated/messages.js';
import { unpacked } from './grids.js';
import { withCheckedLists } from './shapes.js';

const SHAPE_KEYS = ['type', ...new Set(Object.values(SHAPE_FIELDS).flat())];
const PER_VERTEX = ['indices', 'joints', 'weights', 'morphs'];
const LISTS = ['points', 'vertices', 'heights', 'holes', 'cells', 'parts', ...PER_VERTEX];

/**
 * The complete shape that a collider has after `changes`, or undefined if they leave its shape alone. `current` returns the
 * collider's shape now. Its lists cost a copy, and are empty unless they are asked for.
 */
export function changedShape(changes: Fields, current: (withLists: boolean) => Fields): Fields | undefined {
  const given = SHAPE_KEYS.filter((key) => key !== 'type' && changes[key] !== undefined);
  if (given.length === 0 && changes.type === undefined) return undefined;
  const old = changes.type === 'geometry' ? undefined : current(false);
  if (!old || (changes.type !== undefined && changes.type !== old.type)) return withCheckedLists(changes, '');
  if (given.length === 0) return undefined;

  const hasLists = (type: unknown) => fieldsOf(type).some((key) => LISTS.includes(key));
  const isHandle = changes.type === undefined && changes.geometry !== undefined && hasLists(old.type);
  const type = isHandle ? 'geometry' : old.type;
  const stray = given.find((key) => !fieldsOf(type).includes(key));
  if (stray && changes.type === undefined) {
    throw invalid(`${stray} is not a field of this ${type}: to change its shape, give a type too`);
  }
  const keepsAList = fieldsOf(type).some((key) => LISTS.includes(key) && key !== 'parts' && !given.includes(key));
  const shape = keepsAList ? keptFields(unpacked(current(true)), changes) : { ...old, type };
  for (const key of given) shape[key] = changes[key];
  return withCheckedLists(shape, '');
}

/** Whether `changes` only move the vertices of a mesh, so that its triangles need not be copied out and back. */
export function movesVertices(changes: Fields, countMeshVertices: () => number): boolean {
  const isOther = (key: string) =>
    changes[key] !== undefined && key !== 'vertices' && (key !== 'type' || changes.type !== 'mesh');
  if (changes.vertices === undefined || SHAPE_KEYS.some(isOther)) return false;
  const count = countMeshVertices();
  return count > 0 && lengthOf(changes.vertices) === 3 * count;
}

function fieldsOf(type: unknown): readonly string[] {
  return SHAPE_FIELDS[type as keyof typeof SHAPE_FIELDS];
}

/** The old shape, without the lists that were for another number of vertices or cells. */
function keptFields(old: Fields, changes: Fields): Fields {
  if (old.type === 'skin') old.morphs = splitMorphs(old);
  const { type, vertices = old.vertices, rows = old.rows, columns = old.columns } = changes;
  // With no `type`, the caller means the same triangles, and may have added vertices for later use.
  if (type !== undefined && lengthOf(vertices) !== lengthOf(old.vertices))
    for (const key of PER_VERTEX) delete old[key];
  if (rows !== old.rows || columns !== old.columns) delete old.holes;
  return old;
}

/** The module has all of a skin's morph targets in one list. */
function splitMorphs({ vertices, morphs }: Fields): Float32Array[] {
  const [joined, length] = [morphs as Float32Array, lengthOf(vertices)];
  return Array.from({ length: joined.length / length }, (_, at) => joined.subarray(at * length, (at + 1) * length));
}
