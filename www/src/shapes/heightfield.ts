import { Mountain } from 'lucide';
import { PlaneGeometry, Vector3 } from 'three';
import { faceted } from '../colliders/faceted.ts';
import { modelOf } from '../colliders/geometry-cache.ts';
import type { HeightData } from '../colliders/geometry-data.ts';
import { visibleScale } from '../colliders/models.ts';
import { defineShape, type Model, type Triple } from '../colliders/shape-kind.ts';
import { count } from '../ui/format.ts';

const SAMPLES = 9;

function hills(): HeightData {
  const heights = Float32Array.from({ length: SAMPLES ** 2 }, (_, sample) => {
    const [column, row] = [sample % SAMPLES, Math.floor(sample / SAMPLES)];
    const hill = (x: number, z: number, width: number) => Math.exp(-((Math.hypot(column - x, row - z) / width) ** 2));
    return Math.round(100 * (hill(3, 3, 2) + 0.55 * hill(6, 5.5, 1.6))) / 100;
  });
  return { type: 'heightfield', heights, rows: SAMPLES, columns: SAMPLES };
}

/** Of size 1. three.js splits each cell as the package does. */
function terrainModel({ heights, rows, columns, holes }: HeightData): Model {
  const surface = new PlaneGeometry(1, 1, columns - 1, rows - 1).rotateX(-Math.PI / 2);
  for (const [sample, height] of heights.entries()) surface.attributes.position.setY(sample, height);
  if (holes) surface.setIndex([...(surface.index?.array ?? [])].filter((_, corner) => !holes[Math.floor(corner / 6)]));
  return faceted(surface.deleteAttribute('normal').deleteAttribute('uv'), 'shell');
}

export default defineShape<{ geometry: HeightData; size: Triple }>({
  type: 'heightfield',
  label: 'Heightfield',
  icon: Mountain,
  order: 120,
  hasTriangles: true,
  remark: 'A heightfield is a surface, unless it is made solid.',
  initial: { geometry: hills(), size: [2, 0.7, 2] },
  facts: ({ geometry }) => [['Rows and columns', `${count(geometry.rows)} × ${count(geometry.columns)}`]],
  parts: ({ geometry, size }, { matrix }) => [
    { model: modelOf(geometry, terrainModel), matrix: matrix.clone().scale(visibleScale(new Vector3(...size))) },
  ],
});
