// Reads the pose that Babylon.js draws a skin in.

import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { invalid } from '../scene/check.js';
import { SkinPose } from '../scene/skin-pose.js';
import type { SkinSource } from '../scene/skin-source.js';
import type { Pass } from './placement.js';

export class BabylonPose extends SkinPose {
  readonly #pass: Pass;
  readonly #mesh: Mesh;
  readonly #weights: Float32Array;

  constructor(pass: Pass, mesh: Mesh, source: SkinSource, instances: number) {
    super(source, instances);
    this.#pass = pass;
    this.#mesh = mesh;
    this.#weights = new Float32Array(source.morphCount);
  }

  protected override readBones(count: number): boolean {
    const skeleton = this.#mesh.skeleton as Skeleton;
    this.#pass.prepare(skeleton);
    const matrices = skeleton.getTransformMatrices(this.#mesh);
    if (matrices.length < 16 * count) {
      throw invalid(`matricesIndices names bone ${count - 1}, but the skeleton has only ${skeleton.bones.length}`);
    }
    let hasChanged = false;
    for (let index = 0; index < count; index++) if (this.storeBone(index, matrices, 16 * index)) hasChanged = true;
    return hasChanged;
  }

  protected override readMorphs(instances: number): void {
    const [weights, manager] = [this.#weights, this.#mesh.morphTargetManager];
    for (let at = 0; at < weights.length; at++) weights[at] = manager?.getTarget(at).influence ?? 0;
    for (let instance = 0; instance < instances; instance++) this.storeMorphs(instance, weights, 0);
  }
}
