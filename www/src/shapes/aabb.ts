import { Square } from 'lucide';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { CUBE, visibleScale } from '../colliders/models.ts';
import { defineShape } from '../colliders/shape-kind.ts';

export default defineShape({
  type: 'aabb',
  label: 'AABB',
  icon: Square,
  order: 30,
  remark: 'An AABB moves and scales, but never turns.',
  initial: { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
  // It never turns, so the pose's matrix is of no use.
  parts({ min, max }, { position, scale, offset }) {
    const [low, high] = [new Vector3(...min), new Vector3(...max)];
    const centre = low.clone().lerp(high, 0.5).add(offset).multiply(scale).add(position);
    const size = visibleScale(high.sub(low).multiply(scale));
    return [{ model: CUBE, matrix: new Matrix4().compose(centre, new Quaternion(), size) }];
  },
});
