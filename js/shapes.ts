// The rules for shapes that a message cannot express: how their lists fit together, and how `set` changes a shape.

import { type Fields, lengthOf, listInRows, whole } from './check.js';
import { invalid, SweepcastError, wrongType } from './errors.js';
import { MAX_PARTS, SHAPE_FIELDS } from './generated/messages.js';
import { descriptor } from './keys.js';

const SHAPE_KEYS = ['type', ...new Set(Object.values(SHAPE_FIELDS).flat())];
const MAX_MORPH_NUMBERS = 2 ** 28;

/** Checks the keys and the lists of a collider or a placed shape. Errors put `prefix` before each field's name. */
export function placed(value: unknown, name: string, prefix = ''): Fields {
  return withCheckedLists(descriptor(value, name), prefix);
}

/**
 * The complete shape that a collider has after `changes`, or undefined if they leave its shape alone.
 *
 * `current` returns the collider's shape now. Passed true, it returns a hull, mesh or heightfield with its lists, which
 * costs a copy. Passed false, it returns one of those as a `geometry`.
 */
export function changedShape(changes: Fields, current: (withLists: boolean) => Fields): Fields | undefined {
  const given = SHAPE_KEYS.filter((key) => changes[key] !== undefined);
  if (given.length === 0) return undefined;
  if (changes.type === 'geometry') return changes;
  const lacksAField = changes.type === 'heightfield' && SHAPE_FIELDS.heightfield.some((key) => !given.includes(key));
  const shape = current(lacksAField || (changes.type === undefined && changes.geometry === undefined));
  if (changes.type !== undefined && changes.type !== shape.type) return withCheckedLists(changes, '');
  if (shape.type === 'skin') shape.morphs = splitMorphs(shape);
  const fields: readonly string[] = SHAPE_FIELDS[shape.type as keyof typeof SHAPE_FIELDS];
  for (const key of given) {
    if (changes.type === undefined && !fields.includes(key)) {
      throw invalid(`${key} is not a field of this ${shape.type}: to change its shape, give a type too`);
    }
    shape[key] = changes[key];
  }
  return withCheckedLists(shape, '');
}

/** Whether `changes` only move the vertices of a mesh, so that its triangles need not be copied out and back. */
export function movesVertices(changes: Fields, countMeshVertices: () => number): boolean {
  if (SHAPE_KEYS.some((key) => (changes[key] !== undefined) !== (key === 'vertices'))) return false;
  const count = countMeshVertices();
  return count > 0 && lengthOf(changes.vertices) === 3 * count;
}

function withCheckedLists(shape: Fields, prefix: string): Fields {
  const { type } = shape;
  if (type === 'convex') checkHull(shape, prefix);
  else if (type === 'mesh') checkMesh(shape, prefix);
  else if (type === 'heightfield') checkHeightfield(shape, prefix);
  else if (type === 'skin') return checkedSkin(shape, prefix);
  return shape;
}

function checkHull({ points }: Fields, prefix: string): void {
  const name = `${prefix}points`;
  const count = listInRows(points, 3, name, 'point');
  if (count === 0) throw invalid(`${name} must hold a point`);
  checkLimit(count, name);
}

function checkMesh({ vertices, indices }: Fields, prefix: string): void {
  const name = `${prefix}vertices`;
  checkLimit(listInRows(vertices, 3, name, 'point') / 3, name);
  if (indices === undefined || indices === null) listInRows(vertices, 9, name, 'triangle, as there are no indices');
  else checkLimit(listInRows(indices, 3, `${prefix}indices`, 'triangle'), `${prefix}indices`);
}

/** A message has no lists of lists, so the result has all the morph targets in one. */
function checkedSkin(skin: Fields, prefix: string): Fields {
  checkMesh(skin, prefix);
  const { vertices, morphs } = skin;
  if (morphs === undefined) return skin;
  const [name, length] = [`${prefix}morphs`, 3 * listInRows(vertices, 3, `${prefix}vertices`, 'point')];
  if (!Array.isArray(morphs)) throw wrongType(name, 'an array, with a list of offsets for each morph target', morphs);
  const count = morphs.length;
  if (count * length > MAX_MORPH_NUMBERS) {
    const rule = `a skin has at most ${MAX_MORPH_NUMBERS} numbers in all its morph targets`;
    throw new SweepcastError('limit-exceeded', `${name} is too large: ${rule}`);
  }
  const joined = new Float32Array(count * length);
  for (let index = 0; index < count; index++) {
    const target = morphs[index];
    if (lengthOf(target) !== length) {
      throw wrongType(`${name}[${index}]`, `a list of ${length} numbers, 3 for each vertex`, target);
    }
    for (let at = 0; at < length; at++) {
      const value = target[at];
      // The module refuses a NaN, and names its index.
      joined[index * length + at] = typeof value === 'number' ? value : Number.NaN;
    }
  }
  return { ...skin, morphs: joined };
}

/** The reverse of what `checkedSkin` does to the morph targets. */
function splitMorphs({ vertices, morphs }: Fields): Float32Array[] {
  const [joined, length] = [morphs as Float32Array, lengthOf(vertices)];
  return Array.from({ length: joined.length / length }, (_, at) => joined.subarray(at * length, (at + 1) * length));
}

function checkHeightfield({ heights, rows, columns }: Fields, prefix: string): void {
  const [width, depth] = [samples(columns, `${prefix}columns`), samples(rows, `${prefix}rows`)];
  if (lengthOf(heights) !== width * depth) {
    throw wrongType(`${prefix}heights`, `a list of rows × columns = ${width * depth} numbers`, heights);
  }
  checkLimit(2 * (width - 1) * (depth - 1), `${prefix}heights`);
}

function samples(count: unknown, name: string): number {
  if (whole(count, name) >= 2) return count as number;
  throw wrongType(name, 'at least 2, as it counts samples', count);
}

/** Rust checks the limit too, but only after the lists have been copied, which takes time and memory. */
function checkLimit(parts: number, name: string): void {
  if (parts <= MAX_PARTS) return;
  const rule = `a shape has at most ${MAX_PARTS} triangles or points`;
  throw new SweepcastError('limit-exceeded', `${name} is too large: ${rule}`);
}
