import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { PickingInfo } from '@babylonjs/core/Collisions/pickingInfo.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ColliderDesc, ColliderId, ColliderOptions, Hit, QuatLike, Shape, Vec3Like, World } from 'sweepcast/slim';
import { flagsFrom, invalid } from '../scene/check.js';
import { plainHit } from '../scene/hit.js';
import { Tracker } from '../scene/tracker.js';
import { checkKind } from './check.js';
import { BabylonEngine, type Root } from './engine.js';
import { intersectionOf } from './intersection.js';

/** Each of these is false by default. */
export interface SceneCollidersOptions {
  /** Disables a mesh's colliders while its `isVisible` is false. By default such a mesh collides, and is not picked. */
  followVisibility?: boolean;
  /** Makes `sync` also add the meshes that have joined an added root, and ask that root's `describe` about them. */
  watch?: boolean;
}

/** Colliders for the meshes of a Babylon.js scene. `T` is the type of the world's `data`. */
export class SceneColliders<T = unknown> {
  readonly #tracker: Tracker<Root, AbstractMesh>;

  /** It has no colliders until `add` is called. */
  constructor(world: World<T>, options: SceneCollidersOptions = {}) {
    this.#tracker = new Tracker(world, new BabylonEngine(), flagsFrom(options, ['followVisibility', 'watch']));
  }

  /**
   * Adds a collider for each mesh, instance or thin instance of a scene or under a node, and returns their ids in ascending
   * order. `describe` gives a mesh other fields than static triangles, or returns false to leave it out.
   */
  add(root: Scene | Node, describe?: (mesh: AbstractMesh) => Partial<ColliderDesc<T>> | false): ColliderId[] {
    checkKind(root, ['Scene', 'Node'], 'root');
    return this.#tracker.add(root, describe);
  }

  /**
   * Adds a collider that follows a node in position and rotation, with its sizes in world units, and returns its id. A
   * bone stands for its linked transform node, which every bone from a glTF file has.
   */
  attach(
    node: Node,
    collider: Shape & ColliderOptions<T> & { offset?: Vec3Like; offsetRotation?: QuatLike },
  ): ColliderId {
    checkKind(node, ['Node'], 'node');
    const followed = 'getSkeleton' in node ? (node as Bone).getTransformNode() : node;
    if (!followed)
      throw invalid('node is a bone with no place in the world: attach to a TransformNode, and call its attachToBone');
    return this.#tracker.attach(followed, collider);
  }

  /** Removes the colliders of a scene, or of a node and its descendants. Safe to repeat. */
  remove(root: Scene | Node): void {
    checkKind(root, ['Scene', 'Node'], 'root');
    this.#tracker.remove(root);
  }

  /**
   * Updates all the colliders, or those under `root`. A mesh that is not enabled, or has been taken out of its scene, is
   * disabled until it is back. One that has been disposed loses its colliders.
   */
  sync(root?: Scene | Node): void {
    if (root !== undefined) checkKind(root, ['Scene', 'Node'], 'root');
    this.#tracker.sync(root);
  }

  /** The colliders of a scene, or of a node and its descendants, in ascending order. */
  ids(root: Scene | Node): readonly ColliderId[] {
    checkKind(root, ['Scene', 'Node'], 'root');
    return this.#tracker.ids(root);
  }

  /** The node that a collider stands for or is attached to. `instanceId` is the index of a thin instance. */
  resolve(id: ColliderId): { object: Node; instanceId?: number } | undefined {
    return this.#tracker.resolve(id) as { object: Node; instanceId?: number } | undefined;
  }

  /** A hit as `scene.pick` would give it, for `getNormal` and `getTextureCoordinates`, and also a skin's bone. */
  intersection(hit: Hit): (PickingInfo & { bone?: Bone }) | undefined {
    const plain = plainHit(hit);
    const target = this.#tracker.targetOf(plain);
    return target && intersectionOf(plain, target);
  }
}
