import { Circle } from 'lucide';
import { Vector3 } from 'three';
import { ball, largestScale } from '../colliders/models.ts';
import { defineShape } from '../colliders/shape-kind.ts';

export default defineShape({
  type: 'sphere',
  label: 'Sphere',
  icon: Circle,
  order: 10,
  initial: { radius: 0.6 },
  parts: ({ radius }, { matrix, scale }) => [ball(new Vector3().applyMatrix4(matrix), radius * largestScale(scale))],
});
