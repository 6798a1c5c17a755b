import {
  Bone,
  BufferAttribute,
  type BufferGeometry,
  DetachedBindMode,
  type Material,
  Matrix4,
  Skeleton,
  SkinnedMesh,
} from 'three';
import { surfaceOf } from './faceted.ts';
import { morphTargetsOf, poseAt, type SkinData, type SkinPose } from './skin-data.ts';

/** Draws a skin where the package hits it, if both have one pose and one transform. The material stays the caller's. */
export class SkinView<M extends Material = Material> extends SkinnedMesh<BufferGeometry, M> {
  constructor(data: SkinData, material: M) {
    super(skinSurfaceOf(data), material);
    // The bones are outside the scene graph, so that their world matrices can hold the pose in the model's own space.
    this.bindMode = DetachedBindMode;
    this.bind(new Skeleton(data.boneNames.map(() => new Bone())), new Matrix4());
    // three.js would keep the bounds of the first pose.
    this.frustumCulled = false;
    this.setPose(poseAt(data, 0));
  }

  setPose({ bones, morphs }: SkinPose): void {
    for (const [index, bone] of this.skeleton.bones.entries()) bone.matrixWorld.fromArray(bones, 16 * index);
    if (morphs.length > 0) this.morphTargetInfluences = [...morphs];
  }

  override dispose(): void {
    this.geometry.dispose();
    this.skeleton.dispose();
  }
}

/** The mesh at rest, with the attributes that three.js skins and morphs by. */
export function skinSurfaceOf(data: SkinData): BufferGeometry {
  const surface = surfaceOf(data.vertices, data.indices)
    .setAttribute('skinIndex', new BufferAttribute(data.joints, 4))
    .setAttribute('skinWeight', new BufferAttribute(data.weights, 4));
  const targets = morphTargetsOf(data).map((offsets) => new BufferAttribute(offsets, 3));
  if (targets.length > 0) surface.morphAttributes.position = targets;
  surface.morphTargetsRelative = true;
  surface.computeVertexNormals();
  return surface;
}
