import { Diamond } from 'lucide';
import { MathUtils, RingGeometry, Vector3 } from 'three';
import { discOf, drumOf, faded, isOnDisc, type PlaneFields } from '../colliders/disc.ts';
import { aimed, circle } from '../colliders/models.ts';
import { defineShape, type Model } from '../colliders/shape-kind.ts';

const towardsRim = (vertex: Vector3) => 1 - 0.8 * MathUtils.smoothstep(vertex.length(), 0.4, 1);

const DISC: Model = {
  surface: faded(new RingGeometry(0, 1, 64, 8).rotateX(-Math.PI / 2), towardsRim),
  outline: circle(1),
  finish: 'sheet',
};

export default defineShape<PlaneFields>({
  type: 'plane',
  label: 'Plane',
  icon: Diamond,
  order: 40,
  remark: 'A plane has no edge: it goes on beyond its disc.',
  initial: { normal: [0, 1, 0], distance: 0 },
  parts(plane, pose) {
    const { centre, facing, radius } = discOf(plane, pose);
    return [{ model: DISC, matrix: aimed(centre, facing, new Vector3().setScalar(radius)) }];
  },
  isDrawnAt: isOnDisc,
  drawnPart: (plane, pose) => drumOf(discOf(plane, pose), 0),
});
