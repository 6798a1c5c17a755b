// Writes colliders and shapes, in the order in which `src/bindings/input.rs` reads them.

import { bits, type Fields, flag, number, oneOf, record, whole } from './check.js';
import { invalid } from './errors.js';
import type { Message } from './message.js';

/** The place of each type in this list is its code in the module. */
const SHAPE_FIELDS = {
  sphere: ['radius'],
  box: ['size'],
  aabb: ['min', 'max'],
  plane: ['normal', 'distance'],
  segment: ['start', 'end'],
  ray: ['origin', 'direction'],
};
const NUMBER_FIELDS = new Set(['radius', 'distance']);

const SHAPES = new Map(Object.entries(SHAPE_FIELDS).map(([type, fields], code) => [type, { code, fields }]));
const SHAPE_KEYS = ['type', ...Object.values(SHAPE_FIELDS).flat()];
const KEYS = new Set([
  ...SHAPE_KEYS,
  ...['position', 'rotation', 'scale', 'matrix', 'offset', 'offsetRotation'],
  ...['layers', 'mask', 'owner', 'static', 'sensor', 'enabled', 'data'],
]);

export function descriptor(value: unknown, name: string): Fields {
  return record(value, name, KEYS);
}

/** `shape` is undefined where a collider keeps the one it has. `prefix` goes before each field's name in an error. */
export function writeDescriptor(message: Message, fields: Fields, shape: Fields | undefined, prefix = ''): Message {
  const { offset, offsetRotation, layers, mask, owner, static: isStatic, sensor, enabled } = fields;
  if (message.has(shape) && shape) writeShape(message, shape, prefix);
  if (message.has(offset)) message.vec3(offset, `${prefix}offset`);
  if (message.has(offsetRotation)) message.quat(offsetRotation, `${prefix}offsetRotation`);
  writeTransform(message, fields.matrix, fields.position, fields.rotation, fields.scale, prefix);
  if (message.has(layers)) message.put(bits(layers, `${prefix}layers`));
  if (message.has(mask)) message.put(bits(mask, `${prefix}mask`));
  if (message.has(owner)) message.put(whole(owner, `${prefix}owner`));
  if (message.has(isStatic)) message.put(flag(isStatic, `${prefix}static`));
  if (message.has(sensor)) message.put(flag(sensor, `${prefix}sensor`));
  if (message.has(enabled)) message.put(flag(enabled, `${prefix}enabled`));
  return message;
}

export function writePlaced(message: Message, value: unknown, name: string, prefix = ''): Message {
  const fields = descriptor(value, name);
  return writeDescriptor(message, fields, fields, prefix);
}

export function writeTransform(
  message: Message,
  matrix: unknown,
  position: unknown,
  rotation: unknown,
  scale: unknown,
  prefix = '',
): Message {
  if (message.has(matrix)) message.matrix(matrix, `${prefix}matrix`);
  if (message.has(position)) message.vec3(position, `${prefix}position`);
  if (message.has(rotation)) message.quat(rotation, `${prefix}rotation`);
  if (!message.has(scale)) return message;
  return typeof scale === 'number' ? message.put(scale).put(scale).put(scale) : message.vec3(scale, `${prefix}scale`);
}

/** The whole shape that `changes` leave a collider with, or undefined if they do not touch it. */
export function changedShape(changes: Fields, current: () => Fields): Fields | undefined {
  const given = SHAPE_KEYS.filter((key) => changes[key] !== undefined);
  if (given.length === 0) return undefined;
  const shape = current();
  if (changes.type !== undefined && changes.type !== shape.type) return changes;
  for (const key of given) {
    if (changes.type === undefined && !(key in shape)) {
      throw invalid(`${key} is not a field of this ${shape.type}: to change its shape, give a type too`);
    }
    shape[key] = changes[key];
  }
  return shape;
}

function writeShape(message: Message, shape: Fields, prefix: string): void {
  const { code, fields } = oneOf(shape.type, `${prefix}type`, SHAPES);
  message.put(code);
  for (const field of fields) {
    if (NUMBER_FIELDS.has(field)) message.put(number(shape[field], prefix + field));
    else message.vec3(shape[field], prefix + field);
  }
}
