// The rules for shapes that a message cannot express: how their lists fit together.

import { type Fields, lengthOf, listInRows } from './check.js';
import { invalid, SweepcastError, wrongType } from './errors.js';
import { addPart, MAX_COMPOUND_PARTS, MAX_PARTS } from './generated/messages.js';
import { checkedHeightfield, checkedVoxels } from './grids.js';
import { descriptor } from './keys.js';
import { checked } from './refusal.js';
import { SharedGeometry } from './shared-geometry.js';

const ROUNDABLE: unknown[] = ['box', 'cylinder', 'cone', 'convex'];
const MAX_MORPH_NUMBERS = 2 ** 28;

/** Checks the keys and the lists of a collider or a placed shape. Errors put `prefix` before each field's name. */
export function placed(value: unknown, name: string, prefix = ''): Fields {
  return withCheckedLists(descriptor(value, name), prefix);
}

export function withCheckedLists(shape: Fields, prefix: string): Fields {
  const { type } = shape;
  if (shape.rounding && !ROUNDABLE.includes(type)) {
    throw invalid(`${prefix}rounding is only for a box, a cylinder, a cone or a convex hull`);
  }
  if (type === 'convex') checkHull(shape, prefix);
  else if (type === 'mesh') checkMesh(shape, prefix);
  else if (type === 'points')
    checkLimit(listInRows(shape.vertices, 3, `${prefix}vertices`, 'point'), `${prefix}vertices`);
  else if (type === 'lines') checkLines(shape, prefix);
  else if (type === 'heightfield') return checkedHeightfield(shape, prefix);
  else if (type === 'voxels') return checkedVoxels(shape, prefix);
  else if (type === 'skin') return checkedSkin(shape, prefix);
  else if (type === 'compound') return { ...shape, parts: joinedParts(shape.parts, `${prefix}parts`) };
  return shape;
}

/** A message has no lists of shapes, so a compound is built first, and goes into the call as a handle. */
function joinedParts(parts: unknown, name: string): SharedGeometry {
  if (!Array.isArray(parts) || parts.length === 0) throw wrongType(name, 'an array of at least one shape', parts);
  if (parts.length > MAX_COMPOUND_PARTS) {
    throw new SweepcastError(
      'limit-exceeded',
      `${name} is too large: a compound has at most ${MAX_COMPOUND_PARTS} parts`,
    );
  }
  return SharedGeometry.forOneCall((handle) => {
    for (let at = 0, { length } = parts; at < length; at++) {
      try {
        if (parts[at]?.type === 'compound') throw invalid('shape must be a mesh, or bounded and convex');
        addPart(handle, { part: placed(parts[at], 'shape') });
      } catch (error) {
        if (!(error instanceof SweepcastError)) throw error;
        throw new SweepcastError(error.code, `${name} at index ${at}: that part's ${error.message}`);
      }
    }
    checked(handle.live.join_parts());
  });
}

function checkHull({ points }: Fields, prefix: string): void {
  const name = `${prefix}points`;
  const count = listInRows(points, 3, name, 'point');
  if (count === 0) throw invalid(`${name} must hold a point`);
  checkLimit(count, name);
}

function checkMesh({ vertices, indices }: Fields, prefix: string): void {
  const name = `${prefix}vertices`;
  checkLimit(listInRows(vertices, 3, name, 'point') / 3, name);
  if (indices === undefined || indices === null) listInRows(vertices, 9, name, 'triangle, as there are no indices');
  else checkLimit(listInRows(indices, 3, `${prefix}indices`, 'triangle'), `${prefix}indices`);
}

function checkLines({ vertices, indices }: Fields, prefix: string): void {
  const name = `${prefix}vertices`;
  checkLimit(listInRows(vertices, 3, name, 'point') / 2, name);
  if (indices === undefined || indices === null) listInRows(vertices, 6, name, 'segment, as there are no indices');
  else checkLimit(listInRows(indices, 2, `${prefix}indices`, 'segment'), `${prefix}indices`);
}

/** A message has no lists of lists, so the result has all the morph targets in one. */
function checkedSkin(skin: Fields, prefix: string): Fields {
  checkMesh(skin, prefix);
  const { vertices, morphs } = skin;
  if (morphs === undefined) return skin;
  const [name, length] = [`${prefix}morphs`, 3 * listInRows(vertices, 3, `${prefix}vertices`, 'point')];
  if (!Array.isArray(morphs)) throw wrongType(name, 'an array, with a list of offsets for each morph target', morphs);
  const count = morphs.length;
  if (count * length > MAX_MORPH_NUMBERS) {
    const rule = `a skin has at most ${MAX_MORPH_NUMBERS} numbers in all its morph targets`;
    throw new SweepcastError('limit-exceeded', `${name} is too large: ${rule}`);
  }
  const joined = new Float32Array(count * length);
  for (let index = 0; index < count; index++) {
    const target = morphs[index];
    if (lengthOf(target) !== length) {
      throw wrongType(`${name}[${index}]`, `a list of ${length} numbers, 3 for each vertex`, target);
    }
    for (let at = 0; at < length; at++) {
      const value = target[at];
      // The module refuses a NaN, and names its index.
      joined[index * length + at] = typeof value === 'number' ? value : Number.NaN;
    }
  }
  return { ...skin, morphs: joined };
}

/** Rust checks the limit too, but only after the lists have been copied, which takes time and memory. */
function checkLimit(parts: number, name: string): void {
  if (parts <= MAX_PARTS) return;
  const rule = `a shape has at most ${MAX_PARTS} triangles, segments or points`;
  throw new SweepcastError('limit-exceeded', `${name} is too large: ${rule}`);
}
