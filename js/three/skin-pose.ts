// Reads the pose that three.js draws a skin in, and sends it to the world when it has changed.

import type { World } from 'sweepcast/slim';
import type { InstancedMesh, Matrix4, Mesh, SkinnedMesh } from 'three';
import { withMeshName } from './check.js';
import { invalid } from './shared/check.js';
import { multiplyAffine } from './shared/matrices.js';
import type { SkinSource } from './skin-source.js';
import type { Ancestor, WorldMatrixUpdater } from './world-matrices.js';

const MAX_COORDINATE = 1e9;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const NO_NUMBERS = new Float32Array();
const [first, second] = [[...IDENTITY], [...IDENTITY]];
/** It is cloned from a mesh's matrix, because this entry does not import three.js itself. */
let toMesh: Matrix4 | undefined;

/** The pose of one mesh, or of each of its instances, as it was last read. */
export class SkinPose {
  readonly #mesh: Mesh;
  readonly #morphCount: number;
  readonly #bones: Float32Array;
  /** The morph weights of each instance in turn. */
  readonly #morphs: Float32Array;
  /** For each instance, whether the world lacks its pose. */
  readonly #isStale: Uint8Array;
  readonly #boneNodes: (Ancestor | undefined)[] = [];
  /** What `setSkinPose` is given. */
  readonly #pose: { bones: Float32Array; morphs: Float32Array };
  /** The number of the sync that last read a change. */
  #revision = 0;

  constructor(mesh: Mesh, { boneCount, morphCount }: SkinSource, instances: number) {
    this.#mesh = mesh;
    this.#morphCount = morphCount;
    this.#bones = zeros(16 * boneCount);
    this.#morphs = zeros(instances * morphCount);
    this.#isStale = new Uint8Array(instances).fill(1);
    this.#pose = { bones: this.#bones, morphs: zeros(morphCount) };
  }

  /** Returns whether there is anything to send. The mesh's `matrixWorld` must be up to date. */
  read(worldMatrices: WorldMatrixUpdater, revision: number): boolean {
    const last = this.#revision;
    // If a bad number ends the reading halfway, what has been stored by then must be invalidated.
    this.#revision = revision;
    if (this.#bones.length > 0 && this.#readBones(worldMatrices)) this.#isStale.fill(1);
    if (this.#morphCount > 0) this.#readMorphs();
    const hasChanged = this.#isStale.includes(1);
    if (!hasChanged) this.#revision = last;
    return hasChanged;
  }

  send(world: World, ids: Uint32Array): void {
    const { morphs } = this.#pose;
    for (let instance = 0; instance < ids.length; instance++) {
      if (this.#isStale[instance] && world.has(ids[instance])) {
        for (let at = 0; at < morphs.length; at++) morphs[at] = this.#morphs[instance * morphs.length + at];
        try {
          world.setSkinPose(ids[instance], this.#pose);
        } catch (error) {
          if (isSkin(world, ids[instance])) throw withMeshName(error, this.#mesh);
        }
      }
      this.#isStale[instance] = 0;
    }
  }

  /** Makes the next sync send the pose again, if it was read after the given revision. */
  invalidateAfter(revision: number): void {
    if (this.#revision > revision) this.#isStale.fill(1);
  }

  /** Each matrix takes a vertex from the rest pose into the mesh's own space. Returns whether any has changed. */
  #readBones(worldMatrices: WorldMatrixUpdater): boolean {
    const { skeleton, bindMode, bindMatrix, matrixWorld } = this.#mesh as SkinnedMesh;
    const count = this.#bones.length / 16;
    if (skeleton && skeleton.bones.length < count) {
      throw invalid(`skinIndex names bone ${count - 1}, but the skeleton has only ${skeleton.bones.length}`);
    }
    // Only the renderer keeps `bindMatrixInverse` up to date, so it is worked out here.
    toMesh ??= matrixWorld.clone();
    toMesh.copy(bindMode === 'detached' ? bindMatrix : matrixWorld).invert();
    let hasChanged = false;
    for (let index = 0; index < count; index++) {
      if (skeleton) {
        const bone = skeleton.bones[index];
        if (bone) this.#boneNodes[index] = worldMatrices.updateOnce(bone, this.#boneNodes[index]);
        multiplyAffine(skeleton.boneInverses[index].elements, bindMatrix.elements, first);
        multiplyAffine(bone?.matrixWorld.elements ?? IDENTITY, first, second);
        multiplyAffine(toMesh.elements, second, first);
      }
      if (store(skeleton ? first : IDENTITY, 0, this.#bones, 16 * index, 16, 'a bone')) hasChanged = true;
    }
    return hasChanged;
  }

  #readMorphs(): void {
    const count = this.#morphCount;
    const texture = (this.#mesh as InstancedMesh).morphTexture?.image;
    const weights = (texture?.data as Float32Array | undefined) ?? this.#mesh.morphTargetInfluences ?? NO_NUMBERS;
    for (let instance = 0; instance < this.#isStale.length; instance++) {
      // A row of the texture starts with the weight of the base shape, which follows from the others.
      const start = texture ? instance * texture.width + 1 : 0;
      if (store(weights, start, this.#morphs, instance * count, count, 'a morph weight')) this.#isStale[instance] = 1;
    }
  }
}

/** The caller may have given a collider another shape. Only a skin accepts a pose, even an empty one. */
function isSkin(world: World, id: number): boolean {
  try {
    world.setSkinPose(id, {});
    return true;
  } catch {
    return false;
  }
}

/** Most skins lack either bones or morphs, and even an empty typed array takes about 200 bytes. */
function zeros(length: number): Float32Array {
  return length === 0 ? NO_NUMBERS : new Float32Array(length);
}

/** Copies numbers, with 0 for those past the end of the source, and returns whether any differed. */
function store(
  source: ArrayLike<number>,
  from: number,
  target: Float32Array,
  to: number,
  count: number,
  what: string,
): boolean {
  let hasChanged = false;
  for (let at = 0; at < count; at++) {
    const value = from + at < source.length ? Math.fround(source[from + at]) : 0;
    if (value === target[to + at]) continue;
    if (!(Math.abs(value) <= MAX_COORDINATE))
      throw invalid(`${what} must be finite, and between -1e9 and 1e9, but has ${value}`);
    target[to + at] = value;
    hasChanged = true;
  }
  return hasChanged;
}
