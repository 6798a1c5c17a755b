import { MoveUpRight } from 'lucide';
import { Line3, Vector3 } from 'three';
import { arrowhead, bead, rod } from '../colliders/models.ts';
import { defineShape, type Pose, type Triple } from '../colliders/shape-kind.ts';

/** Far enough to leave the view. */
const DRAWN_LENGTH = 200;
const ARROWHEAD_AT = 1.2;

type Ray = { origin: Triple; direction: Triple };

function line({ origin, direction }: Ray, { matrix }: Pose): Line3 {
  const start = new Vector3(...origin).applyMatrix4(matrix);
  const heading = new Vector3(...direction).transformDirection(matrix);
  return new Line3(start, start.clone().addScaledVector(heading, DRAWN_LENGTH));
}

export default defineShape<Ray>({
  type: 'ray',
  label: 'Ray',
  icon: MoveUpRight,
  order: 60,
  initial: { origin: [0, 0, 0], direction: [1, 0, 0] },
  parts(ray, pose) {
    const drawn = line(ray, pose);
    const head = arrowhead(drawn.at(ARROWHEAD_AT / DRAWN_LENGTH, new Vector3()), drawn.delta(new Vector3()));
    return [rod(drawn.start, drawn.end), bead(drawn.start), head];
  },
});
