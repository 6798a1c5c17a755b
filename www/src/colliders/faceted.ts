// Models of the shapes that are made of lists.

import { type Box3, BufferAttribute, BufferGeometry, EdgesGeometry, Vector3 } from 'three';
import { CUBE_EDGES } from './models.ts';
import type { Model } from './shape-kind.ts';

/** More edges than this many triangles have are slow to find, and hide the surface. */
const MOST_TRIANGLES_OUTLINED = 20_000;
const LEAST_CREASE_DEGREES = 12;

/** It draws from the very arrays that it is given. */
export function surfaceOf(vertices: Float32Array, indices: Uint32Array): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(vertices, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

/** Outlined by its rims and creases, or by its bounds if it has too many or none. */
export function faceted(surface: BufferGeometry, finish: 'facets' | 'shell'): Model {
  const corners = (surface.index ?? surface.attributes.position).count;
  const edges = corners <= 3 * MOST_TRIANGLES_OUTLINED ? edgesOf(surface) : [];
  return { surface, outline: edges.length > 0 ? edges : boundsOutline(surface), finish };
}

function edgesOf(surface: BufferGeometry): number[] {
  return [...new EdgesGeometry(surface, LEAST_CREASE_DEGREES).attributes.position.array];
}

function boundsOutline(surface: BufferGeometry): number[] {
  surface.computeBoundingBox();
  return boxOutline(surface.boundingBox as Box3);
}

export function boxOutline({ min, max }: Box3): number[] {
  const corner = (end: number, axis: number) => (end < 0 ? min : max).getComponent(axis);
  return CUBE_EDGES.map((end, index) => corner(end, index % 3));
}

export function thin(vertices: Float32Array, finish: 'dots' | 'wires'): Model {
  return { surface: new BufferGeometry().setAttribute('position', new BufferAttribute(vertices, 3)), finish };
}

export function pointsOf(triples: Float32Array): Vector3[] {
  return Array.from({ length: triples.length / 3 }, (_, point) => new Vector3().fromArray(triples, 3 * point));
}
