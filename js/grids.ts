// The rules for heightfields and voxels, and for their patches, that a message cannot express.

import { type Fields, isObject, lengthOf, record, whole } from './check.js';
import { invalid, SweepcastError, wrongType } from './errors.js';
import { HEIGHT_PATCH_KEYS, MAX_CELLS, MAX_SAMPLES } from './generated/messages.js';

const HEIGHT_KEYS = new Set(HEIGHT_PATCH_KEYS);
const CELL_KEYS = new Set(['from', 'counts', 'cells']);
const ONE_CELL = [1, 1, 1];

export function checkedHeightfield(shape: Fields, prefix: string): Fields {
  const [columns, rows] = [samples(shape.columns, `${prefix}columns`), samples(shape.rows, `${prefix}rows`)];
  checkLimit(rows * columns, MAX_SAMPLES, `${prefix}heights is too large: a heightfield has`, 'samples');
  checkHeights(shape.heights, rows, columns, prefix);
  return { ...shape, rows, columns, holes: packedHoles(shape.holes ?? undefined, rows, columns, prefix) };
}

export function checkedVoxels(shape: Fields, prefix: string): Fields {
  const counts = wholeVector(shape.counts, `${prefix}counts`);
  return { ...shape, counts, cells: packedCells(shape.cells, counts, prefix) };
}

export function heightPatch(patch: unknown): Fields {
  const { row, column, heights, holes, ...size } = record(patch, 'patch', HEIGHT_KEYS);
  const [rows, columns] = [whole(size.rows, 'rows'), whole(size.columns, 'columns')];
  if (heights === undefined && holes === undefined) throw invalid('patch must have heights, holes or both');
  if (heights !== undefined) checkHeights(heights, rows, columns, '');
  return { row, column, rows, columns, heights, holes: packedHoles(holes, rows, columns, '') };
}

export function cellPatch(patch: unknown): Fields {
  const { from, counts = ONE_CELL, cells } = record(patch, 'patch', CELL_KEYS);
  const [first, size] = [wholeVector(from, 'from'), wholeVector(counts, 'counts')];
  if (isObject(cells)) return { from: first, counts: size, cells: packedCells(cells, size, ''), fill: false };
  return { from: first, counts: size, fill: isSet(cells, 'cells') };
}

/** Turns the bytes of a grid that the module has returned back into the lists that a caller would give. */
export function unpacked(shape: Fields): Fields {
  const bytes = (words: unknown, length: number) => new Uint8Array((words as Uint32Array).buffer).subarray(0, length);
  if (shape.type === 'heightfield') {
    return { ...shape, holes: bytes(shape.holes, ((shape.rows as number) - 1) * ((shape.columns as number) - 1)) };
  }
  if (shape.type !== 'voxels') return shape;
  const [x, y, z] = wholeVector(shape.counts, 'counts');
  return { ...shape, cells: bytes(shape.cells, x * y * z) };
}

function samples(count: unknown, name: string): number {
  if (whole(count, name) >= 2) return count as number;
  throw wrongType(name, 'at least 2, as it counts samples', count);
}

function checkHeights(heights: unknown, rows: number, columns: number, prefix: string): void {
  if (lengthOf(heights) === rows * columns) return;
  throw wrongType(`${prefix}heights`, `a list of rows × columns = ${rows * columns} numbers`, heights);
}

function packedHoles(holes: unknown, rows: number, columns: number, prefix: string): Uint32Array | undefined {
  const count = Math.max(rows - 1, 0) * Math.max(columns - 1, 0);
  checkLimit(count, MAX_SAMPLES, `${prefix}holes is too large: a heightfield has`, 'samples');
  return holes === undefined ? undefined : packed(holes, count, `${prefix}holes`, '(rows − 1) × (columns − 1)');
}

function packedCells(cells: unknown, [x, y, z]: number[], prefix: string): Uint32Array {
  checkLimit(x * y * z, MAX_CELLS, `${prefix}counts is too large: voxels have`, 'cells');
  return packed(cells, x * y * z, `${prefix}cells`, 'counts.x × counts.y × counts.z');
}

/** A byte for each item, which is 0 only where the item is, four to a word. */
function packed(list: unknown, count: number, name: string, formula: string): Uint32Array {
  if (lengthOf(list) !== count) throw wrongType(name, `a list of ${formula} = ${count} numbers`, list);
  const isBytes = ArrayBuffer.isView(list) && list.byteLength === count;
  if (isBytes && count % 4 === 0 && list.byteOffset % 4 === 0) {
    return new Uint32Array(list.buffer, list.byteOffset, count / 4);
  }
  const bytes = new Uint8Array(4 * Math.ceil(count / 4));
  const items = list as ArrayLike<number>;
  if (isBytes) bytes.set(items);
  else for (let at = 0; at < count; at++) bytes[at] = isSet(items[at], name, at) ? 1 : 0;
  return new Uint32Array(bytes.buffer);
}

function isSet(value: unknown, name: string, index?: number): boolean {
  if (typeof value === 'number' && Number.isFinite(Math.fround(value))) return value !== 0;
  throw wrongType(index === undefined ? name : `${name} at index ${index}`, 'a finite number', value);
}

function wholeVector(value: unknown, name: string): number[] {
  if (!isObject(value)) throw wrongType(name, '{ x, y, z } or a list of 3 whole numbers', value);
  const { x = value[0], y = value[1], z = value[2] } = value;
  return [whole(x, `${name}.x`), whole(y, `${name}.y`), whole(z, `${name}.z`)];
}

/** Rust checks the limits too, but only after the lists have been copied, which takes time and memory. */
function checkLimit(count: number, limit: number, opening: string, noun: string): void {
  if (count > limit) throw new SweepcastError('limit-exceeded', `${opening} at most ${limit} ${noun}`);
}
