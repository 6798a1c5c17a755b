// Writes the arguments and options of queries, in the order in which `src/bindings/` reads them.

import { bits, type Fields, flag, isObject, number, object, oneOf, or, record, whole } from './check.js';
import { writePlaced } from './descriptors.js';
import { begin, type Message } from './message.js';

/** One object of options may serve every query: each ignores those of the others. */
const OPTION_KEYS = new Set([
  ...['mask', 'exclude', 'excludeOwner', 'sensors', 'maxDistance', 'inside', 'surface'],
  ...['backfaces', 'margin', 'mode', 'maxDistances', 'excludeOwners'],
  ...['up', 'maxSlope', 'stepHeight', 'snapToGround', 'skin', 'carry'],
]);
const NO_OPTIONS: Fields = {};
const UP = { x: 0, y: 1, z: 0 };

const HITS_INSIDE = new Map([
  ['hit', 1],
  ['skip', 0],
]);

const SELECTS_WHOLLY = new Map([
  ['touch', 0],
  ['contain', 1],
]);

/** The clip depths of the near and far planes. */
const DEPTHS = new Map([
  ['negative-one-to-one', [-1, 1]],
  ['zero-to-one', [0, 1]],
  ['one-to-negative-one', [1, -1]],
  ['one-to-zero', [1, 0]],
]);

export function queryOptions(options: unknown): Fields {
  return options === undefined ? NO_OPTIONS : record(options, 'options', OPTION_KEYS);
}

export function writeRay(message: Message, origin: unknown, direction: unknown, options: unknown): Message {
  const fields = queryOptions(options);
  return writeFilter(writeRules(message, fields, true).vec3(origin, 'origin').vec3(direction, 'direction'), fields);
}

/** Sends a ray's options, if it has any but `maxDistance`. Returns whether it has. */
export function sendRayOptions(fields: Fields): boolean {
  if (fields.inside === undefined && fields.backfaces === undefined && !hasFilter(fields)) return false;
  writeFilter(writeRules(begin(), fields, true), fields).send();
  return true;
}

export function writePick(message: Message, x: unknown, y: unknown, camera: unknown, options: unknown): Message {
  const fields = queryOptions(options);
  return writeFilter(writeCamera(writeScreenPoint(writeRules(message, fields, false), x, y), camera), fields);
}

export function writeOverlap(message: Message, shape: unknown, options: unknown): Message {
  const fields = queryOptions(options);
  return writeFilter(writePlaced(message, shape, 'shape').put(number(or(fields.margin, 0), 'margin')), fields);
}

export function writeNearest(message: Message, point: unknown, options: unknown): Message {
  const fields = queryOptions(options);
  return writeFilter(writeMaxDistance(message.vec3(point, 'point'), fields), fields);
}

export function writeShapecast(message: Message, shape: unknown, direction: unknown, options: unknown): Message {
  const fields = queryOptions(options);
  return writeFilter(
    writeMaxDistance(writePlaced(message, shape, 'shape'), fields).vec3(direction, 'direction'),
    fields,
  );
}

export function writeMove(message: Message, displacement: unknown, options: unknown): Message {
  const fields = queryOptions(options);
  const { up = UP, maxSlope = Math.PI / 4, stepHeight = 0, snapToGround = 0, skin = 0.01, carry = true } = fields;
  message
    .vec3(displacement, 'displacement')
    .vec3(up, 'up')
    .put(number(maxSlope, 'maxSlope'))
    .put(number(stepHeight, 'stepHeight'))
    .put(number(snapToGround, 'snapToGround'))
    .put(number(skin, 'skin'))
    .put(flag(carry, 'carry'));
  return writeFilter(message, fields);
}

/** What follows the corners of a rectangle. */
export function writeSelection(message: Message, camera: unknown, options: unknown): Message {
  const fields = queryOptions(options);
  return writeFilter(writeCamera(message, camera), fields).put(oneOf(or(fields.mode, 'touch'), 'mode', SELECTS_WHOLLY));
}

export function writeScreenPoint(message: Message, x: unknown, y: unknown, xName = 'x', yName = 'y'): Message {
  return message.put(number(x, xName)).put(number(y, yName));
}

export function writeCamera(message: Message, camera: unknown): Message {
  const { view, projection, depth, viewport } = object(camera, 'camera');
  const clip = oneOf(or(depth, 'negative-one-to-one'), 'camera.depth', DEPTHS);
  const { x, y, width, height, minDepth, maxDepth } = object(viewport, 'camera.viewport');
  return message
    .matrix(view, 'camera.view')
    .matrix(projection, 'camera.projection')
    .put(clip[0])
    .put(clip[1])
    .put(number(or(x, 0), 'camera.viewport.x'))
    .put(number(or(y, 0), 'camera.viewport.y'))
    .put(number(width, 'camera.viewport.width'))
    .put(number(height, 'camera.viewport.height'))
    .put(number(or(minDepth, 0), 'camera.viewport.minDepth'))
    .put(number(or(maxDepth, 1), 'camera.viewport.maxDepth'));
}

export function writeRules(message: Message, fields: Fields, hitsInsideByDefault: boolean): Message {
  const { inside, backfaces } = fields;
  return writeMaxDistance(message, fields)
    .put(inside === undefined ? Number(hitsInsideByDefault) : oneOf(inside, 'inside', HITS_INSIDE))
    .put(backfaces === undefined ? 1 : flag(backfaces, 'backfaces'));
}

export function maxDistanceOf({ maxDistance }: Fields): number {
  return maxDistance === undefined ? Number.POSITIVE_INFINITY : number(maxDistance, 'maxDistance');
}

function writeMaxDistance(message: Message, fields: Fields): Message {
  return message.put(maxDistanceOf(fields));
}

function hasFilter({ mask, excludeOwner, sensors, exclude }: Fields): boolean {
  return mask !== undefined || excludeOwner !== undefined || sensors !== undefined || exclude !== undefined;
}

export function writeFilter(message: Message, fields: Fields): Message {
  if (!hasFilter(fields)) return message.put(0);
  const { mask, excludeOwner, sensors, exclude } = fields;
  return message
    .put(1)
    .put(bits(or(mask, -1), 'mask'))
    .put(whole(or(excludeOwner, 0), 'excludeOwner'))
    .put(flag(or(sensors, false), 'sensors'))
    .put(writeExcluded(message, exclude));
}

function writeExcluded(message: Message, exclude: unknown): number {
  if (exclude === undefined) return 0;
  if (isObject(exclude)) return message.ids(exclude, 'exclude');
  message.id(exclude, 'exclude');
  return 1;
}
