// What `describe` said of a mesh, checked and copied, for its colliders now and for instances that come later.

import { type ColliderDesc, type ColliderOptions, createGeometry, type Placed } from 'sweepcast/slim';
import { invalid, isRecord } from './check.js';
import { type Fit, isFit } from './fit.js';
import { rehearse } from './rehearsal.js';
import type { Surface } from './surface.js';

export interface Recipe {
  /** The caller's own shape, or the kind to fit to the mesh's triangles. */
  shape: Placed | Fit;
  offsets: Pick<Placed, 'offset' | 'offsetRotation'>;
  options: Required<ColliderOptions>;
}

const TRANSFORM_KEYS = ['position', 'rotation', 'scale', 'matrix'];
const OPTION_KEYS = ['layers', 'mask', 'owner', 'static', 'sensor', 'enabled', 'swept', 'data'];
const KEYS_OF_A_FIT = new Set(['type', 'offset', 'offsetRotation', ...OPTION_KEYS]);

/** To check the other fields with, before there are triangles. Like a mesh, a plane cannot be swept. */
const UNSWEEPABLE: Placed = { type: 'plane', normal: [0, 1, 0], distance: 0 };
const SWEEPABLE: Placed = { type: 'sphere', radius: 1 };

export function recipeFrom(description: unknown): Recipe {
  if (!isRecord(description) || 'then' in description) {
    throw invalid("describe must return a collider's fields, or false");
  }
  const placing = TRANSFORM_KEYS.find((key) => description[key] !== undefined);
  if (placing) throw invalid(`${placing} comes from the mesh. Give offset or offsetRotation in its place`);
  const fit = fitAskedBy(description);
  const standIn = fit && (fit === 'mesh' ? UNSWEEPABLE : SWEEPABLE);
  // `data` is never left undefined: whether the world still has it tells the ledger how long an id matters.
  const { data = null, static: isStatic = description.swept !== true, ...fields } = description;
  const copy = rehearse({ static: isStatic, ...fields, ...standIn } as ColliderDesc);
  const { position, rotation, scale, offset, offsetRotation, ...unplaced } = copy;
  const { layers, mask, owner, static: _, sensor, enabled, swept, ...shape } = unplaced;
  return {
    shape: fit ?? withOwnHandle(shape),
    // A fitted box or sphere has an offset of its own, which the default must not replace.
    offsets: description.offset ? { offset, offsetRotation } : { offsetRotation },
    options: { layers, mask, owner, static: copy.static, sensor, enabled, swept, data },
  };
}

/** With both offsets, so that it replaces all of a collider's earlier shape. Undefined if there is nothing to fit. */
export function shapeFrom({ shape, offsets }: Recipe, surface: Surface): Placed | undefined {
  const bare = typeof shape === 'string' ? surface.shape(shape) : shape;
  return bare && { offset: [0, 0, 0], ...bare, ...offsets };
}

/** A type without its measurements asks for them to be taken from the mesh. */
function fitAskedBy(description: Record<string, unknown>): Fit | undefined {
  const { type = 'mesh' } = description;
  const isBare = Object.keys(description).every((key) => KEYS_OF_A_FIT.has(key) || description[key] === undefined);
  return isBare && isFit(type) ? type : undefined;
}

/** The caller may dispose theirs as soon as `add` returns. */
function withOwnHandle(shape: Placed): Placed {
  return shape.type === 'geometry' ? { type: 'geometry', geometry: createGeometry(shape) } : shape;
}
