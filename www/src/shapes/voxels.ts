import { Blocks } from 'lucide';
import { Vector3 } from 'three';
import { faceted, surfaceOf } from '../colliders/faceted.ts';
import { modelOf } from '../colliders/geometry-cache.ts';
import type { VoxelData } from '../colliders/geometry-data.ts';
import { defineShape, type Model } from '../colliders/shape-kind.ts';
import { exposedFaces } from '../colliders/voxel-faces.ts';
import { count } from '../ui/format.ts';

const SIDE = 3;
/** A face's corners along the two other axes, anticlockwise from outside on a cell's near side and on its far side. */
const CORNERS = [
  [0, 0, 0, 1, 1, 1, 1, 0],
  [0, 0, 1, 0, 1, 1, 0, 1],
];

function steps(): VoxelData {
  const cells = Uint8Array.from({ length: SIDE ** 3 }, (_, cell) => {
    const [x, y, z] = [cell % SIDE, Math.floor(cell / SIDE) % SIDE, Math.floor(cell / SIDE ** 2)];
    return Number(x + y + z < SIDE);
  });
  return { type: 'voxels', counts: [SIDE, SIDE, SIDE], cells };
}

/** With cells of size 1. */
function blocksModel(data: VoxelData): Model {
  const [vertices, indices]: number[][] = [[], []];
  exposedFaces(data, (cell, axis, side) => {
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => vertices.length / 3 + corner));
    for (let corner = 0; corner < 4; corner++) {
      const point = [...cell];
      point[axis] += side;
      point[(axis + 1) % 3] += CORNERS[side][2 * corner];
      point[(axis + 2) % 3] += CORNERS[side][2 * corner + 1];
      vertices.push(...point);
    }
  });
  return faceted(surfaceOf(new Float32Array(vertices), new Uint32Array(indices)), 'facets');
}

export default defineShape({
  type: 'voxels',
  label: 'Voxels',
  icon: Blocks,
  order: 130,
  remark: 'Voxels are solid blocks, with no seams between them.',
  initial: { geometry: steps(), cellSize: 0.32 },
  facts: ({ geometry }) => [['Cells', geometry.counts.map(count).join(' × ')]],
  parts: ({ geometry, cellSize }, { matrix }) => [
    { model: modelOf(geometry, blocksModel), matrix: matrix.clone().scale(new Vector3().setScalar(cellSize)) },
  ],
});
