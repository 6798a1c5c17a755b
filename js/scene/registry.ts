// Records which collider belongs to which mesh and instance, and rolls those records back with the world.
// `Node` is the engine's type of scene object.

import type { ColliderId, World } from 'sweepcast/slim';
import { IdMap } from '../id-map.js';
import type { MatrixCache } from './matrix-cache.js';
import { ObjectMap } from './object-map.js';
import type { Picking } from './picking.js';
import type { ShapeSource } from './shape-source.js';
import type { ColliderTemplate } from './template.js';
import { watch } from './watchers.js';

/** One collider. The record is immutable, and is replaced when anything but the collider's matrix changes. */
export interface ColliderRecord<Node> {
  readonly id: ColliderId;
  readonly mesh: Node;
  readonly instanceId: number | undefined;
  readonly template: ColliderTemplate;
  readonly source: ShapeSource;
  readonly picking: Picking;
  readonly isHidden: boolean;
}

/** What the registry needs to know of a mesh. The record is immutable, so that snapshots can share it. */
export interface RegisteredMesh<Node, Collider = ColliderRecord<Node>> {
  readonly mesh: Node;
  /** The root of the last `add` that found the mesh, and the roots of earlier calls that it was still under then. */
  readonly roots: readonly Node[];
  /** By instance id. A mesh without instances has one, at index 0. */
  readonly colliders: readonly (Collider | undefined)[];
  /** Mutable, and shared by the successive records of the mesh. */
  readonly matrixCache: MatrixCache;
  /** For a skin: its pose as it was last sent. */
  readonly pose?: { invalidateAfter(revision: number): void };
}

type AnyRecord<Node> = RegisteredMesh<Node, { readonly id: ColliderId; readonly mesh: Node }>;
type ColliderOf<MeshRecord extends AnyRecord<unknown>> = NonNullable<MeshRecord['colliders'][number]>;

interface Tables<Node extends object, MeshRecord extends AnyRecord<Node>> {
  meshes: ObjectMap<Node, MeshRecord>;
  colliders: IdMap<ColliderOf<MeshRecord>>;
  /** Colliders that have been removed, but that an event may still name. The oldest comes first. */
  removed: Set<ColliderId>;
}

export class Registry<Node extends object, MeshRecord extends AnyRecord<Node>> {
  readonly #world: World;
  #tables = emptyTables<Node, MeshRecord>();
  /** Whether a snapshot refers to the tables, in which case they must be copied before they are changed. */
  #isShared = false;
  /** An index of the records' `roots`, so that `remove` need not search every record. */
  #meshesByRoot = new WeakMap<Node, Set<Node>>();
  readonly #snapshots = new WeakMap<object, { tables: Tables<Node, MeshRecord>; revision: number }>();
  /** The caches behind `records` and `meshAt`. They are cleared whenever the tables change. */
  #records: MeshRecord[] | undefined;
  readonly #lastWalk: (MeshRecord | undefined)[] = [];
  #revision = 0;

  constructor(world: World) {
    this.#world = world;
    watch(world, this);
  }

  get meshes(): Pick<ObjectMap<Node, MeshRecord>, 'get' | 'has'> {
    return this.#tables.meshes;
  }

  /** The values of `meshes`. An array is faster to go through than a map, and needs no iterator. */
  get records(): readonly MeshRecord[] {
    this.#records ??= this.#tables.meshes.values();
    return this.#records;
  }

  /**
   * The record of the mesh that comes at `position` in a walk of the scene. A walk usually meets the same meshes in the
   * same order as the last one did, and then this is several times faster than a lookup in `meshes`.
   */
  meshAt(position: number, mesh: Node): MeshRecord | undefined {
    const expected = this.#lastWalk[position];
    if (expected?.mesh === mesh) return expected;
    const record = this.meshes.get(mesh);
    this.#lastWalk[position] = record;
    return record;
  }

  /** The meshes that `add` found under this root, wherever they are now. */
  addedWith(root: Node): Iterable<Node> {
    return this.#meshesByRoot.get(root) ?? [];
  }

  collider(id: ColliderId): ColliderOf<MeshRecord> | undefined {
    const collider = this.#tables.colliders.get(id);
    return collider && this.#isKnownToWorld(id) ? collider : undefined;
  }

  /** The records of the meshes that these colliders were made for, each once. */
  owningMeshes(ids: ColliderId[]): MeshRecord[] {
    const meshes = new Set(ids.flatMap((id) => this.#tables.colliders.get(id)?.mesh ?? []));
    return [...meshes].flatMap((mesh) => this.meshes.get(mesh) ?? []);
  }

  /** Replaces the record of a mesh, and removes from the world the colliders that the new record does not have. */
  set(record: MeshRecord): void {
    const { meshes, colliders } = this.#writableTables();
    const previous = meshes.get(record.mesh);
    if (previous) this.#release(previous, record.colliders);
    meshes.set(record.mesh, record);
    this.#indexRoots(record);
    record.colliders.forEach((collider, index) => {
      if (collider && collider !== previous?.colliders[index]) colliders.set(collider.id, collider);
    });
  }

  /** Deletes the record of a mesh, if it has one, and removes its colliders from the world. */
  delete(mesh: Node): void {
    const record = this.meshes.get(mesh);
    if (!record) return;
    this.#writableTables().meshes.set(mesh, undefined);
    this.#release(record, []);
  }

  /** Deletes the records of removed colliders that no event can name any more. */
  prune(): void {
    // Without this test, every sync would allocate an iterator.
    if (this.#tables.removed.size === 0) return;
    for (const id of this.#tables.removed) {
      if (this.#isKnownToWorld(id)) return;
      const { colliders, removed } = this.#writableTables();
      colliders.set(id, undefined);
      removed.delete(id);
    }
  }

  /** Returns the number of a new sync, for the matrix caches. */
  nextRevision(): number {
    return ++this.#revision;
  }

  /** Makes the next sync send again every matrix and pose that was cached after the given revision. */
  invalidateMatricesAfter(revision: number): void {
    for (const { matrixCache, pose } of this.records) {
      matrixCache.invalidateAfter(revision);
      pose?.invalidateAfter(revision);
    }
  }

  onSave(token: object): void {
    this.#isShared = true;
    this.#snapshots.set(token, { tables: this.#tables, revision: this.#revision });
  }

  /** A state that is older than the registry, or that another world saved, has none of the registry's colliders. */
  onLoad(token: object): void {
    const { tables, revision } = this.#snapshots.get(token) ?? { tables: emptyTables<Node, MeshRecord>(), revision: 0 };
    if (tables !== this.#tables) {
      this.#clearLists();
      this.#meshesByRoot = new WeakMap();
      for (const record of tables.meshes.values()) this.#indexRoots(record);
    }
    this.#tables = tables;
    this.#isShared = true;
    this.invalidateMatricesAfter(revision);
  }

  /**
   * The collider has left the matrix that was last sent, so the next sync must send its mesh's matrix even if
   * unchanged.
   */
  onMove(id: ColliderId): void {
    const collider = this.#tables.colliders.get(id);
    if (collider) this.meshes.get(collider.mesh)?.matrixCache.invalidate();
  }

  /** Takes a record out of the index of roots, and removes those of its colliders that are not in `kept`. */
  #release({ mesh, roots, colliders }: MeshRecord, kept: MeshRecord['colliders']): void {
    for (const root of roots) this.#meshesByRoot.get(root)?.delete(mesh);
    colliders.forEach((collider, index) => {
      if (collider && collider.id !== kept[index]?.id) this.#removeCollider(collider.id);
    });
  }

  #removeCollider(id: ColliderId): void {
    this.#world.remove(id);
    if (this.#isKnownToWorld(id)) this.#tables.removed.add(id);
    else this.#tables.colliders.set(id, undefined);
  }

  #indexRoots({ mesh, roots }: MeshRecord): void {
    for (const root of roots) this.#meshesByRoot.set(root, (this.#meshesByRoot.get(root) ?? new Set<Node>()).add(mesh));
  }

  /** The world keeps a removed collider's `data` for exactly as long as an event may name the collider. */
  #isKnownToWorld(id: ColliderId): boolean {
    return this.#world.has(id) || this.#world.data(id) !== undefined;
  }

  #clearLists(): void {
    this.#records = undefined;
    this.#lastWalk.length = 0;
  }

  #writableTables(): Tables<Node, MeshRecord> {
    this.#clearLists();
    if (this.#isShared) {
      const { meshes, colliders, removed } = this.#tables;
      this.#tables = { meshes: meshes.copy(), colliders: colliders.copy(), removed: new Set(removed) };
      this.#isShared = false;
    }
    return this.#tables;
  }
}

function emptyTables<Node extends object, MeshRecord extends AnyRecord<Node>>(): Tables<Node, MeshRecord> {
  return { meshes: new ObjectMap(), colliders: new IdMap(), removed: new Set() };
}
