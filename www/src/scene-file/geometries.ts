// The file's list of geometries, which colliders refer to by their place in it.

import * as v from 'valibot';
import { type GeometryData, MOST_COORDINATE, MOST_TRIANGLES } from '../colliders/geometry-data.ts';
import { readNumbers, writeFloats, writeIndices } from './numbers.ts';
import { Problem, quote } from './problem.ts';
import { oneOf, parsed, wholeWithin } from './schema.ts';

/** three.js finds the hull's faces to draw them, which is slow for many more. */
const MOST_HULL_POINTS = 10_000;

const numbers = v.nonOptional(v.unknown());
const samples = wholeWithin(2, MOST_TRIANGLES);

const TYPED = v.object({ type: oneOf(['convex', 'mesh', 'heightfield']) }, 'an object');
const HULL = v.strictObject({ type: v.literal('convex'), points: numbers });
const MESH = v.strictObject({ type: v.literal('mesh'), vertices: numbers, indices: numbers });
const HEIGHTFIELD = v.strictObject({
  type: v.literal('heightfield'),
  rows: samples,
  columns: samples,
  heights: numbers,
});

/** So that storing the scene after each edit does not encode its triangles again. */
const records = new WeakMap<GeometryData, object>();

export function writeGeometry(data: GeometryData): object {
  const record = records.get(data) ?? recordOf(data);
  records.set(data, record);
  return record;
}

export function readGeometry(record: unknown): GeometryData {
  return { convex: readHull, mesh: readMesh, heightfield: readHeightfield }[parsed(TYPED, record).type](record);
}

function recordOf(data: GeometryData): object {
  switch (data.type) {
    case 'convex':
      return { ...data, points: writeFloats(data.points) };
    case 'mesh':
      return {
        ...data,
        vertices: writeFloats(data.vertices),
        indices: writeIndices(data.indices, data.vertices.length / 3),
      };
    case 'heightfield':
      return { type: data.type, rows: data.rows, columns: data.columns, heights: writeFloats(data.heights) };
  }
}

function readHull(record: unknown): GeometryData {
  const points = inThrees(readFloats(parsed(HULL, record).points, 'points'), 'points', 'point');
  if (points.length > 3 * MOST_HULL_POINTS) {
    throw new Problem(`points must hold ${MOST_HULL_POINTS} points at most, but holds ${points.length / 3}`);
  }
  return { type: 'convex', points };
}

function readMesh(record: unknown): GeometryData {
  const fields = parsed(MESH, record);
  const vertices = inThrees(readFloats(fields.vertices, 'vertices'), 'vertices', 'vertex');
  const last = vertices.length / 3 - 1;
  const isVertex = (index: number) => Number.isInteger(index) && index >= 0 && index <= last;
  const written = readNumbers(fields.indices, 'indices', ['uint16', 'uint32']);
  const indices = new Uint32Array(eachChecked(written, 'indices', isVertex, `a whole number from 0 to ${last}`));
  return { type: 'mesh', vertices, indices: inThrees(indices, 'indices', 'triangle') };
}

function readHeightfield(record: unknown): GeometryData {
  const { type, rows, columns, heights: written } = parsed(HEIGHTFIELD, record);
  const heights = readFloats(written, 'heights');
  if (heights.length !== rows * columns) {
    throw new Problem(`heights must hold rows × columns = ${rows * columns} numbers, but holds ${heights.length}`);
  }
  return { type, rows, columns, heights };
}

function readFloats(written: unknown, name: string): Float32Array {
  const isCoordinate = (value: number) => Math.abs(value) <= MOST_COORDINATE;
  const values = readNumbers(written, name, ['float32']);
  return new Float32Array(eachChecked(values, name, isCoordinate, 'a number between -1e9 and 1e9'));
}

/** A plain loop, because a schema takes seconds over millions of numbers. */
function eachChecked(values: ArrayLike<unknown>, name: string, isGood: (value: number) => boolean, rule: string) {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (typeof value === 'number' && isGood(value)) continue;
    throw new Problem(`${name}[${index}] must be ${rule}, but is ${quote(value)}`);
  }
  return values as ArrayLike<number>;
}

function inThrees<Values extends ArrayLike<number>>(values: Values, name: string, item: string): Values {
  if (values.length > 0 && values.length % 3 === 0) return values;
  throw new Problem(`${name} must hold 3 numbers for each ${item}, and at least 3, but holds ${values.length}`);
}
