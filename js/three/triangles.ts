// Reads the triangles that a geometry draws, however its attributes are stored.

import { SweepcastError } from 'sweepcast/slim';
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Material, Vector3Like } from 'three';
import { checkAttached, invalid } from './shared/check.js';
import type { TriangleRange, Triangles } from './shared/fit.js';

export type VertexReader = (vertex: number) => Vector3Like;

/** As in three.js, groups count only for a mesh that has a list of materials. */
export function drawnRanges(geometry: BufferGeometry, material?: Material | Material[]): TriangleRange[] {
  const { index, attributes, drawRange, groups } = geometry;
  if (!attributes.position) return [];
  const drawEnd = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count);
  const drawn = Array.isArray(material) ? groups.filter((group) => material[group.materialIndex ?? 0]) : [drawRange];
  return drawn
    .map((range) => {
      const start = Math.max(range.start, drawRange.start, 0);
      return { start, triangles: Math.floor((Math.min(range.start + range.count, drawEnd) - start) / 3) };
    })
    .filter(({ triangles }) => triangles > 0);
}

export function readTriangles(geometry: BufferGeometry, ranges: TriangleRange[], posed?: VertexReader): Triangles {
  if (ranges.length === 0) return { vertices: new Float32Array(), indices: new Uint32Array(), used: [] };
  checkReadable(geometry);
  const indices = readIndices(geometry, ranges);
  const { count } = geometry.attributes.position;
  // A mesh keeps its numbering, so that `set` takes its positions as they are, unless it is a small part of its buffer.
  const used = count <= 2 * indices.length ? keepNumbers(indices, count) : renumber(indices);
  const vertexAt = posed ?? storedVertices(geometry);
  const vertices = new Float32Array(3 * used.length);
  for (let at = 0; at < used.length; at++) {
    const { x, y, z } = vertexAt(used[at]);
    vertices[3 * at] = x;
    vertices[3 * at + 1] = y;
    vertices[3 * at + 2] = z;
  }
  return { vertices, indices, used };
}

/** The first `size` components of some vertices. Those that the attribute lacks are 0. */
export function readAttribute(
  attribute: BufferAttribute | InterleavedBufferAttribute,
  vertices: number[],
  size: number,
): Float32Array {
  const numbers = new Float32Array(size * vertices.length);
  // The getters decode interleaved, normalised and half-float data.
  const getters = (['getX', 'getY', 'getZ', 'getW'] as const).slice(0, Math.min(size, attribute.itemSize));
  for (const [component, getter] of getters.entries()) {
    for (let at = 0; at < vertices.length; at++) numbers[size * at + component] = attribute[getter](vertices[at]);
  }
  return numbers;
}

function checkReadable({ index, attributes: { position } }: BufferGeometry): void {
  for (const attribute of index ? [position, index] : [position]) {
    if (!attribute.array && !('data' in attribute && attribute.data.array)) {
      throw new SweepcastError('unsupported', 'geometry has its positions or index only on the GPU');
    }
    if (typeof attribute.getX !== 'function') {
      throw invalid('geometry is a copy from another thread, and has lost its methods: rebuild it from its arrays');
    }
    checkAttached(attribute.array, "geometry's positions or index");
  }
}

function readIndices({ index, attributes: { position } }: BufferGeometry, ranges: TriangleRange[]): Uint32Array {
  const indices = new Uint32Array(3 * ranges.reduce((sum, { triangles }) => sum + triangles, 0));
  let filled = 0;
  for (const { start, triangles } of ranges) {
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

/** The attribute's getters decode interleaved, normalised and half-float data. */
function storedVertices({ attributes: { position } }: BufferGeometry): VertexReader {
  const isFlat = position.itemSize < 3;
  return (vertex) => ({ x: position.getX(vertex), y: position.getY(vertex), z: isFlat ? 0 : position.getZ(vertex) });
}
