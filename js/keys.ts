// The keys that each kind of argument may have, so that a misspelt key is refused rather than ignored.

import { type Fields, lengthOf, object, record } from './check.js';
import { flattenPlanes } from './clip-planes.js';
import { invalid, wrongType } from './errors.js';
import * as messages from './generated/messages.js';
import { flattenRanges } from './pick-ranges.js';
import type {
  Camera,
  ColliderDesc,
  Filter,
  MoveOptions,
  PickOptions,
  PickSide,
  RayOptions,
  Shape,
  Viewport,
} from './types.js';

const COLLIDER_KEYS = [...messages.COLLIDER_KEYS, 'data'] as const;

/** One object of options may serve every query, so each query accepts the others' keys and ignores them. */
const QUERY_KEYS = new Set([
  ...messages.BATCH_OPTIONS_KEYS,
  ...messages.MOVE_OPTIONS_KEYS,
  ...messages.OVERLAP_OPTIONS_KEYS,
  ...messages.PICK_OPTIONS_KEYS,
  ...messages.POINT_OPTIONS_KEYS,
  ...messages.RANGE_OPTIONS_KEYS,
  ...messages.RECT_OPTIONS_KEYS,
]);
const DESCRIPTOR_KEYS = new Set(COLLIDER_KEYS);
const WORLD_KEYS = new Set(messages.WORLD_OPTIONS_KEYS);
const POSE_KEYS = new Set(messages.SKIN_POSE_KEYS);
const NO_OPTIONS: Fields = {};

export function descriptor(value: unknown, name: string): Fields {
  const fields = record(value, name, DESCRIPTOR_KEYS);
  const { pickRanges } = fields;
  return pickRanges === undefined ? fields : { ...fields, pickRanges: flattenRanges(pickRanges) };
}

export function queryOptions(options: unknown): Fields {
  return options === undefined ? NO_OPTIONS : record(options, 'options', QUERY_KEYS);
}

/** Options that a query has no use for are harmless, except for one that asks about another time. */
export function distanceOptions(options: unknown): Fields {
  const fields = queryOptions(options);
  if (fields.at !== undefined) throw invalid('at cannot be given to distance, which measures the present');
  return fields;
}

export function pickOptions(options: unknown): Fields {
  const fields = queryOptions(options);
  return fields.clip === undefined ? fields : { ...fields, clip: flattenPlanes(fields.clip) };
}

export function worldOptions(options: unknown): Fields {
  return options === undefined ? NO_OPTIONS : record(options, 'options', WORLD_KEYS);
}

export function skinPose(pose: unknown): Fields {
  if (lengthOf(pose) >= 0) throw wrongType('pose', 'an object, such as { bones }', pose);
  return record(pose, 'pose', POSE_KEYS);
}

/** A camera may have any other keys, so an engine's own camera has to be recognised. */
export function plainCamera(camera: unknown): Fields {
  const fields = object(camera, 'camera');
  if ((fields.isCamera || fields.getViewMatrix) && !fields.projection)
    throw wrongType('camera', '{ view, projection, viewport }', camera);
  return fields;
}

type KeysOf<T> = T extends unknown ? keyof T : never;
type Difference<Public, Words extends readonly string[]> =
  Exclude<Public, Words[number]> | Exclude<Words[number], Public>;
type None<T extends never> = T;

/** Fails to compile, naming the key, if a public type and its message in Rust do not have the same keys or words. */
export type PublicTypesMatchMessages = [
  None<Difference<KeysOf<ColliderDesc>, typeof COLLIDER_KEYS>>,
  None<Difference<Shape['type'], typeof messages.SHAPE_WORDS>>,
  None<Difference<PickSide, typeof messages.PICK_SIDE_WORDS>>,
  None<Difference<keyof Filter, typeof messages.FILTER_KEYS>>,
  None<Difference<keyof RayOptions, typeof messages.RAY_OPTIONS_KEYS>>,
  None<Difference<NonNullable<RayOptions['inside']>, typeof messages.INSIDE_WORDS>>,
  None<Difference<keyof PickOptions, typeof messages.PICK_OPTIONS_KEYS>>,
  None<Difference<NonNullable<PickOptions['snap']>, typeof messages.SNAP_WORDS>>,
  None<Difference<keyof MoveOptions, typeof messages.MOVE_OPTIONS_KEYS>>,
  None<Difference<keyof Camera, typeof messages.CAMERA_KEYS>>,
  None<Difference<NonNullable<Camera['depth']>, typeof messages.CLIP_DEPTH_WORDS>>,
  None<Difference<keyof Viewport, typeof messages.VIEWPORT_KEYS>>,
];
