import { Combine } from 'lucide';
import { Matrix4, Vector3 } from 'three';
import { DEFAULTS, quaternionOf } from '../colliders/entry.ts';
import type { CompoundData, CompoundPart } from '../colliders/geometry-data.ts';
import { PART_KINDS } from '../colliders/part-kinds.ts';
import { defineShape, type Part, type Pose, type ShapeKind } from '../colliders/shape-kind.ts';
import { count } from '../ui/format.ts';

const { rotation } = DEFAULTS;

const leg = (x: number, z: number): CompoundPart => ({
  type: 'cylinder',
  shape: { radius: 0.08, height: 0.8 },
  position: [x, -0.1, z],
  rotation,
});

const TABLE: CompoundData = {
  type: 'compound',
  parts: [
    { type: 'box', shape: { size: [1.4, 0.12, 0.9] }, position: [0, 0.36, 0], rotation },
    ...[-0.55, 0.55].flatMap((x) => [leg(x, -0.3), leg(x, 0.3)]),
  ],
};

function drawPart({ type, shape, position, rotation }: CompoundPart, pose: Pose): Part[] {
  const own = new Matrix4().makeRotationFromQuaternion(quaternionOf(rotation)).setPosition(...position);
  const matrix = own.premultiply(pose.matrix);
  const kind = PART_KINDS.find((candidate) => candidate.type === type) as ShapeKind;
  return kind.parts(shape, { ...pose, matrix, scale: new Vector3().setFromMatrixScale(matrix) });
}

export default defineShape({
  type: 'compound',
  label: 'Compound',
  icon: Combine,
  order: 140,
  remark: 'A compound is many shapes as one collider.',
  initial: { geometry: TABLE },
  facts: ({ geometry }) => [['Parts', count(geometry.parts.length)]],
  parts: ({ geometry }, pose) => geometry.parts.flatMap((part) => drawPart(part, pose)),
});
