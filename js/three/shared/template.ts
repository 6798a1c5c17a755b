// A checked copy of what `describe` returned for a mesh. Every collider of the mesh is made from it, now and later.

import { type ColliderDesc, type ColliderOptions, createGeometry, type Placed } from 'sweepcast/slim';
import { invalid, isRecord } from './check.js';
import { type FittedType, isFittedType } from './fit.js';
import type { ShapeSource } from './shape-source.js';
import { validate } from './validate.js';

export interface ColliderTemplate {
  /** The caller's own shape, or the type of shape to fit to the mesh's triangles. */
  shape: Placed | FittedType;
  offsets: Pick<Placed, 'offset' | 'offsetRotation'>;
  options: Required<ColliderOptions>;
}

export const TRANSFORM_KEYS = ['position', 'rotation', 'scale', 'matrix'];
const OPTION_KEYS = ['layers', 'mask', 'owner', 'static', 'sensor', 'enabled', 'swept', 'oneWay', 'data'];
const FITTED_SHAPE_KEYS = new Set(['type', 'offset', 'offsetRotation', ...OPTION_KEYS]);

/** Placeholders for a fitted shape while the other fields are checked. Like a mesh, a plane cannot be swept. */
const UNSWEEPABLE: Placed = { type: 'plane', normal: [0, 1, 0], distance: 0 };
const SWEEPABLE: Placed = { type: 'sphere', radius: 1 };

export function templateFrom(description: unknown): ColliderTemplate {
  if (!isRecord(description) || 'then' in description) {
    throw invalid("describe must return a collider's fields, or false");
  }
  const transformKey = TRANSFORM_KEYS.find((key) => description[key] !== undefined);
  if (transformKey) throw invalid(`${transformKey} comes from the mesh. Give offset or offsetRotation in its place`);
  const fittedType = fittedTypeOf(description);
  const placeholder = fittedType && (fittedType === 'mesh' ? UNSWEEPABLE : SWEEPABLE);
  // `data` is never undefined, because the registry keeps a removed collider for as long as the world keeps its data.
  const { data = null, static: isStatic = description.swept !== true, ...fields } = description;
  const copy = validate({ static: isStatic, ...fields, ...placeholder } as ColliderDesc);
  const { position, rotation, scale, offset, offsetRotation, ...unplaced } = copy;
  const { layers, mask, owner, static: _, sensor, enabled, swept, oneWay, ...shape } = unplaced;
  return {
    shape: fittedType ?? withOwnGeometryHandle(shape),
    // A fitted box or sphere has an offset of its own, which the default must not replace.
    offsets: description.offset ? { offset, offsetRotation } : { offsetRotation },
    options: { layers, mask, owner, static: copy.static, sensor, enabled, swept, oneWay, data },
  };
}

/**
 * The shape always has both offsets, so that `world.set` replaces those of an earlier shape. Returns undefined if the
 * shape is to be fitted and there are no triangles.
 */
export function shapeFrom({ shape, offsets }: ColliderTemplate, source: ShapeSource): Placed | undefined {
  const bare = typeof shape === 'string' ? source.shape(shape) : shape;
  return bare && { offset: [0, 0, 0], ...bare, ...offsets };
}

/** A description that gives a type but no dimensions asks for that shape to be fitted to the mesh. */
function fittedTypeOf(description: Record<string, unknown>): FittedType | undefined {
  // A mesh's own triangles are a skin if they can be posed.
  const type = description.type === undefined || description.type === 'skin' ? 'mesh' : description.type;
  const isBare = Object.keys(description).every((key) => FITTED_SHAPE_KEYS.has(key) || description[key] === undefined);
  return isBare && isFittedType(type) ? type : undefined;
}

/** The caller may dispose their own handle to a geometry as soon as `add` returns. */
function withOwnGeometryHandle(shape: Placed): Placed {
  return shape.type === 'geometry' ? { type: 'geometry', geometry: createGeometry(shape) } : shape;
}
