import { Slash } from 'lucide';
import { Vector3 } from 'three';
import { bead, rod } from '../colliders/models.ts';
import { defineShape } from '../colliders/shape-kind.ts';

export default defineShape({
  type: 'segment',
  label: 'Segment',
  icon: Slash,
  order: 50,
  remark: 'A segment has no thickness, so a click misses it.',
  initial: { start: [-0.9, 0, 0], end: [0.9, 0, 0] },
  parts({ start, end }, { matrix }) {
    const [from, to] = [start, end].map((point) => new Vector3(...point).applyMatrix4(matrix));
    return [rod(from, to), bead(from), bead(to)];
  },
});
