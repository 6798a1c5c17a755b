// Reads the pose that three.js draws a skin in.

import type { InstancedMesh, Matrix4, Mesh, SkinnedMesh } from 'three';
import { invalid } from '../scene/check.js';
import { IDENTITY, multiplyAffine } from '../scene/matrices.js';
import { SkinPose } from '../scene/skin-pose.js';
import type { SkinSource } from '../scene/skin-source.js';
import type { Placements } from './placement.js';

const NO_WEIGHTS: readonly number[] = [];
const [first, second] = [[...IDENTITY], [...IDENTITY]];
/** It is cloned from a mesh's matrix, because this entry does not import three.js itself. */
let toMesh: Matrix4 | undefined;

export class ThreePose extends SkinPose {
  readonly #placements: Placements;
  readonly #mesh: Mesh;

  constructor(placements: Placements, mesh: Mesh, source: SkinSource, instances: number) {
    super(source, instances);
    this.#placements = placements;
    this.#mesh = mesh;
  }

  protected override readBones(count: number): boolean {
    const { skeleton, bindMode, bindMatrix, matrixWorld } = this.#mesh as SkinnedMesh;
    if (skeleton && skeleton.bones.length < count) {
      throw invalid(`skinIndex names bone ${count - 1}, but the skeleton has only ${skeleton.bones.length}`);
    }
    // Only the renderer keeps `bindMatrixInverse` up to date, so it is worked out here.
    toMesh ??= matrixWorld.clone();
    toMesh.copy(bindMode === 'detached' ? bindMatrix : matrixWorld).invert();
    if (skeleton) this.#placements.updateBones(skeleton.bones);
    let hasChanged = false;
    for (let index = 0; index < count; index++) {
      if (skeleton) {
        const bone = skeleton.bones[index];
        multiplyAffine(skeleton.boneInverses[index].elements, bindMatrix.elements, first);
        multiplyAffine(bone?.matrixWorld.elements ?? IDENTITY, first, second);
        multiplyAffine(toMesh.elements, second, first);
      }
      if (this.storeBone(index, skeleton ? first : IDENTITY, 0)) hasChanged = true;
    }
    return hasChanged;
  }

  protected override readMorphs(instances: number): void {
    const texture = (this.#mesh as InstancedMesh).morphTexture?.image;
    const weights = (texture?.data as Float32Array | undefined) ?? this.#mesh.morphTargetInfluences ?? NO_WEIGHTS;
    for (let instance = 0; instance < instances; instance++) {
      // A row of the texture starts with the weight of the base shape, which follows from the others.
      this.storeMorphs(instance, weights, texture ? instance * texture.width + 1 : 0);
    }
  }
}
