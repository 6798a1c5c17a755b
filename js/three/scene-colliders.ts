import {
  type ColliderDesc,
  type ColliderId,
  type ColliderOptions,
  type QuatLike,
  type Shape,
  type Vec3Like,
  World,
} from 'sweepcast/slim';
import type { Mesh, Object3D } from 'three';
import { checkKind, withMeshName } from './check.js';
import { colliderSourceOf } from './geometry.js';
import { isUnder, meshesIn } from './graph.js';
import type { MeshInput, MeshRegistry } from './records.js';
import { invalid, isRecord } from './shared/check.js';
import { MatrixCache } from './shared/matrix-cache.js';
import { Registry } from './shared/registry.js';
import { type ColliderTemplate, templateFrom } from './shared/template.js';
import { ColliderUpdater } from './update.js';

/** Colliders for the meshes of a three.js scene. `T` is the type of the world's `data`. */
export class SceneColliders<T = unknown> {
  readonly #world: World;
  readonly #registry: MeshRegistry;
  readonly #updater: ColliderUpdater;
  /** The meshes for which `describe` last returned false. */
  readonly #skipped = new WeakSet<Object3D>();

  /**
   * With `followVisibility`, a mesh's colliders are disabled while it or an ancestor is not `visible`. By default
   * hidden meshes collide, as they do for three.js's `Raycaster`.
   */
  constructor(world: World<T>, options: { followVisibility?: boolean } = {}) {
    if (!(world instanceof World)) throw invalid('world must be a World');
    if (!isRecord(options)) throw invalid('options must be an object');
    const { followVisibility = false, ...others } = options;
    for (const key in others) throw invalid(`options has the unknown key ${JSON.stringify(key)}`);
    if (typeof followVisibility !== 'boolean') throw invalid('followVisibility must be true or false');
    this.#world = world as World;
    this.#registry = new Registry(this.#world);
    this.#updater = new ColliderUpdater(this.#world, this.#registry, followVisibility);
  }

  /**
   * Adds a collider for each mesh or instance under `root`, and returns their ids in ascending order. A collider is
   * static, with the mesh's exact triangles, unless `describe` returns other fields. If `describe` returns false, the
   * mesh gets none. A mesh that was added before keeps its ids, and takes its geometry as it is now.
   */
  add(root: Object3D, describe?: (mesh: Mesh) => Partial<ColliderDesc<T>> | false): ColliderId[] {
    checkKind(root, 'Object3D', 'root');
    if (describe !== undefined && typeof describe !== 'function') throw invalid('describe must be a function');
    const meshes = meshesIn(root);
    const templates = this.#templatesFor(meshes, root, describe);
    this.#updater.add([...templates].map(([mesh, template]) => this.#inputFor(mesh, root, template)));
    for (const mesh of meshes) {
      if (templates.has(mesh)) this.#skipped.delete(mesh);
      else this.#skip(mesh);
    }
    return this.#idsOf(meshes);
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
    return this.#updater.attach(object, collider);
  }

  /**
   * Removes the colliders of the objects under `root`, and of the meshes that `add(root)` found there and that have left
   * since. Safe to repeat, and after the world is disposed.
   */
  remove(root: Object3D): void {
    checkKind(root, 'Object3D', 'root');
    for (const mesh of [...meshesIn(root), ...this.#registry.addedWith(root)]) {
      this.#registry.delete(mesh);
      this.#skipped.delete(mesh);
    }
    this.#registry.prune();
    this.#updater.attachments.removeUnder(root);
  }

  /**
   * Updates the colliders of all added meshes, or of those under `root`. It follows world and instance matrices,
   * bones, morph weights, instance counts, and which geometry each mesh or instance has. It moves attached colliders too.
   */
  sync(root?: Object3D): void {
    if (root !== undefined) checkKind(root, 'Object3D', 'root');
    this.#updater.sync(root);
  }

  /** The colliders of an object and its descendants, in ascending order. */
  ids(object: Object3D): readonly ColliderId[] {
    checkKind(object, 'Object3D', 'object');
    return [...this.#idsOf(meshesIn(object)), ...this.#updater.attachments.idsUnder(object)].sort((a, b) => a - b);
  }

  /**
   * The object that a collider stands for or is attached to, and for an instanced or batched mesh, the instance. A removed collider is
   * still found for as long as `world.data` would find it, so this works in an `end` listener.
   */
  resolve(id: ColliderId): { object: Object3D; instanceId?: number } | undefined {
    if (typeof id !== 'number') throw invalid('id must be a number');
    const collider = this.#registry.collider(id);
    if (!collider) {
      const attachedTo = this.#updater.attachments.objectOf(id);
      return attachedTo && { object: attachedTo };
    }
    const { mesh: object, instanceId } = collider;
    return instanceId === undefined ? { object } : { object, instanceId };
  }

  /** Every call of `describe` happens here, before the update begins, since `describe` may itself use the world. */
  #templatesFor(meshes: Mesh[], root: Object3D, describe?: (mesh: Mesh) => unknown): Map<Mesh, ColliderTemplate> {
    const templates = new Map<Mesh, ColliderTemplate>();
    const plain = templateFrom({});
    for (const mesh of meshes) {
      const description = describe?.(mesh);
      const earlier = this.#registry.meshes.get(mesh)?.template;
      const staysSkipped = description === undefined && !earlier && mesh !== root && this.#skipped.has(mesh);
      if (description === false || staysSkipped) continue;
      try {
        templates.set(mesh, description === undefined ? (earlier ?? plain) : templateFrom(description));
      } catch (error) {
        throw withMeshName(error, mesh);
      }
    }
    return templates;
  }

  #skip(mesh: Mesh): void {
    this.#skipped.add(mesh);
    this.#registry.delete(mesh);
  }

  /** Leaves out the colliders that the caller has removed from the world, so that they are made again. */
  #inputFor(mesh: Mesh, root: Object3D, template: ColliderTemplate): MeshInput {
    const previous = this.#registry.meshes.get(mesh);
    return {
      mesh,
      roots: [root, ...(previous?.roots ?? []).filter((other) => other !== root && isUnder(mesh, other))],
      template,
      geometry: mesh.geometry,
      source: colliderSourceOf(mesh, template),
      colliders:
        previous?.colliders.map((collider) => (collider && this.#world.has(collider.id) ? collider : undefined)) ?? [],
      ids: previous?.ids ?? new Uint32Array(),
      matrixCache: previous?.matrixCache ?? new MatrixCache(),
    };
  }

  #idsOf(meshes: Mesh[]): ColliderId[] {
    return meshes
      .flatMap((mesh) => this.#registry.meshes.get(mesh)?.colliders ?? [])
      .flatMap((collider) => (collider && this.#world.has(collider.id) ? collider.id : []))
      .sort((a, b) => a - b);
  }
}
