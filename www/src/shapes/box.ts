import { Box } from 'lucide';
import { Vector3 } from 'three';
import { CUBE, visibleScale } from '../colliders/models.ts';
import { defineShape } from '../colliders/shape-kind.ts';

export default defineShape({
  type: 'box',
  label: 'Box',
  icon: Box,
  order: 20,
  initial: { size: [1.4, 0.9, 0.9], rounding: 0 },
  parts: ({ size }, { matrix }) => [{ model: CUBE, matrix: matrix.clone().scale(visibleScale(new Vector3(...size))) }],
});
