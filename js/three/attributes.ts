// Reads a geometry's attributes. Their getters decode interleaved, normalised and half-float data.

import { SweepcastError, type Vec3 } from 'sweepcast/slim';
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { isDetached } from '../describe.js';
import { checkAttached, invalid } from '../scene/check.js';
import { gatherTriangles, type TriangleRange, type Triangles } from '../scene/triangles.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

const NO_MORPHS: readonly Attribute[] = [];

export function morphsOf(geometry: BufferGeometry): readonly Attribute[] {
  return geometry.morphAttributes.position ?? NO_MORPHS;
}

export function isReadable({ array }: Attribute): boolean {
  return Boolean(array) && !isDetached(array);
}

/** `posed` gives the positions of a mesh that bones or morph targets have moved. */
export function readTriangles(
  geometry: BufferGeometry,
  ranges: TriangleRange[],
  posed?: (vertex: number) => Vec3,
): Triangles {
  const { index, attributes } = geometry;
  const { position } = attributes;
  for (const attribute of index ? [position, index] : [position]) checkReadable(attribute);
  const isFlat = position.itemSize < 3;
  return gatherTriangles(ranges, {
    vertexCount: position.count,
    vertexOf: (corner) => (index ? index.getX(corner) : corner),
    positionOf:
      posed ??
      ((vertex) => ({ x: position.getX(vertex), y: position.getY(vertex), z: isFlat ? 0 : position.getZ(vertex) })),
  });
}

/** The first `size` components of some vertices. Those that the attribute lacks are 0. */
export function readAttribute(attribute: Attribute, vertices: number[], size: number): Float32Array {
  checkReadable(attribute);
  const numbers = new Float32Array(size * vertices.length);
  const getters = (['getX', 'getY', 'getZ', 'getW'] as const).slice(0, Math.min(size, attribute.itemSize));
  for (const [component, getter] of getters.entries()) {
    for (let at = 0; at < vertices.length; at++) numbers[size * at + component] = attribute[getter](vertices[at]);
  }
  return numbers;
}

export function checkReadable(attribute: Attribute): void {
  if (!attribute.array && !('data' in attribute && attribute.data.array)) {
    throw new SweepcastError('unsupported', 'geometry has its positions or index only on the GPU');
  }
  if (typeof attribute.getX !== 'function') {
    throw invalid('geometry is a copy from another thread, and has lost its methods: rebuild it from its arrays');
  }
  checkAttached(attribute.array, "geometry's positions or index");
}
