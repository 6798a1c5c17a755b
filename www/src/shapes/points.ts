import { Grip } from 'lucide';
import { Vector3 } from 'three';
import { thin } from '../colliders/faceted.ts';
import { modelOf } from '../colliders/geometry-cache.ts';
import type { CloudData } from '../colliders/geometry-data.ts';
import { GOLDEN_ANGLE } from '../colliders/models.ts';
import { defineShape } from '../colliders/shape-kind.ts';
import { allRounded, count } from '../ui/format.ts';

const POINTS = 90;

function globe(): CloudData {
  const points = Array.from({ length: POINTS }, (_, point) => {
    const down = Math.acos(1 - (2 * point + 1) / POINTS);
    return new Vector3().setFromSphericalCoords(0.8, down, point * GOLDEN_ANGLE).toArray();
  });
  return { type: 'points', vertices: new Float32Array(allRounded(points.flat(), 2)) };
}

export default defineShape({
  type: 'points',
  label: 'Points',
  icon: Grip,
  order: 160,
  remark: 'Points have no size, so a click finds the nearest.',
  initial: { geometry: globe() },
  facts: ({ geometry }) => [['Points', count(geometry.vertices.length / 3)]],
  parts: ({ geometry }, { matrix }) => [{ model: modelOf(geometry, ({ vertices }) => thin(vertices, 'dots')), matrix }],
});
