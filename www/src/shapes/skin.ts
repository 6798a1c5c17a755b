import { Worm } from 'lucide';
import { Box3, CylinderGeometry, MathUtils, Matrix4 } from 'three';
import { boxOutline, surfaceOf } from '../colliders/faceted.ts';
import { modelOf } from '../colliders/geometry-cache.ts';
import { defineShape, type Model } from '../colliders/shape-kind.ts';
import { poseAt, posedVertices, type SkinData } from '../colliders/skin-data.ts';
import { count } from '../ui/format.ts';

const BONES = ['Root', 'Middle', 'Tip'];
const HEIGHT = 1.6;
const BONE_LENGTH = HEIGHT / BONES.length;
const FRAMES = 24;
/** The poses in which the outline's box is measured. */
const POSES_BOXED = 8;

/** Each bone swings at its foot, and the tip twice as fast. The first frame is the rest pose. */
function swayingBones(frame: number): number[] {
  const pose = new Matrix4();
  return BONES.flatMap((_, bone) => {
    const foot = bone * BONE_LENGTH - HEIGHT / 2;
    const phase = (2 * Math.PI * frame) / FRAMES;
    const swing = new Matrix4().makeRotationZ((0.2 + 0.15 * bone) * Math.sin(phase * (bone === 2 ? 2 : 1)));
    pose.multiply(swing.setPosition(0, foot, 0)).multiply(new Matrix4().makeTranslation(0, -foot, 0));
    return pose.toArray();
  });
}

function tentacle(): SkinData {
  const { attributes, index } = new CylinderGeometry(0.08, 0.3, HEIGHT, 10, 12);
  const { position } = attributes;
  const [joints, weights] = [new Uint16Array(4 * position.count), new Float32Array(4 * position.count)];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const along = MathUtils.clamp((position.getY(vertex) + HEIGHT / 2) / BONE_LENGTH - 0.5, 0, BONES.length - 1);
    joints.set([Math.floor(along), Math.ceil(along)], 4 * vertex);
    weights.set([1 - (along % 1), along % 1], 4 * vertex);
  }
  return {
    type: 'skin',
    vertices: position.array as Float32Array,
    indices: Uint32Array.from(index?.array ?? []),
    joints,
    weights,
    morphs: new Float32Array(),
    boneNames: BONES,
    seconds: 3,
    frames: FRAMES,
    poses: new Float32Array(Array.from({ length: FRAMES }, (_, frame) => swayingBones(frame)).flat()),
    morphWeights: new Float32Array(),
  };
}

/** Its outline is the box that it moves in. */
function skinModel(skin: SkinData): Model {
  const poses = Array.from({ length: POSES_BOXED }, (_, at) => poseAt(skin, (at * skin.seconds) / POSES_BOXED));
  const box = poses.reduce((all, pose) => all.union(new Box3().setFromArray(posedVertices(skin, pose))), new Box3());
  const surface = surfaceOf(posedVertices(skin, poses[0]), skin.indices);
  return { surface, outline: boxOutline(box), finish: 'shell', skin };
}

export default defineShape({
  type: 'skin',
  label: 'Skin',
  icon: Worm,
  order: 150,
  hasTriangles: true,
  remark: 'A skin is a hollow mesh that bones move. A hit names the bone.',
  initial: { geometry: tentacle() },
  facts: ({ geometry }) => [
    ['Triangles', count(geometry.indices.length / 3)],
    ['Bones', count(geometry.boneNames.length)],
  ],
  parts: ({ geometry }, { matrix }) => [{ model: modelOf(geometry, skinModel), matrix }],
});
