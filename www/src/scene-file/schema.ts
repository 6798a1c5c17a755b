// The types in a scene file. Whether the values make a collider is for the package to say.

import * as v from 'valibot';
import { SHAPE_KINDS } from '../colliders/catalogue.ts';
import { DEFAULTS } from '../colliders/entry.ts';
import { MOST_COORDINATE } from '../colliders/geometry-data.ts';
import type { ShapeFields, ShapeKind } from '../colliders/shape-kind.ts';
import { PROJECTIONS } from '../stage/viewpoint.ts';
import { LONGEST_NAME } from '../ui/names.ts';
import { MOST_COLLIDERS } from './limits.ts';
import { problemFrom } from './problem.ts';

const FASTEST_SPIN = 3600;
const ALL_BITS = 2 ** 32 - 1;

function numberWithin(limit: number, message: string) {
  return v.pipe(v.number('a number'), v.minValue(-limit, message), v.maxValue(limit, message));
}

export function wholeWithin(least: number, most: number) {
  const message = `a whole number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

export function listOf(length: number) {
  const message = `a list of ${length} numbers`;
  return v.pipe(v.array(coordinate, message), v.length(length, message));
}

export function oneOf<const Name extends string>(names: readonly Name[]) {
  return v.picklist(names, `one of ${names.map((name) => `"${name}"`).join(', ')}`);
}

const coordinate = numberWithin(MOST_COORDINATE, 'between -1e9 and 1e9');
const flag = v.boolean('true or false');
// JavaScript's bit operators make signed numbers.
const bits = v.pipe(
  wholeWithin(-(2 ** 31), ALL_BITS),
  v.transform((value) => value >>> 0),
);

export const CAMERA = v.pipe(
  v.strictObject(
    { projection: v.optional(oneOf(PROJECTIONS), 'perspective'), position: listOf(3), target: listOf(3) },
    'an object',
  ),
  v.forward(
    v.check(({ position, target }) => position.join() !== target.join(), 'apart from the target'),
    ['position'],
  ),
);

export const TYPED = v.object({ type: oneOf(SHAPE_KINDS.map(({ type }) => type)) }, 'an object');

export function fieldLike(value: ShapeFields[string]) {
  if (typeof value === 'number') return coordinate;
  return Array.isArray(value) ? listOf(3) : wholeWithin(0, MOST_COLLIDERS - 1);
}

export function colliderSchema({ type, label, initial }: ShapeKind) {
  const shape = Object.entries(initial).map(([key, value]) => [
    key,
    key === 'rounding' ? v.optional(coordinate, 0) : fieldLike(value),
  ]);
  return v.strictObject({
    name: v.optional(v.pipe(v.string('text'), v.maxLength(LONGEST_NAME, `${LONGEST_NAME} characters at most`)), label),
    type: v.literal(type),
    ...Object.fromEntries(shape),
    position: v.optional(listOf(3), DEFAULTS.position),
    rotation: v.optional(listOf(4), DEFAULTS.rotation),
    scale: v.optional(listOf(3), DEFAULTS.scale),
    offset: v.optional(listOf(3), DEFAULTS.offset),
    offsetRotation: v.optional(listOf(4), DEFAULTS.offsetRotation),
    spin: v.optional(numberWithin(FASTEST_SPIN, `between -${FASTEST_SPIN} and ${FASTEST_SPIN}`), DEFAULTS.spin),
    layers: v.optional(bits, DEFAULTS.layers),
    mask: v.optional(bits, DEFAULTS.mask),
    owner: v.optional(wholeWithin(0, ALL_BITS), DEFAULTS.owner),
    static: v.optional(flag, DEFAULTS.static),
    sensor: v.optional(flag, DEFAULTS.sensor),
    enabled: v.optional(flag, DEFAULTS.enabled),
    solid: v.optional(v.nullable(flag), DEFAULTS.solid),
    oneWay: v.optional(v.nullable(listOf(3)), DEFAULTS.oneWay),
    pickOnly: v.optional(flag, DEFAULTS.pickOnly),
    pickLayers: v.optional(bits, DEFAULTS.pickLayers),
    pickSide: v.optional(oneOf(['both', 'front', 'back']), DEFAULTS.pickSide),
  });
}

export function parsed<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw problemFrom(result.issues[0]);
  return result.output;
}
