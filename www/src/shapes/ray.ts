import { MoveUpRight } from 'lucide';
import { Vector3 } from 'three';
import { arrowhead, bead, rod } from '../colliders/models.ts';
import { defineShape } from '../colliders/shape-kind.ts';

/** Far enough to leave the view. */
const DRAWN_LENGTH = 200;

export default defineShape({
  type: 'ray',
  label: 'Ray',
  icon: MoveUpRight,
  order: 60,
  remark: 'A ray has no thickness, so a click misses it.',
  initial: { origin: [0, 0, 0], direction: [1, 0, 0] },
  parts({ origin, direction }, { matrix }) {
    const from = new Vector3(...origin).applyMatrix4(matrix);
    const heading = new Vector3(...direction).transformDirection(matrix);
    const along = (distance: number) => from.clone().addScaledVector(heading, distance);
    return [rod(from, along(DRAWN_LENGTH)), bead(from), arrowhead(along(1.2), heading)];
  },
});
