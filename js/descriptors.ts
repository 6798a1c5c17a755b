// Writes colliders and placed shapes, in the order in which `src/bindings/input.rs` reads them.

import { bits, type Fields, flag, record, whole } from './check.js';
import type { Message } from './message.js';
import { SHAPE_KEYS, writeShape } from './shapes.js';

const KEYS = new Set([
  ...SHAPE_KEYS,
  ...['position', 'rotation', 'scale', 'matrix', 'offset', 'offsetRotation'],
  ...['layers', 'mask', 'owner', 'static', 'sensor', 'enabled', 'swept', 'data'],
]);

export function descriptor(value: unknown, name: string): Fields {
  return record(value, name, KEYS);
}

/** `shape` is undefined where a collider keeps the one it has. `prefix` goes before each field's name in an error. */
export function writeDescriptor(message: Message, fields: Fields, shape: Fields | undefined, prefix = ''): Message {
  const { offset, offsetRotation, layers, mask, owner, static: isStatic, sensor, enabled, swept } = fields;
  if (message.has(shape) && shape) writeShape(message, shape, prefix);
  if (message.has(offset)) message.vec3(offset, `${prefix}offset`);
  if (message.has(offsetRotation)) message.quat(offsetRotation, `${prefix}offsetRotation`);
  writeTransform(message, fields, prefix);
  if (message.has(layers)) message.put(bits(layers, `${prefix}layers`));
  if (message.has(mask)) message.put(bits(mask, `${prefix}mask`));
  if (message.has(owner)) message.put(whole(owner, `${prefix}owner`));
  if (message.has(isStatic)) message.put(flag(isStatic, `${prefix}static`));
  if (message.has(sensor)) message.put(flag(sensor, `${prefix}sensor`));
  if (message.has(enabled)) message.put(flag(enabled, `${prefix}enabled`));
  if (message.has(swept)) message.put(flag(swept, `${prefix}swept`));
  return message;
}

export function writePlaced(message: Message, value: unknown, name: string, prefix = ''): Message {
  const fields = descriptor(value, name);
  return writeDescriptor(message, fields, fields, prefix);
}

function writeTransform(message: Message, { matrix, position, rotation, scale }: Fields, prefix: string): void {
  if (message.has(matrix)) message.matrix(matrix, `${prefix}matrix`);
  if (message.has(position)) message.vec3(position, `${prefix}position`);
  if (message.has(rotation)) message.quat(rotation, `${prefix}rotation`);
  if (message.has(scale)) writeScale(message, scale, prefix);
}

export function writeScale(message: Message, scale: unknown, prefix = ''): Message {
  return typeof scale === 'number' ? message.put(scale).put(scale).put(scale) : message.vec3(scale, `${prefix}scale`);
}
