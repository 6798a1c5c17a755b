import { Slash } from 'lucide';
import { Line3, Vector3 } from 'three';
import { bead, rod } from '../colliders/models.ts';
import { defineShape, type Pose, type Triple } from '../colliders/shape-kind.ts';

type Segment = { start: Triple; end: Triple };

function line({ start, end }: Segment, { matrix }: Pose): Line3 {
  return new Line3(new Vector3(...start), new Vector3(...end)).applyMatrix4(matrix);
}

export default defineShape<Segment>({
  type: 'segment',
  label: 'Segment',
  icon: Slash,
  order: 50,
  initial: { start: [-0.9, 0, 0], end: [0.9, 0, 0] },
  parts(segment, pose) {
    const { start, end } = line(segment, pose);
    return [rod(start, end), bead(start), bead(end)];
  },
});
