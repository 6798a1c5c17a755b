import { Cylinder } from 'lucide';
import { CylinderGeometry } from 'three';
import { BARREL_OUTLINE, barrelOf, SIDES } from '../colliders/round.ts';
import { defineShape, type Model } from '../colliders/shape-kind.ts';

const DRUM: Model = { surface: new CylinderGeometry(1, 1, 1, SIDES), outline: BARREL_OUTLINE };

export default defineShape({
  type: 'cylinder',
  label: 'Cylinder',
  icon: Cylinder,
  order: 80,
  remark: 'A cylinder stays round: it takes the larger x or z scale.',
  initial: { radius: 0.5, height: 1.2, rounding: 0 },
  parts: ({ radius, height }, pose) => [{ model: DRUM, matrix: barrelOf(radius, height, pose).matrix }],
});
