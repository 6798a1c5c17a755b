// Keeps the pose that a skin is drawn in, and sends it to the world when it has changed.

import type { World } from 'sweepcast/slim';
import { invalid, MAX_COORDINATE } from './check.js';
import type { SkinSource } from './skin-source.js';

const NO_NUMBERS = new Float32Array();

/** The pose of one mesh, or of each of its instances, as it was last read. Each engine's subclass reads it. */
export abstract class SkinPose {
  readonly #morphCount: number;
  readonly #bones: Float32Array;
  /** The morph weights of each instance in turn. */
  readonly #morphs: Float32Array;
  /** For each instance, whether the world lacks its pose. */
  readonly #isStale: Uint8Array;
  /** What `setSkinPose` is given. */
  readonly #pose: { bones: Float32Array; morphs: Float32Array };
  /** The number of the sync that last read a change. */
  #revision = 0;

  constructor({ boneCount, morphCount }: SkinSource, instances: number) {
    this.#morphCount = morphCount;
    this.#bones = zeros(16 * boneCount);
    this.#morphs = zeros(instances * morphCount);
    this.#isStale = new Uint8Array(instances).fill(1);
    this.#pose = { bones: this.#bones, morphs: zeros(morphCount) };
  }

  /** Returns whether there is anything to send. The mesh's world matrix must be up to date. */
  read(revision: number): boolean {
    const last = this.#revision;
    // If a bad number ends the reading halfway, what has been stored by then must be invalidated.
    this.#revision = revision;
    if (this.#bones.length > 0 && this.readBones(this.#bones.length / 16)) this.#isStale.fill(1);
    if (this.#morphCount > 0) this.readMorphs(this.#isStale.length);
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
          if (isSkin(world, ids[instance])) throw error;
        }
      }
      this.#isStale[instance] = 0;
    }
  }

  /** Makes the next sync send the pose again, if it was read after the given revision. */
  invalidateAfter(revision: number): void {
    if (this.#revision > revision) this.#isStale.fill(1);
  }

  /** Calls `storeBone` for each of the bones, and returns whether any has changed. */
  protected abstract readBones(count: number): boolean;

  /** Calls `storeMorphs` for each of the instances. */
  protected abstract readMorphs(instances: number): void;

  /** The matrix takes a vertex from the rest pose into the mesh's own space. Returns whether it has changed. */
  protected storeBone(index: number, matrices: ArrayLike<number>, start: number): boolean {
    return store(matrices, start, this.#bones, 16 * index, 16, 'a bone');
  }

  protected storeMorphs(instance: number, weights: ArrayLike<number>, start: number): void {
    const count = this.#morphCount;
    if (store(weights, start, this.#morphs, instance * count, count, 'a morph weight')) this.#isStale[instance] = 1;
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
