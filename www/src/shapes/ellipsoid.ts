import { Egg } from 'lucide';
import { Vector3 } from 'three';
import { BALL, visibleScale } from '../colliders/models.ts';
import { defineShape } from '../colliders/shape-kind.ts';

export default defineShape({
  type: 'ellipsoid',
  label: 'Ellipsoid',
  icon: Egg,
  order: 84,
  remark: 'An ellipsoid follows any scale, where a sphere stays round.',
  initial: { size: [1.6, 0.8, 1] },
  parts: ({ size }, { matrix }) => [
    { model: BALL, matrix: matrix.clone().scale(visibleScale(new Vector3(...size).divideScalar(2))) },
  ],
});
