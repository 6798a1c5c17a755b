import type { ColliderDesc, ColliderId, ColliderOptions, Hit, QuatLike, Shape, Vec3Like, World } from 'sweepcast/slim';
import type { Mesh, Object3D } from 'three';
import { flagsFrom, invalid, isRecord } from '../scene/check.js';
import { plainHit } from '../scene/hit.js';
import { Tracker } from '../scene/tracker.js';
import { checkKind } from './check.js';
import { ThreeEngine } from './engine.js';
import { INCLUDABLE, type Includable } from './graph.js';
import { intersectionOf, type SceneIntersection } from './intersection.js';

/** Each of these is off by default. */
export interface SceneCollidersOptions {
  /**
   * Disables a mesh's colliders while it or an ancestor is not `visible`. By default hidden meshes collide, as they do
   * for three.js's `Raycaster`.
   */
  followVisibility?: boolean;
  /** Makes `sync` also add the meshes that have joined an added root, and ask that root's `describe` about them. */
  watch?: boolean;
  /** Makes `sync` read an `InstancedMesh`'s matrices only after `needsUpdate`, so that still instances cost nothing. */
  trustNeedsUpdate?: boolean;
  /**
   * What gets a collider besides meshes: `Points`, every kind of line, and `Sprite`s. `describe` is asked about these too,
   * and they are `pickOnly` unless it says otherwise.
   */
  include?: readonly ('points' | 'lines' | 'sprites')[];
}

/** Colliders for the meshes of a three.js scene. `T` is the type of the world's `data`. */
export class SceneColliders<T = unknown> {
  readonly #tracker: Tracker<Object3D, Mesh>;

  /** It has no colliders until `add` is called. */
  constructor(world: World<T>, options: SceneCollidersOptions = {}) {
    if (!isRecord(options as unknown)) throw invalid('options must be an object');
    const { include = [], ...others } = options;
    if (!Array.isArray(include) || !include.every((kind: Includable) => INCLUDABLE.includes(kind))) {
      throw invalid(`include must be an array of "points", "lines" and "sprites", but is ${JSON.stringify(include)}`);
    }
    const flags = flagsFrom(others, ['followVisibility', 'watch', 'trustNeedsUpdate']);
    this.#tracker = new Tracker<Object3D, Mesh>(world, new ThreeEngine(flags.trustNeedsUpdate, [...include]), flags);
  }

  /**
   * Adds a collider for each mesh or instance under `root`, and returns their ids in ascending order. A collider is
   * static, with the mesh's exact triangles, unless `describe` returns other fields. If `describe` returns false, the
   * mesh gets none. A mesh that was added before keeps its ids, and takes its geometry's arrays as they are now.
   */
  add(root: Object3D, describe?: (mesh: Mesh) => Partial<ColliderDesc<T>> | false): ColliderId[] {
    checkKind(root, 'Object3D', 'root');
    return this.#tracker.add(root, describe);
  }

  /**
   * Adds a collider that follows any object, such as a group or a bone, in position and rotation, and returns its id. It
   * takes none of the object's scale, so its sizes and its offset are in world units. It is not static by default.
   */
  attach(
    object: Object3D,
    collider: Shape & ColliderOptions<T> & { offset?: Vec3Like; offsetRotation?: QuatLike },
  ): ColliderId {
    checkKind(object, 'Object3D', 'object');
    return this.#tracker.attach(object, collider);
  }

  /**
   * Removes the colliders of the objects under `root`, and of the meshes that `add(root)` found there and that have left
   * since. Safe to repeat, and after the world is disposed.
   */
  remove(root: Object3D): void {
    checkKind(root, 'Object3D', 'root');
    this.#tracker.remove(root);
  }

  /**
   * Updates the colliders of all added meshes and attached objects, or of those under `root`. It follows matrices, poses,
   * instances, geometry, sides and layers. A mesh that has left its scene is disabled until it is back.
   */
  sync(root?: Object3D): void {
    if (root !== undefined) checkKind(root, 'Object3D', 'root');
    this.#tracker.sync(root);
  }

  /** The colliders of an object and its descendants, in ascending order. */
  ids(object: Object3D): readonly ColliderId[] {
    checkKind(object, 'Object3D', 'object');
    return this.#tracker.ids(object);
  }

  /**
   * The object that a collider stands for or is attached to, and for an instanced or batched mesh, the instance. A
   * removed collider is still found for as long as `world.data` would find it, so this works in an `end` listener.
   */
  resolve(id: ColliderId): { object: Object3D; instanceId?: number } | undefined {
    return this.#tracker.resolve(id);
  }

  /**
   * A hit as `Raycaster` would give it, with its face, uv and smooth normal, and also its material and bone. A shape that
   * is not the mesh's own triangles has no face. It reads the scene, so call it before the object next moves.
   */
  intersection(hit: Hit): SceneIntersection | undefined {
    const plain = plainHit(hit);
    const target = this.#tracker.targetOf(plain);
    return target && intersectionOf(plain, target);
  }
}
