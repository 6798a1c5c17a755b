import { Waypoints } from 'lucide';
import { Vector3 } from 'three';
import { thin } from '../colliders/faceted.ts';
import { modelOf } from '../colliders/geometry-cache.ts';
import type { LineData } from '../colliders/geometry-data.ts';
import { defineShape } from '../colliders/shape-kind.ts';
import { allRounded, count } from '../ui/format.ts';

const SEGMENTS = 48;
const TURNS = 3;

function spring(): LineData {
  const ends = Array.from({ length: 2 * SEGMENTS }, (_, end) => {
    const share = Math.ceil(end / 2) / SEGMENTS;
    return new Vector3().setFromCylindricalCoords(0.55, 2 * Math.PI * TURNS * share, 1.4 * share - 0.7).toArray();
  });
  return { type: 'lines', vertices: new Float32Array(allRounded(ends.flat(), 3)) };
}

export default defineShape({
  type: 'lines',
  label: 'Lines',
  icon: Waypoints,
  order: 170,
  remark: 'Lines have no thickness, so a click finds the nearest.',
  initial: { geometry: spring() },
  facts: ({ geometry }) => [['Segments', count(geometry.vertices.length / 6)]],
  parts: ({ geometry }, { matrix }) => [
    { model: modelOf(geometry, ({ vertices }) => thin(vertices, 'wires')), matrix },
  ],
});
