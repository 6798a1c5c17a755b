// Gathers the triangles that a mesh draws, from however its engine stores them.

import type { Vec3 } from 'sweepcast/slim';
import { invalid } from './check.js';

/** Consecutive triangles. `start` is the number of the first one's first corner, with three corners to a triangle. */
export interface TriangleRange {
  start: number;
  triangles: number;
}

/** The triangles of some ranges, one after another, with no point that they do not use. */
export interface Triangles {
  vertices: Float32Array;
  indices: Uint32Array;
  /** The number that each vertex has in the geometry. */
  used: number[];
  clockwise?: boolean;
}

export interface GeometryReader {
  vertexCount: number;
  vertexOf(corner: number, range: TriangleRange): number;
  positionOf(vertex: number): Vec3;
}

export function gatherTriangles(ranges: TriangleRange[], reader: GeometryReader): Triangles {
  const indices = readIndices(ranges, reader);
  const { vertexCount } = reader;
  // A mesh keeps its numbering, so that `set` takes its positions as they are, unless it is a small part of its buffer.
  const used = vertexCount <= 2 * indices.length ? keepNumbers(indices, vertexCount) : renumber(indices);
  const vertices = new Float32Array(3 * used.length);
  for (let at = 0; at < used.length; at++) {
    const { x, y, z } = reader.positionOf(used[at]);
    vertices[3 * at] = x;
    vertices[3 * at + 1] = y;
    vertices[3 * at + 2] = z;
  }
  return { vertices, indices, used };
}

/** Tells apart the lists of ranges that draw different triangles. */
export function keyOf(ranges: TriangleRange[]): string {
  return ranges.map(({ start, triangles }) => `${start}+${triangles}`).join();
}

function readIndices(ranges: TriangleRange[], reader: GeometryReader): Uint32Array {
  const indices = new Uint32Array(3 * ranges.reduce((sum, { triangles }) => sum + triangles, 0));
  let filled = 0;
  for (const range of ranges) {
    for (let corner = range.start; corner < range.start + 3 * range.triangles; corner++) {
      const vertex = reader.vertexOf(corner, range);
      if (!(vertex >= 0 && vertex < reader.vertexCount)) {
        throw invalid(`a triangle names vertex ${vertex} of a mesh that has only ${reader.vertexCount}`);
      }
      indices[filled++] = vertex;
    }
  }
  return indices;
}

/** Each vertex's own number. One that no triangle uses may hold anything, so a used one stands in for it. */
function keepNumbers(indices: Uint32Array, count: number): number[] {
  const used = new Array<number>(count).fill(indices[0]);
  for (let corner = 0; corner < indices.length; corner++) used[indices[corner]] = indices[corner];
  return used;
}

/** Numbers the vertices from 0, in order of first use, and returns their old numbers. */
function renumber(indices: Uint32Array): number[] {
  // The table covers only the vertices from lowest to highest, since they may be a small part of a large buffer.
  let [lowest, highest] = [indices[0], indices[0]];
  for (let corner = 1; corner < indices.length; corner++) {
    lowest = Math.min(lowest, indices[corner]);
    highest = Math.max(highest, indices[corner]);
  }
  const numbers = new Int32Array(highest - lowest + 1).fill(-1);
  const used: number[] = [];
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    if (numbers[vertex - lowest] < 0) numbers[vertex - lowest] = used.push(vertex) - 1;
    indices[corner] = numbers[vertex - lowest];
  }
  return used;
}
