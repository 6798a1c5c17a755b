// Reads the triangles that a geometry draws, however its attributes are stored.

import { SweepcastError } from 'sweepcast/slim';
import type { BufferGeometry, Material, Vector3Like } from 'three';
import { invalid } from './check.js';

/** Whole triangles, from a place in the index, or in the vertices if there is no index. */
export interface Run {
  start: number;
  triangles: number;
}

/** The runs' triangles one after another, with only the vertices that they use. */
export interface Triangles {
  vertices: Float32Array;
  indices: Uint32Array;
}

export type VertexReader = (vertex: number) => Vector3Like;

/** As in three.js, groups count only for a mesh that has a list of materials. */
export function drawnRuns(geometry: BufferGeometry, material?: Material | Material[]): Run[] {
  const { index, attributes, drawRange, groups } = geometry;
  if (!attributes.position) return [];
  const drawEnd = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count);
  const ranges = Array.isArray(material) ? groups.filter((group) => material[group.materialIndex ?? 0]) : [drawRange];
  return ranges
    .map((range) => {
      const start = Math.max(range.start, drawRange.start, 0);
      return { start, triangles: Math.floor((Math.min(range.start + range.count, drawEnd) - start) / 3) };
    })
    .filter(({ triangles }) => triangles > 0);
}

export function readTriangles(geometry: BufferGeometry, runs: Run[], posed?: VertexReader): Triangles {
  if (runs.length === 0) return { vertices: new Float32Array(), indices: new Uint32Array() };
  checkReadable(geometry);
  const indices = readIndices(geometry, runs);
  const used = renumber(indices);
  const vertexAt = posed ?? storedVertices(geometry);
  const vertices = new Float32Array(3 * used.length);
  used.forEach((vertex, at) => {
    const { x, y, z } = vertexAt(vertex);
    vertices[3 * at] = x;
    vertices[3 * at + 1] = y;
    vertices[3 * at + 2] = z;
  });
  return { vertices, indices };
}

function checkReadable({ index, attributes }: BufferGeometry): void {
  if (attributes.position.array && (index === null || index.array)) return;
  throw new SweepcastError('unsupported', 'geometry has its positions or index only on the GPU');
}

function readIndices({ index, attributes: { position } }: BufferGeometry, runs: Run[]): Uint32Array {
  const indices = new Uint32Array(3 * runs.reduce((sum, { triangles }) => sum + triangles, 0));
  let filled = 0;
  for (const { start, triangles } of runs) {
    for (let corner = start; corner < start + 3 * triangles; corner++) {
      const vertex = index ? index.getX(corner) : corner;
      if (!(vertex >= 0 && vertex < position.count)) {
        throw invalid(`a triangle names vertex ${vertex} of a mesh that has only ${position.count}`);
      }
      indices[filled++] = vertex;
    }
  }
  return indices;
}

/** Numbers the vertices from 0, in order of first use, and returns their old numbers. */
function renumber(indices: Uint32Array): number[] {
  // A part of a large buffer needs a table only for its own stretch.
  const lowest = indices.reduce((a, b) => Math.min(a, b));
  const highest = indices.reduce((a, b) => Math.max(a, b));
  const numbers = new Int32Array(highest - lowest + 1).fill(-1);
  const used: number[] = [];
  indices.forEach((vertex, corner) => {
    if (numbers[vertex - lowest] < 0) numbers[vertex - lowest] = used.push(vertex) - 1;
    indices[corner] = numbers[vertex - lowest];
  });
  return used;
}

/** The getters undo interleaving, normalising and half floats. */
function storedVertices({ attributes: { position } }: BufferGeometry): VertexReader {
  const isFlat = position.itemSize < 3;
  return (vertex) => ({ x: position.getX(vertex), y: position.getY(vertex), z: isFlat ? 0 : position.getZ(vertex) });
}
