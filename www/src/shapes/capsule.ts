import { Pill } from 'lucide';
import { CylinderGeometry, SphereGeometry, Vector3 } from 'three';
import { aimed, circle, visibleScale } from '../colliders/models.ts';
import { BARREL_OUTLINE, barrelOf, SIDES } from '../colliders/round.ts';
import { defineShape, type Model } from '../colliders/shape-kind.ts';

/** Folds a circle's lower half onto its upper. */
const arch = (axis: 0 | 2) => circle(axis).map((value, index) => (index % 3 === 1 ? Math.abs(value) : value));

const TUBE: Model = { surface: new CylinderGeometry(1, 1, 1, SIDES, 1, true), outline: BARREL_OUTLINE };
const DOME: Model = {
  surface: new SphereGeometry(1, SIDES, 16, 0, 2 * Math.PI, 0, Math.PI / 2),
  outline: [...arch(0), ...arch(2)],
};

export default defineShape({
  type: 'capsule',
  label: 'Capsule',
  icon: Pill,
  order: 70,
  remark: 'A capsule stays round. Its length is the straight part.',
  initial: { radius: 0.4, length: 0.9 },
  parts({ radius: ownRadius, length }, pose) {
    const { centre, axis, radius, height, matrix } = barrelOf(ownRadius, length, pose);
    const size = visibleScale(new Vector3().setScalar(radius));
    const end = centre.clone().addScaledVector(axis, height / 2);
    const top = aimed(end, axis, size);
    // Mirrored rather than turned, so that its facets meet the tube's.
    const bottom = top
      .clone()
      .scale(new Vector3(1, -1, 1))
      .setPosition(end.addScaledVector(axis, -height));
    return [{ model: TUBE, matrix }, ...[top, bottom].map((matrix) => ({ model: DOME, matrix }))];
  },
});
