// Tells a level from the large ground plane that it may stand on.

import { Box3, Triangle, Vector3 } from 'three';
import type { MeshData } from '../../colliders/geometry-data.ts';

/** Heights that differ by less than this share of the model's size are one height. */
const FLATNESS = 2e-6;
/** A ground plane covers at least this share of the model's footprint. A square that is turned by 45° covers half. */
const LEAST_COVER = 0.4;
/** A ground plane is at least this many times as wide as what stands on it. Anything smaller is the level's own floor. */
const LEAST_WIDTH = 2;

/** In the model's own coordinates. */
export interface Site {
  whole: Box3;
  /** The bounds of what stands on the ground plane, or of the whole model if it has none. */
  subject: Box3;
  hasGroundPlane: boolean;
}

export function longestSide(box: Box3): number {
  return Math.max(...box.getSize(new Vector3()));
}

export function siteOf(mesh: MeshData): Site {
  const whole = new Box3().setFromArray(mesh.vertices);
  const tolerance = FLATNESS * longestSide(whole);
  const ground = groundHeight(mesh, whole, tolerance);
  const standing = ground === undefined ? new Box3() : boundsOver(mesh, ground, tolerance);
  const hasGroundPlane = !standing.isEmpty() && LEAST_WIDTH * widthOf(standing) <= widthOf(whole);
  return { whole, subject: hasGroundPlane ? standing : whole, hasGroundPlane };
}

function widthOf({ min, max }: Box3): number {
  return Math.max(max.x - min.x, max.z - min.z);
}

/** The lowest height at which level triangles cover much of the footprint. A slab's top wins over its underside. */
function groundHeight(mesh: MeshData, whole: Box3, tolerance: number): number | undefined {
  const [facingUp, facingDown] = [new Map<number, number>(), new Map<number, number>()];
  const normal = new Vector3();
  for (const triangle of trianglesIn(mesh)) {
    const { a, b, c } = triangle;
    if (Math.max(a.y, b.y, c.y) - Math.min(a.y, b.y, c.y) > tolerance) continue;
    const areas = triangle.getNormal(normal).y > 0 ? facingUp : facingDown;
    const step = Math.round(a.y / tolerance);
    areas.set(step, (areas.get(step) ?? 0) + triangle.getArea());
  }
  const { x, z } = whole.getSize(new Vector3());
  const lowest = (areas: Map<number, number>) =>
    [...areas]
      .filter(([, area]) => area > LEAST_COVER * x * z)
      .map(([step]) => step * tolerance)
      .sort((a, b) => a - b)
      .at(0);
  return lowest(facingUp) ?? lowest(facingDown);
}

/** The bounds of the triangles that rise above the ground, and of the ground under them. */
function boundsOver(mesh: MeshData, ground: number, tolerance: number): Box3 {
  const bounds = new Box3();
  for (const { a, b, c } of trianglesIn(mesh)) {
    if (Math.max(a.y, b.y, c.y) > ground + 2 * tolerance) bounds.expandByPoint(a).expandByPoint(b).expandByPoint(c);
  }
  bounds.min.y = Math.min(bounds.min.y, ground);
  return bounds;
}

/** Yields one object again and again, since a model may have a million triangles. */
function* trianglesIn({ vertices, indices }: MeshData): Generator<Triangle> {
  const triangle = new Triangle();
  for (let first = 0; first < indices.length; first += 3) {
    triangle.a.fromArray(vertices, 3 * indices[first]);
    triangle.b.fromArray(vertices, 3 * indices[first + 1]);
    triangle.c.fromArray(vertices, 3 * indices[first + 2]);
    yield triangle;
  }
}
