import { PanelBottom } from 'lucide';
import { CircleGeometry, CylinderGeometry, Vector3 } from 'three';
import { type Disc, discOf, drumOf, faded, isOnDisc, type PlaneFields } from '../colliders/disc.ts';
import { aimed, circle, visibleScale } from '../colliders/models.ts';
import { defineShape, type Model, type Pose } from '../colliders/shape-kind.ts';

const FACE: Model = { surface: new CircleGeometry(1, 64).rotateX(-Math.PI / 2), outline: circle(1), finish: 'face' };

/** A wall behind the face's rim, which fades away as the solid goes on. */
const BULK: Model = {
  surface: faded(new CylinderGeometry(1, 1, 1, 64, 6, true).translate(0, -0.5, 0), ({ y }) => (1 + y) ** 1.5),
  finish: 'bulk',
};

/** A zero scale leaves nothing behind the face. */
function depthOf({ radius }: Disc, { isFlattened }: Pose): number {
  return isFlattened ? 0 : Math.sqrt(radius) * 0.8;
}

export default defineShape<PlaneFields>({
  type: 'halfspace',
  label: 'Half-space',
  icon: PanelBottom,
  order: 90,
  remark: 'A half-space is all that lies behind its face, without end.',
  initial: { normal: [0, 1, 0], distance: 0 },
  parts(plane, pose) {
    const disc = discOf(plane, pose);
    const { centre, facing, radius } = disc;
    const matrix = aimed(centre, facing, visibleScale(new Vector3(radius, depthOf(disc, pose), radius)));
    return [FACE, BULK].map((model) => ({ model, matrix }));
  },
  isDrawnAt: isOnDisc,
  drawnPart(plane, pose) {
    const disc = discOf(plane, pose);
    return drumOf(disc, depthOf(disc, pose));
  },
});
