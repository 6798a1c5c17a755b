import { kindOf } from './catalogue.ts';
import { type Entry, poseOf } from './entry.ts';
import { roundedPart } from './rounded.ts';
import type { Part } from './shape-kind.ts';

/** How to draw a collider, in world space. */
export function partsOf(entry: Entry): Part[] {
  const { parts } = kindOf(entry.type);
  // With no scale on any axis, there is no rounding either.
  if (!entry.shape.rounding || entry.scale.every((factor) => factor === 0)) return parts(entry.shape, poseOf(entry));
  return [roundedPart(entry, (core) => parts(core.shape, poseOf(core))[0])];
}
