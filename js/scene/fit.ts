// Builds a shape from triangles.

import { createGeometry, type Placed } from 'sweepcast/slim';
import { invalid, MAX_COORDINATE } from './check.js';
import type { TriangleRange, Triangles } from './triangles.js';

/** The types of shape that can be built from triangles. */
export type FittedType = 'mesh' | 'convex' | 'box' | 'sphere';

const FITTED_TYPES: unknown[] = ['mesh', 'convex', 'box', 'sphere'];
const AXES = [0, 1, 2];

export function isFittedType(value: unknown): value is FittedType {
  return FITTED_TYPES.includes(value);
}

/** `ranges` say where the triangles came from, so that a hit reports each one's number in the original geometry. */
export function fitShape(
  type: FittedType,
  { vertices, indices, clockwise }: Triangles,
  ranges: TriangleRange[],
): Placed {
  if (type === 'box') return boxAround(vertices);
  if (type === 'sphere') return sphereAround(vertices);
  const geometry = createGeometry(
    type === 'convex'
      ? { type, points: vertices }
      : { type, vertices, indices: atFaceIndices(indices, ranges), clockwise },
  );
  return { type: 'geometry', geometry };
}

/** The core checks this too, but its error would give the vertex's number after renumbering. */
export function checkCoordinates(vertices: Float32Array): void {
  const bad = vertices.findIndex((value) => !(Math.abs(value) <= MAX_COORDINATE));
  if (bad < 0) return;
  const vertex = vertices.subarray(bad - (bad % 3)).subarray(0, 3);
  throw invalid(`geometry has a vertex at (${vertex.join(', ')}), and each must be finite, and between -1e9 and 1e9`);
}

/** Puts each triangle at its original number. Gaps are filled with degenerate triangles, which touch nothing. */
export function atFaceIndices(indices: Uint32Array, ranges: TriangleRange[]): Uint32Array {
  const firstOf = ({ start }: TriangleRange) => Math.floor(start / 3);
  const placed = new Uint32Array(3 * ranges.reduce((end, range) => Math.max(end, firstOf(range) + range.triangles), 0));
  let taken = 0;
  for (const range of ranges) {
    placed.set(indices.subarray(taken, taken + 3 * range.triangles), 3 * firstOf(range));
    taken += 3 * range.triangles;
  }
  return placed;
}

function boxAround(vertices: Float32Array): { type: 'box'; size: number[]; offset: number[] } {
  const min = [...vertices.subarray(0, 3)];
  const max = [...min];
  vertices.forEach((value, at) => {
    min[at % 3] = Math.min(min[at % 3], value);
    max[at % 3] = Math.max(max[at % 3], value);
  });
  const size = AXES.map((axis) => max[axis] - min[axis]);
  return { type: 'box', size, offset: AXES.map((axis) => (min[axis] + max[axis]) / 2) };
}

/** The sphere is centred on the bounding box, as three.js's bounding sphere is. */
function sphereAround(vertices: Float32Array): Placed {
  const { offset } = boxAround(vertices);
  const [x, y, z] = offset;
  let radius = 0;
  for (let at = 0; at < vertices.length; at += 3) {
    radius = Math.max(radius, Math.hypot(vertices[at] - x, vertices[at + 1] - y, vertices[at + 2] - z));
  }
  return { type: 'sphere', radius, offset };
}
