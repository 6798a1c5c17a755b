// Colliders that follow any node in position and rotation, and take none of its scale.

import type { ColliderDesc, ColliderId, World } from 'sweepcast/slim';
import { invalid, isRecord } from './check.js';
import { type AnyEngine, type Followed, isUnder } from './engine.js';
import { removeScale } from './matrices.js';
import { MatrixCache } from './matrix-cache.js';
import type { MatrixQueue } from './matrix-queue.js';
import { isStill, type Presence, presenceOf } from './presence.js';
import { type RegisteredMesh, Registry } from './registry.js';
import { TRANSFORM_KEYS } from './template.js';

/** A node may have several attachments, so each is registered under a key of its own. */
interface Key<Node> {
  readonly object: Node;
}

interface Attachment<Node> extends RegisteredMesh<Key<Node>, { id: ColliderId; mesh: Key<Node> }> {
  readonly ids: readonly [ColliderId];
  readonly followed: Followed;
  /** The `enabled` that it was given. */
  readonly isEnabled: boolean;
  readonly presence: Presence;
}

const matrix = new Array<number>(16).fill(0.5);

export class Attachments<Node extends object> {
  readonly #world: World;
  readonly #engine: AnyEngine<Node>;
  readonly #registry: Registry<Key<Node>, Attachment<Node>>;
  readonly #followsVisibility: boolean;
  /** The records that the current sync replaces or deletes, if it succeeds. */
  readonly #edits: Attachment<Node>[] = [];

  constructor(world: World, engine: AnyEngine<Node>, followsVisibility: boolean) {
    this.#world = world;
    this.#engine = engine;
    this.#registry = new Registry(world);
    this.#followsVisibility = followsVisibility;
  }

  add(object: Node, collider: unknown): ColliderId {
    if (!isRecord(collider)) throw invalid('collider must be an object');
    const key = TRANSFORM_KEYS.find((key) => collider[key] !== undefined);
    if (key) throw invalid(`${key} comes from the object. Give offset or offsetRotation in its place`);
    this.#engine.beginPass();
    const followed = this.#engine.follow(object);
    const presence = presenceOf(followed.update(), this.#followsVisibility);
    removeScale(followed.matrix, matrix);
    // `data` is never undefined, because the registry keeps a removed collider for as long as the world keeps its data.
    const { data = null, enabled = true } = collider;
    const fields = { ...collider, matrix, data, enabled: presence.isHidden && enabled === true ? false : enabled };
    const id = this.#world.add(fields as object as ColliderDesc);
    const mesh = { object };
    const record = { mesh, roots: [], colliders: [{ id, mesh }], matrixCache: new MatrixCache() };
    this.#registry.set({ ...record, ids: [id], followed, isEnabled: enabled === true, presence });
    return id;
  }

  /** Queues the moves of all the attachments, or of those under `root`. */
  read(root: Node | undefined, queue: MatrixQueue): void {
    const { records } = this.#registry;
    const revision = this.#registry.nextRevision();
    for (let index = 0; index < records.length; index++) {
      const record = records[index];
      const { object } = record.mesh;
      if (root && !isUnder(this.#engine, object, root)) continue;
      if (this.#engine.isDisposed(object)) this.#edits.push(record);
      else this.#readOne(record, queue, revision);
    }
  }

  /** Completes a sync whose moves the world has accepted, apart from those of colliders that the caller has removed. */
  commit(removedIds: ColliderId[] | undefined): void {
    while (this.#edits.length > 0) this.#apply(this.#edits.pop() as Attachment<Node>);
    if (removedIds) for (const { mesh } of this.#registry.owningMeshes(removedIds)) this.#registry.delete(mesh);
    this.#registry.prune();
  }

  /** The matrix caches already hold the queued matrices, which the world never received. */
  abort(): void {
    this.#edits.length = 0;
    for (const { matrixCache } of this.#registry.records) matrixCache.invalidate();
  }

  removeUnder(root: Node): void {
    for (const { mesh } of this.#under(root)) this.#registry.delete(mesh);
    this.#registry.prune();
  }

  idsUnder(root: Node): ColliderId[] {
    return this.#under(root).flatMap(({ ids }) => ids.filter((id) => this.#world.has(id)));
  }

  objectOf(id: ColliderId): Node | undefined {
    return this.#registry.collider(id)?.mesh.object;
  }

  #readOne(record: Attachment<Node>, queue: MatrixQueue, revision: number): void {
    const { followed, presence } = record;
    const status = followed.update();
    removeScale(followed.matrix, matrix);
    record.matrixCache.queueMesh(queue, revision, record.ids, matrix);
    if (!isStill(presence, status))
      this.#edits.push({ ...record, presence: presenceOf(status, this.#followsVisibility, presence) });
  }

  #apply(record: Attachment<Node>): void {
    const { mesh, ids, isEnabled, presence } = record;
    if (this.#engine.isDisposed(mesh.object)) return void this.#registry.delete(mesh);
    const wasHidden = this.#registry.meshes.get(mesh)?.presence.isHidden;
    if (presence.isHidden !== wasHidden && this.#world.has(ids[0])) {
      this.#world.set(ids[0], { enabled: isEnabled && !presence.isHidden });
    }
    this.#registry.set(record);
  }

  #under(root: Node): Attachment<Node>[] {
    return this.#registry.records.filter(({ mesh }) => isUnder(this.#engine, mesh.object, root));
  }
}
