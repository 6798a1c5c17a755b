// The file's list of geometries, which colliders refer to by their place in it.

import * as v from 'valibot';
import { DEFAULTS } from '../colliders/entry.ts';
import { type CompoundPart, type GeometryData, MOST_TRIANGLES } from '../colliders/geometry-data.ts';
import { PART_KINDS } from '../colliders/part-kinds.ts';
import type { ShapeKind, Triple } from '../colliders/shape-kind.ts';
import { problemOfSkin } from '../colliders/skin-data.ts';
import { readFloats, readWholes, writeFloats, writeWholes } from './numbers.ts';
import { Problem, within } from './problem.ts';
import { fieldLike, listOf, oneOf, parsed, wholeWithin } from './schema.ts';

/** three.js finds the hull's faces to draw them, which is slow for many more. */
const MOST_HULL_POINTS = 10_000;
const MOST_PARTS = 1000;

const numbers = v.nonOptional(v.unknown());
const samples = wholeWithin(2, MOST_TRIANGLES);

const READERS: { [Type in GeometryData['type']]: (record: unknown) => GeometryData & { type: Type } } = {
  convex(record) {
    const points = readTriples(fieldsOf(record, { points: numbers }).points, 'points', 'point');
    if (points.length > 3 * MOST_HULL_POINTS) {
      throw new Problem(`points must hold ${MOST_HULL_POINTS} points at most, but holds ${points.length / 3}`);
    }
    return { type: 'convex', points };
  },
  mesh: (record) => ({ type: 'mesh', ...readTriangles(fieldsOf(record, { vertices: numbers, indices: numbers })) }),
  heightfield(record) {
    const fields = fieldsOf(record, { rows: samples, columns: samples, heights: numbers, holes: v.optional(numbers) });
    const { rows, columns } = fields;
    const heights = ofLength(readFloats(fields.heights, 'heights'), 'heights', 'rows × columns', rows * columns);
    if (fields.holes === undefined) return { type: 'heightfield', rows, columns, heights };
    const holes = readCells(fields.holes, 'holes', '(rows − 1) × (columns − 1)', (rows - 1) * (columns - 1));
    return { type: 'heightfield', rows, columns, heights, holes };
  },
  voxels(record) {
    const side = wholeWithin(1, MOST_TRIANGLES);
    const fields = fieldsOf(record, { counts: v.strictTuple([side, side, side], 'a list of 3'), cells: numbers });
    const counts: Triple = fields.counts;
    const cells = readCells(fields.cells, 'cells', counts.join(' × '), counts[0] * counts[1] * counts[2]);
    return { type: 'voxels', counts, cells };
  },
  compound(record) {
    const size = `a list of 1 to ${MOST_PARTS} parts`;
    const list = v.pipe(v.array(v.unknown(), size), v.minLength(1, size), v.maxLength(MOST_PARTS, size));
    const { parts } = fieldsOf(record, { parts: list });
    return { type: 'compound', parts: parts.map((part, index) => within(`parts[${index}]`, () => readPart(part))) };
  },
  skin(record) {
    const fields = fieldsOf(record, {
      ...v.entriesFromList(['vertices', 'indices', 'joints', 'weights', 'morphs', 'poses', 'morphWeights'], numbers),
      boneNames: v.array(v.string('text'), 'a list of names'),
      seconds: v.number('a number'),
      frames: v.number('a number'),
    });
    const skin = {
      ...fields,
      ...readTriangles(fields),
      type: 'skin' as const,
      joints: new Uint16Array(readWholes(fields.joints, 'joints', ['uint16'], 2 ** 16 - 1)),
      weights: readFloats(fields.weights, 'weights'),
      morphs: readFloats(fields.morphs, 'morphs'),
      poses: readFloats(fields.poses, 'poses'),
      morphWeights: readFloats(fields.morphWeights, 'morphWeights'),
    };
    const problem = problemOfSkin(skin);
    if (problem) throw new Problem(problem);
    return skin;
  },
  points: (record) => ({ type: 'points', vertices: readVertices(fieldsOf(record, { vertices: numbers })) }),
  lines: (record) => ({ type: 'lines', vertices: readVertices(fieldsOf(record, { vertices: numbers })) }),
};

const TYPED = v.object({ type: oneOf(Object.keys(READERS) as GeometryData['type'][]) }, 'an object');
const TYPED_PART = v.object({ type: oneOf(PART_KINDS.map(({ type }) => type)) }, 'an object');

export function readGeometry(record: unknown): GeometryData {
  return READERS[parsed(TYPED, record).type](record);
}

export function writeGeometry(data: GeometryData): object {
  if (data.type === 'compound') return { ...data, parts: data.parts.map(writePart) };
  const written = (value: unknown) => {
    if (value instanceof Float32Array) return writeFloats(value);
    return ArrayBuffer.isView(value) ? writeWholes(value as Uint32Array) : value;
  };
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, written(value)]));
}

/** A part has no `rounding`. */
function readPart(record: unknown): CompoundPart {
  const { type } = parsed(TYPED_PART, record);
  const { rounding: _, ...initial } = (PART_KINDS.find((kind) => kind.type === type) as ShapeKind).initial;
  const { position, rotation, ...fields } = fieldsOf(record, {
    ...Object.fromEntries(Object.entries(initial).map(([key, value]) => [key, fieldLike(value)])),
    position: v.optional(listOf(3), DEFAULTS.position),
    rotation: v.optional(listOf(4), DEFAULTS.rotation),
  });
  const shape = Object.fromEntries(Object.entries<unknown>(fields).filter(([key]) => key in initial));
  return { type, shape, position, rotation } as CompoundPart;
}

function writePart({ type, shape, position, rotation }: CompoundPart): object {
  return { type, ...shape, position, ...(rotation.join() !== DEFAULTS.rotation.join() && { rotation }) };
}

/** The record may have these keys and its `type`, and no other. */
function fieldsOf<Entries extends v.ObjectEntries>(record: unknown, entries: Entries) {
  return parsed(v.strictObject({ type: v.string(), ...entries }), record);
}

function readVertices({ vertices }: { vertices: unknown }): Float32Array {
  return readTriples(vertices, 'vertices', 'vertex');
}

function readTriangles(fields: { vertices: unknown; indices: unknown }) {
  const vertices = readVertices(fields);
  const indices = readWholes(fields.indices, 'indices', ['uint16', 'uint32'], vertices.length / 3 - 1);
  return { vertices, indices: inThrees(new Uint32Array(indices), 'indices', 'triangle') };
}

function readTriples(written: unknown, name: string, item: string): Float32Array {
  return inThrees(readFloats(written, name), name, item);
}

function readCells(written: unknown, name: string, formula: string, length: number): Uint8Array {
  return ofLength(new Uint8Array(readWholes(written, name, ['uint8'], 255)), name, formula, length);
}

function ofLength<Values extends ArrayLike<number>>(values: Values, name: string, formula: string, length: number) {
  if (values.length === length) return values;
  throw new Problem(`${name} must hold ${formula} = ${length} numbers, but holds ${values.length}`);
}

function inThrees<Values extends ArrayLike<number>>(values: Values, name: string, item: string): Values {
  if (values.length > 0 && values.length % 3 === 0) return values;
  throw new Problem(`${name} must hold 3 numbers for each ${item}, and at least 3, but holds ${values.length}`);
}
