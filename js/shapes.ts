// Writes shapes, in the order in which `src/bindings/shapes.rs` reads them.

import { type Fields, flag, listInRows, number, oneOf, or, whole } from './check.js';
import { invalid, SweepcastError, wrongType } from './errors.js';
import type { Message } from './message.js';
import { SharedGeometry } from './shared-geometry.js';

/** The place of each type in this list is its code in the module. */
const SHAPE_FIELDS = {
  sphere: ['radius'],
  box: ['size'],
  aabb: ['min', 'max'],
  plane: ['normal', 'distance'],
  segment: ['start', 'end'],
  ray: ['origin', 'direction'],
  halfspace: ['normal', 'distance'],
  capsule: ['radius', 'length'],
  cylinder: ['radius', 'height'],
  geometry: ['geometry'],
  convex: ['points'],
  mesh: ['vertices', 'indices', 'clockwise'],
  heightfield: ['heights', 'rows', 'columns', 'size'],
};
/** As in `src/shape/geometry.rs`. */
const MAX_PARTS = 2 ** 24;
const NUMBER_FIELDS = new Set(['radius', 'distance', 'length', 'height']);

/** For the types whose fields are not just numbers and vectors. */
const WRITERS: Record<string, (message: Message, shape: Fields, prefix: string) => void> = {
  geometry: writeShared,
  convex: writeHull,
  mesh: writeMesh,
  heightfield: writeHeightfield,
};

const SHAPES = new Map(
  Object.entries(SHAPE_FIELDS).map(([type, fields], code) => [type, { code, fields, write: WRITERS[type] }]),
);
export const SHAPE_KEYS = ['type', ...new Set(Object.values(SHAPE_FIELDS).flat())];

/** `prefix` goes before each field's name in an error. */
export function writeShape(message: Message, shape: Fields, prefix = ''): Message {
  const { code, fields, write } = oneOf(shape.type, `${prefix}type`, SHAPES);
  message.put(code);
  if (write) {
    write(message, shape, prefix);
    return message;
  }
  for (const field of fields) {
    if (NUMBER_FIELDS.has(field)) message.put(number(shape[field], prefix + field));
    else message.vec3(shape[field], prefix + field);
  }
  return message;
}

/**
 * The whole shape that `changes` leave a collider with, or undefined if they do not touch it.
 *
 * `current` gives a hull or triangles as they were described if it is passed true, and otherwise only their address.
 */
export function changedShape(changes: Fields, current: (asDescribed: boolean) => Fields): Fields | undefined {
  const given = SHAPE_KEYS.filter((key) => changes[key] !== undefined);
  if (given.length === 0) return undefined;
  if (changes.type === 'geometry') return changes;
  const lacksAField = changes.type === 'heightfield' && SHAPE_FIELDS.heightfield.some((key) => !given.includes(key));
  const shape = current(lacksAField || (changes.type === undefined && changes.geometry === undefined));
  if (changes.type !== undefined && changes.type !== shape.type) return changes;
  const { fields } = oneOf(shape.type, 'type', SHAPES);
  for (const key of given) {
    if (changes.type === undefined && !fields.includes(key)) {
      throw invalid(`${key} is not a field of this ${shape.type}: to change its shape, give a type too`);
    }
    shape[key] = changes[key];
  }
  return shape;
}

function writeShared(message: Message, { geometry }: Fields, prefix: string): void {
  if (!SharedGeometry.is(geometry)) throw wrongType(`${prefix}geometry`, 'made by createGeometry', geometry);
  message.shared(geometry);
}

function writeHull(message: Message, { points }: Fields, prefix: string): void {
  if (writeTriples(message, points, `${prefix}points`, 1) === 0) throw invalid(`${prefix}points must hold a point`);
}

function writeMesh(message: Message, { vertices, indices, clockwise }: Fields, prefix: string): void {
  const length = writeTriples(message, vertices, `${prefix}vertices`, 3);
  if (message.has(indices ?? undefined)) {
    const name = `${prefix}indices`;
    message.put(message.ids(indices, name, 3 * withinLimit(listInRows(indices, 3, name, 'triangle'), name)));
  } else if (length > 0) {
    listInRows(vertices, 9, `${prefix}vertices`, 'triangle, as there are no indices');
  }
  message.put(flag(or(clockwise, false), `${prefix}clockwise`));
}

function writeHeightfield(message: Message, { heights, rows, columns, size }: Fields, prefix: string): void {
  const samples = (count: unknown, name: string) => {
    if (whole(count, prefix + name) >= 2) return count as number;
    throw wrongType(prefix + name, 'at least 2, as it counts samples', count);
  };
  const width = samples(columns, 'columns');
  const length = samples(rows, 'rows') * width;
  if ((heights as Fields | undefined)?.length !== length) {
    throw wrongType(`${prefix}heights`, `a list of rows × columns = ${length} numbers`, heights);
  }
  withinLimit(2 * (length / width - 1) * (width - 1), `${prefix}heights`);
  message.floats(heights, length, `${prefix}heights`);
  message.put(length).put(width).vec3(size, `${prefix}size`);
}

/** Checked here, before anything is copied, so that the refusal takes neither time nor memory. */
function withinLimit(parts: number, name: string): number {
  if (parts <= MAX_PARTS) return parts;
  const rule = `a shape has at most ${MAX_PARTS} triangles or points`;
  throw new SweepcastError('limit-exceeded', `${name} is too large: ${rule}`);
}

/** Returns how many numbers there are. */
function writeTriples(message: Message, list: unknown, name: string, pointsInAPart: number): number {
  const length = 3 * listInRows(list, 3, name, 'point');
  withinLimit(length / 3 / pointsInAPart, name);
  message.put(length).floats(list, length, name);
  return length;
}
