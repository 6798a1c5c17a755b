import { Cone } from 'lucide';
import { ConeGeometry, Vector3 } from 'three';
import { visibleScale } from '../colliders/models.ts';
import { rim, SIDES } from '../colliders/round.ts';
import { defineShape, type Model } from '../colliders/shape-kind.ts';

const slope = (x: number, z: number) => [x, -0.5, z, 0, 0.5, 0];

const CONE: Model = {
  surface: new ConeGeometry(1, 1, SIDES, 8),
  outline: [rim(-0.5), slope(1, 0), slope(-1, 0), slope(0, 1), slope(0, -1)].flat(),
};

export default defineShape({
  type: 'cone',
  label: 'Cone',
  icon: Cone,
  order: 82,
  initial: { radius: 0.6, height: 1.3, rounding: 0 },
  parts: ({ radius, height }, { matrix }) => [
    { model: CONE, matrix: matrix.clone().scale(visibleScale(new Vector3(radius, height, radius))) },
  ],
});
