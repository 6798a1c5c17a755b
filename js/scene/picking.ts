// What a pick sees of a mesh.

import type { PickRange, PickSide } from 'sweepcast/slim';
import type { TriangleRange } from './triangles.js';

export interface Sides {
  readonly pickSide: PickSide;
  readonly pickRanges: readonly PickRange[];
}

export interface Picking {
  readonly pickLayers: number;
  readonly sides: Sides;
}

/** The triangles that one material draws. */
export interface DrawnRange extends TriangleRange {
  side: PickSide;
}

const UNIFORM: Record<PickSide, Sides> = {
  both: { pickSide: 'both', pickRanges: [] },
  front: { pickSide: 'front', pickRanges: [] },
  back: { pickSide: 'back', pickRanges: [] },
};

export function uniformSides(side: PickSide): Sides {
  return UNIFORM[side];
}

/** The ranges may overlap, as when one material draws the front of a triangle and another draws its back. */
export function sidesOf(ranges: DrawnRange[]): Sides {
  if (ranges.every(({ side }) => side === ranges[0].side)) return UNIFORM[ranges[0]?.side ?? 'both'];
  const edges = ranges.flatMap(({ start, triangles, side }) => [
    { at: Math.floor(start / 3), side, change: 1 },
    { at: Math.floor(start / 3) + triangles, side, change: -1 },
  ]);
  edges.sort((a, b) => a.at - b.at);
  const open = { both: 0, front: 0, back: 0 };
  const pickRanges: PickRange[] = [];
  for (const [index, { at, side, change }] of edges.entries()) {
    open[side] += change;
    const count = (edges[index + 1]?.at ?? at) - at;
    if (count > 0 && open.both === 0 && open.front > 0 !== open.back > 0) {
      pickRanges.push({ start: at, count, side: open.front > 0 ? 'front' : 'back' });
    }
  }
  return { pickSide: 'both', pickRanges };
}

export function areSameSides(a: Sides, b: Sides): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
