import { type ColliderDesc, type ColliderId, World } from 'sweepcast/slim';
import type { Mesh, Object3D } from 'three';
import { blame, checkKind, invalid, isRecord } from './check.js';
import { isUnder, meshesIn } from './graph.js';
import { type Entry, Ledger } from './ledger.js';
import { type Recipe, recipeFrom } from './recipe.js';
import { surfaceOf } from './surface.js';
import { Updater } from './update.js';

/** Colliders for the meshes of a three.js scene. `T` is the type of the world's `data`. */
export class SceneColliders<T = unknown> {
  readonly #world: World;
  readonly #ledger: Ledger;
  readonly #updater: Updater;
  /** Those of which `describe` last said false. */
  readonly #skipped = new WeakSet<Mesh>();

  /**
   * With `followVisibility`, a mesh's colliders are disabled while it or an ancestor is not `visible`. By default hidden
   * meshes collide, as they do for three.js's `Raycaster`.
   */
  constructor(world: World<T>, options: { followVisibility?: boolean } = {}) {
    if (!(world instanceof World)) throw invalid('world must be a World');
    if (!isRecord(options)) throw invalid('options must be an object');
    const { followVisibility = false, ...others } = options;
    for (const key in others) throw invalid(`options has the unknown key ${JSON.stringify(key)}`);
    if (typeof followVisibility !== 'boolean') throw invalid('followVisibility must be true or false');
    this.#world = world as World;
    this.#ledger = new Ledger(this.#world);
    this.#updater = new Updater(this.#world, this.#ledger, followVisibility);
  }

  /**
   * One collider for each mesh or instance under `root`: exact triangles and static, unless `describe` says otherwise.
   * False leaves a mesh with none. A mesh that was added before keeps its ids, and takes its geometry and pose as they are now.
   * Returns the ids, ascending.
   */
  add(root: Object3D, describe?: (mesh: Mesh) => Partial<ColliderDesc<T>> | false): ColliderId[] {
    checkKind(root, 'Object3D', 'root');
    if (describe !== undefined && typeof describe !== 'function') throw invalid('describe must be a function');
    const meshes = meshesIn(root);
    const recipes = this.#recipesFor(meshes, root, describe);
    this.#updater.update([...recipes].map(([mesh, recipe]) => this.#renewed(mesh, root, recipe)));
    for (const mesh of meshes) {
      if (recipes.has(mesh)) this.#skipped.delete(mesh);
      else this.#skip(mesh);
    }
    return this.#idsOf(meshes);
  }

  /**
   * Removes the colliders of the meshes under `root`, and of those that `add(root)` found there and that have left since.
   * Safe to repeat, and after the world is disposed.
   */
  remove(root: Object3D): void {
    checkKind(root, 'Object3D', 'root');
    for (const mesh of [...meshesIn(root), ...this.#ledger.addedWith(root)]) {
      this.#ledger.put(mesh, undefined);
      this.#skipped.delete(mesh);
    }
    this.#ledger.prune();
  }

  /**
   * Follows world and instance matrices, instance counts, and which geometry each mesh or instance has: for all that
   * was added, or for what is under `root`. Only what has changed costs a call, and all the matrices share one.
   */
  sync(root?: Object3D): void {
    if (root !== undefined) checkKind(root, 'Object3D', 'root');
    const entries = root ? this.#entriesUnder(root) : [...this.#ledger.entries.values()];
    this.#updater.update(entries.map(withCurrentGeometry));
  }

  /** The colliders of an object and of all under it, ascending. */
  ids(object: Object3D): readonly ColliderId[] {
    checkKind(object, 'Object3D', 'object');
    return this.#idsOf(meshesIn(object));
  }

  /**
   * The mesh that a collider stands for, and for an instanced or batched mesh, the instance. A removed collider answers
   * for as long as `world.data` would, so this works in an `end` listener.
   */
  resolve(id: ColliderId): { object: Object3D; instanceId?: number } | undefined {
    if (typeof id !== 'number') throw invalid('id must be a number');
    const part = this.#ledger.partOf(id);
    if (!part) return undefined;
    const { mesh: object, instanceId } = part;
    return instanceId === undefined ? { object } : { object, instanceId };
  }

  /** All of the caller's code runs here, before anything is planned. */
  #recipesFor(meshes: Mesh[], root: Object3D, describe?: (mesh: Mesh) => unknown): Map<Mesh, Recipe> {
    const recipes = new Map<Mesh, Recipe>();
    const plain = recipeFrom({});
    for (const mesh of meshes) {
      const description = describe?.(mesh);
      const earlier = this.#ledger.entries.get(mesh)?.recipe;
      const staysSkipped = description === undefined && !earlier && mesh !== root && this.#skipped.has(mesh);
      if (description === false || staysSkipped) continue;
      try {
        recipes.set(mesh, description === undefined ? (earlier ?? plain) : recipeFrom(description));
      } catch (error) {
        throw blame(error, mesh);
      }
    }
    return recipes;
  }

  #skip(mesh: Mesh): void {
    this.#skipped.add(mesh);
    if (this.#ledger.entries.has(mesh)) this.#ledger.put(mesh, undefined);
  }

  /** Without the parts that the caller has removed from the world, so that they are made again. */
  #renewed(mesh: Mesh, root: Object3D, recipe: Recipe): Entry {
    const before = this.#ledger.entries.get(mesh);
    const parts = (before?.parts ?? []).map((part) => (part && this.#world.has(part.id) ? part : undefined));
    const roots = [root, ...(before?.roots ?? []).filter((other) => other !== root && isUnder(mesh, other))];
    return { mesh, roots, recipe, geometry: mesh.geometry, surface: surfaceOf(mesh), parts };
  }

  #entriesUnder(root: Object3D): Entry[] {
    return meshesIn(root).flatMap((mesh) => this.#ledger.entries.get(mesh) ?? []);
  }

  #idsOf(meshes: Mesh[]): ColliderId[] {
    return meshes
      .flatMap((mesh) => this.#ledger.entries.get(mesh)?.parts ?? [])
      .flatMap((part) => (part && this.#world.has(part.id) ? part.id : []))
      .sort((a, b) => a - b);
  }
}

function withCurrentGeometry(entry: Entry): Entry {
  const { mesh } = entry;
  return mesh.geometry === entry.geometry ? entry : { ...entry, geometry: mesh.geometry, surface: surfaceOf(mesh) };
}
