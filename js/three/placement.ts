// Updates the world matrices of chosen objects and of their ancestors as the renderer would, and reads their status.

import type { Bone, Camera, Object3D, Scene, SkinnedMesh } from 'three';
import { ENABLED, FINEST, type Followed, IN_SCENE, PICKABLE, VISIBLE } from '../scene/engine.js';
import { IDENTITY, isIdentity } from '../scene/matrices.js';
import { definitionsOf, isLod, levelOf } from './graph.js';

/** More bits of a status. An ancestor's matrix has been recomputed, so the renderer would recompute this one. */
const FORCED = 256;
/** The matrices from here down are the game's to update, or an ancestor's own method has already updated them. */
const SETTLED = 512;

const AT_ROOT = FINEST | ENABLED | VISIBLE | PICKABLE;

/** Shares the placements of ancestors and bones, so that each is updated once in a pass. */
export class Placements {
  pass = 1;
  readonly #shared = new WeakMap<Object3D, Placement>();

  of(object: Object3D): Placement {
    let placement = this.#shared.get(object);
    if (!placement) {
      placement = new Placement(this, object);
      this.#shared.set(object, placement);
    }
    return placement;
  }

  /** A placement for each bone would be most of a skin's memory, so only the root of each tree of bones has one. */
  updateBones(bones: readonly (Object3D | undefined)[]): void {
    for (let index = 0; index < bones.length; index++) {
      let root = bones[index];
      if (!root || (index > 0 && root.parent === bones[index - 1] && isInnerBone(root))) continue;
      while (isInnerBone(root)) root = root.parent;
      this.of(root).updateWithBones();
    }
  }
}

export class Placement implements Followed {
  readonly object: Object3D;
  protected readonly placements: Placements;
  #parent: Placement | undefined;
  #pass = 0;
  #bonesPass = 0;
  #status = 0;
  readonly #isScene: boolean;
  private readonly isLod: boolean;
  /** The object's methods when they were last examined, and what was found. */
  #updateMethod: unknown;
  #hasOwnUpdate = false;
  #raycastMethod: unknown = this;
  /** Whether the object's `raycast` takes no ray, and so cannot find anything. */
  protected isRaycastOff = false;

  constructor(placements: Placements, object: Object3D) {
    this.object = object;
    this.placements = placements;
    this.#isScene = (object as Partial<Scene>).isScene === true;
    this.isLod = isLod(object);
  }

  get matrix(): ArrayLike<number> {
    return this.object.matrixWorld.elements;
  }

  update(): number {
    if (this.#pass === this.placements.pass) return this.#status;
    const { object } = this;
    const { parent: above } = object;
    if (above !== (this.#parent?.object ?? null)) this.#parent = above === null ? undefined : this.placements.of(above);
    const parent = this.#parent;
    let status = parent ? parent.update() : AT_ROOT | (isLeftToTheGame(object) ? SETTLED : 0);
    if (this.#isScene) status |= IN_SCENE;
    const level = parent?.isLod ? levelOf(object) : -1;
    if (level > 0) status &= ~FINEST;
    // A LOD hides its levels by their distance from the camera, which must not disable the one that collides.
    if (!object.visible && level < 0) status &= ~VISIBLE;
    if (this.#stopsRaycasts()) status &= ~PICKABLE;
    this.#status = status & SETTLED ? status : status | this.#updateMatrix(status);
    this.#pass = this.placements.pass;
    return this.#status;
  }

  updateWithBones(): void {
    if (this.#bonesPass === this.placements.pass) return;
    updateInnerBones(this.object, this.update());
    this.#bonesPass = this.placements.pass;
  }

  /** Returns the bits that the children inherit. */
  #updateMatrix(status: number): number {
    const { object } = this;
    if (object.updateMatrixWorld !== this.#updateMethod) {
      this.#updateMethod = object.updateMatrixWorld;
      this.#hasOwnUpdate = overridesUpdate(object);
    }
    if (!this.#hasOwnUpdate) return updateOneMatrix(object, status);
    object.updateMatrixWorld(isForced(object, status));
    return SETTLED;
  }

  /** Whether the object's `raycast` keeps a `Raycaster` out of its descendants, by returning false. */
  #stopsRaycasts(): boolean {
    const raycast: unknown = this.object.raycast;
    if (raycast !== this.#raycastMethod) {
      this.#raycastMethod = raycast;
      this.isRaycastOff = typeof raycast !== 'function' || raycast.length === 0;
    }
    if (!this.isRaycastOff || typeof raycast !== 'function') return false;
    try {
      return raycast.call(this.object) === false;
    } catch {
      // A wrapper such as `(...args) => original(...args)` has a length of 0 too, but it fails without its arguments.
      this.isRaycastOff = false;
      return false;
    }
  }
}

/** This is three.js's `updateMatrixWorld` without the children. Returns the bits that they inherit. */
function updateOneMatrix(object: Object3D, status: number): number {
  const { matrixAutoUpdate, matrixWorldNeedsUpdate, parent } = object;
  if (!(isForced(object, status) || matrixAutoUpdate || matrixWorldNeedsUpdate)) return 0;
  if (matrixAutoUpdate) object.updateMatrix();
  // The flag is left as it was, for the renderer to update the children.
  object.matrixWorldNeedsUpdate = matrixWorldNeedsUpdate;
  if (object.matrixWorldAutoUpdate === false) return FORCED;
  if (parent) object.matrixWorld.multiplyMatrices(parent.matrixWorld, object.matrix);
  else object.matrixWorld.copy(object.matrix);
  return FORCED;
}

function isForced(object: Object3D, status: number): boolean {
  return (status & FORCED) !== 0 || ((status & IN_SCENE) === 0 && isPlacedByMatrix(object));
}

function updateInnerBones({ children }: Object3D, status: number): void {
  if (status & SETTLED) return;
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    if (isInnerBone(child)) updateInnerBones(child, status | updateOneMatrix(child, status));
  }
}

/** Whether an object is a bone whose parent is a bone with the same `updateMatrixWorld`. */
function isInnerBone(object: Object3D): object is Bone & { parent: Bone } {
  const { isBone, parent, updateMatrixWorld } = object as Partial<Bone>;
  return (isBone && (parent as Bone | null)?.isBone) === true && updateMatrixWorld === parent?.updateMatrixWorld;
}

/**
 * Whether the renderer leaves a root and all under it alone. WebXR's cameras have no parent, and it writes their world
 * matrices itself, with the dolly applied.
 */
function isLeftToTheGame(root: Object3D): boolean {
  const { isScene, isCamera, isArrayCamera, viewport } = root as Partial<Scene & Camera & { isArrayCamera: boolean }>;
  if (isCamera && (isArrayCamera || viewport)) return true;
  return (isScene || isCamera) === true && root.matrixWorldAutoUpdate === false;
}

/** A SkinnedMesh's own method only keeps `bindMatrixInverse` up to date, and would update all of its bones again. */
function overridesUpdate(object: Object3D): boolean {
  return definitionsOf(object, 'updateMatrixWorld').length > ((object as Partial<SkinnedMesh>).isSkinnedMesh ? 2 : 1);
}

/** The `matrix` that an object would have if the game did not write it, or null once the game has. */
const unwrittenMatrices = new WeakMap<Object3D, readonly number[] | null>();

/**
 * Whether the game writes the `matrix` of an object that is in no scene. A scene would have the renderer follow that, and
 * without one nothing tells it from a game that writes `matrixWorld`, except which of the two changes.
 */
function isPlacedByMatrix(object: Object3D): boolean {
  if (object.matrixAutoUpdate || (object.parent === null && 'isCamera' in object)) return false;
  const { elements } = object.matrix;
  let unwritten = unwrittenMatrices.get(object);
  if (unwritten === undefined)
    unwritten = isIdentity(object.matrixWorld.elements) ? IDENTITY : composedMatrixOf(object);
  for (let at = 0; unwritten && at < 16; at++) if (unwritten[at] !== elements[at]) unwritten = null;
  unwrittenMatrices.set(object, unwritten);
  return unwritten === null;
}

function composedMatrixOf({ matrix, position, quaternion, scale }: Object3D): number[] {
  return matrix.clone().compose(position, quaternion, scale).elements;
}
