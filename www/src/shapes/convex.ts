import { Gem } from 'lucide';
import { Box3, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { faceted, pointsOf } from '../colliders/faceted.ts';
import { modelOf } from '../colliders/geometry-cache.ts';
import type { HullData } from '../colliders/geometry-data.ts';
import { defineShape, type Model } from '../colliders/shape-kind.ts';
import { count } from '../ui/format.ts';

/** As a share of the hull's size. */
const LEAST_THICKNESS = 1e-4;

function ring(radius: number, y: number): number[] {
  const corners = Array.from({ length: 6 }, (_, i) =>
    new Vector3().setFromCylindricalCoords(radius, (i * Math.PI) / 3, y),
  );
  return corners.flatMap((corner) => corner.toArray().map((value) => Math.round(100 * value) / 100 + 0));
}

const GEM: HullData = { type: 'convex', points: Float32Array.of(...ring(0.45, 0.55), ...ring(0.8, 0.2), 0, -0.7, 0) };

/** three.js's hull needs a volume, so a speck at the centre gives a flat one some. */
function hullModel(data: HullData): Model {
  const points = pointsOf(data.points);
  const centre = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
  const size = new Box3().setFromPoints(points).getSize(new Vector3()).length() || 1;
  const speck = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, LEAST_THICKNESS * size).add(centre));
  return faceted(new ConvexGeometry([...points, ...speck]), 'facets');
}

export default defineShape({
  type: 'convex',
  label: 'Hull',
  icon: Gem,
  order: 100,
  remark: 'A convex hull is the solid that wraps its points.',
  initial: { geometry: GEM, rounding: 0 },
  facts: ({ geometry }) => [['Points', count(geometry.points.length / 3)]],
  parts: ({ geometry }, { matrix }) => [{ model: modelOf(geometry, hullModel), matrix }],
});
