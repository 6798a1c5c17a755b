// Builds a shape from triangles.

import { createGeometry, type Placed } from 'sweepcast/slim';
import { invalid } from './check.js';
import type { Run, Triangles } from './triangles.js';

export type Fit = 'mesh' | 'convex' | 'box' | 'sphere';

const FITS: unknown[] = ['mesh', 'convex', 'box', 'sphere'];
const AXES = [0, 1, 2];
const MOST_COORDINATE = 1e9;

export function isFit(value: unknown): value is Fit {
  return FITS.includes(value);
}

/** `runs` say which numbers the triangles have. */
export function fitShape(fit: Fit, { vertices, indices }: Triangles, runs: Run[]): Placed {
  checkCoordinates(vertices);
  if (fit === 'box') return boxAround(vertices);
  if (fit === 'sphere') return sphereAround(vertices);
  const geometry = createGeometry(
    fit === 'convex' ? { type: fit, points: vertices } : { type: fit, vertices, indices: spreadOut(indices, runs) },
  );
  return { type: 'geometry', geometry };
}

/** The core would refuse these too, but by a vertex number that is not the caller's. */
function checkCoordinates(vertices: Float32Array): void {
  const bad = vertices.findIndex((value) => !(Math.abs(value) <= MOST_COORDINATE));
  if (bad < 0) return;
  const vertex = vertices.subarray(bad - (bad % 3)).subarray(0, 3);
  throw invalid(`geometry has a vertex at (${vertex.join(', ')}), and each must be finite, and between -1e9 and 1e9`);
}

/** Puts each triangle at its `faceIndex`. The gaps are triangles of no area, which touch nothing. */
function spreadOut(indices: Uint32Array, runs: Run[]): Uint32Array {
  const firstOf = ({ start }: Run) => Math.floor(start / 3);
  const spread = new Uint32Array(3 * runs.reduce((end, run) => Math.max(end, firstOf(run) + run.triangles), 0));
  let taken = 0;
  for (const run of runs) {
    spread.set(indices.subarray(taken, taken + 3 * run.triangles), 3 * firstOf(run));
    taken += 3 * run.triangles;
  }
  return spread;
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

/** Centred on the box, as three.js's bounding sphere is. */
function sphereAround(vertices: Float32Array): Placed {
  const { offset } = boxAround(vertices);
  const [x, y, z] = offset;
  let radius = 0;
  for (let at = 0; at < vertices.length; at += 3) {
    radius = Math.max(radius, Math.hypot(vertices[at] - x, vertices[at + 1] - y, vertices[at + 2] - z));
  }
  return { type: 'sphere', radius, offset };
}
