// A checked copy of what `describe` returned for a mesh. Every collider of the mesh is made from it, now and later.

import { type ColliderDesc, type ColliderOptions, createGeometry, type Placed } from 'sweepcast/slim';
import { invalid, isRecord, unlessUnsupported } from './check.js';
import { type FittedType, isFittedType } from './fit.js';
import { type Picking, type Sides, uniformSides } from './picking.js';
import type { ShapeSource } from './shape-source.js';
import { validate } from './validate.js';

export interface ColliderTemplate {
  /** The caller's own shape, or the type of shape to fit to the mesh's triangles. */
  shape: Placed | FittedType;
  offsets: Pick<Placed, 'offset' | 'offsetRotation'>;
  options: Required<Omit<ColliderOptions, 'pickLayers' | 'pickSide' | 'pickRanges'>>;
  /** Each is undefined if it is to follow the mesh. */
  pickLayers: number | undefined;
  sides: Sides | undefined;
  /** A game that gives `layers` picks by `mask`, so the engine's own layers must not hide the mesh as well. */
  hasLayers: boolean;
}

export const TRANSFORM_KEYS = ['position', 'rotation', 'scale', 'matrix'];
const OPTION_KEYS = ['layers', 'mask', 'owner', 'static', 'sensor', 'solid', 'enabled', 'swept', 'oneWay', 'data'];
const PICK_KEYS = ['pickOnly', 'pickLayers', 'pickSide', 'pickRanges'];
const FITTED_SHAPE_KEYS = new Set(['type', 'offset', 'offsetRotation', ...OPTION_KEYS, ...PICK_KEYS]);
const ALL_LAYERS = 2 ** 32 - 1;

/** Placeholders for a fitted shape while the other fields are checked. Like a mesh, a plane cannot be swept. */
const UNSWEEPABLE: Placed = { type: 'plane', normal: [0, 1, 0], distance: 0 };
const SWEEPABLE: Placed = { type: 'sphere', radius: 1 };

/** `isPickOnly` is the default of `pickOnly`. */
export function templateFrom(description: unknown, isPickOnly = false): ColliderTemplate {
  if (!isRecord(description) || 'then' in description) {
    throw invalid("describe must return a collider's fields, or false");
  }
  const transformKey = TRANSFORM_KEYS.find((key) => description[key] !== undefined);
  if (transformKey) throw invalid(`${transformKey} comes from the mesh. Give offset or offsetRotation in its place`);
  const fittedType = fittedTypeOf(description);
  const placeholder = fittedType && (fittedType === 'mesh' ? UNSWEEPABLE : SWEEPABLE);
  // `data` is never undefined, because the registry keeps a removed collider for as long as the world keeps its data.
  const { data = null, static: isStatic = description.swept !== true, pickOnly = isPickOnly, ...fields } = description;
  const copy = validate({ static: isStatic, pickOnly, ...fields, ...placeholder } as ColliderDesc);
  const {
    position,
    rotation,
    scale,
    offset,
    offsetRotation,
    pickLayers,
    pickSide,
    pickRanges = [],
    ...unplaced
  } = copy;
  const { layers, mask, owner, static: _, sensor, solid, enabled, swept, oneWay, pickOnly: __, ...shape } = unplaced;
  return {
    shape: fittedType ?? withOwnGeometryHandle(shape),
    // A fitted box or sphere has an offset of its own, which the default must not replace.
    offsets: description.offset ? { offset, offsetRotation } : { offsetRotation },
    options: {
      layers,
      mask,
      owner,
      static: copy.static,
      sensor,
      solid,
      enabled,
      swept,
      oneWay,
      pickOnly: copy.pickOnly,
      data,
    },
    pickLayers: description.pickLayers === undefined ? undefined : pickLayers,
    sides: (description.pickSide ?? description.pickRanges) === undefined ? undefined : { pickSide, pickRanges },
    hasLayers: description.layers !== undefined,
  };
}

/** What a pick sees of a mesh's colliders, given what it would see of the mesh. */
export function pickingFrom(template: ColliderTemplate, drawn: Picking, isPickable: boolean): Picking {
  const layers = template.hasLayers ? ALL_LAYERS : drawn.pickLayers;
  // The ranges count the mesh's triangles, and mean nothing for another shape.
  const sides = template.shape === 'mesh' ? drawn.sides : uniformSides(drawn.sides.pickSide);
  return { pickLayers: template.pickLayers ?? (isPickable ? layers : 0), sides: template.sides ?? sides };
}

/**
 * The shape always has both offsets and a rounding, so that `world.set` replaces those of an earlier shape. Returns undefined if the
 * shape is to be fitted and there are no triangles that it can represent.
 */
export function shapeFrom({ shape, offsets }: ColliderTemplate, source: ShapeSource): Placed | undefined {
  const bare = typeof shape === 'string' ? unlessUnsupported(() => source.shape(shape)) : shape;
  return bare && ({ offset: [0, 0, 0], rounding: 0, ...bare, ...offsets } as Placed);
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
