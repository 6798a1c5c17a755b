// Colliders that follow any object in position and rotation, and take none of its scale.

import type { ColliderDesc, ColliderId, World } from 'sweepcast/slim';
import type { Object3D } from 'three';
import { isUnder } from './graph.js';
import { invalid, isRecord } from './shared/check.js';
import { removeScale } from './shared/matrices.js';
import { MatrixCache } from './shared/matrix-cache.js';
import type { MatrixQueue } from './shared/matrix-queue.js';
import { type RegisteredMesh, Registry } from './shared/registry.js';
import { TRANSFORM_KEYS } from './shared/template.js';
import { isShown, type WorldMatrixUpdater } from './world-matrices.js';

/** An object may have several attachments, so each is registered under a key of its own. */
interface Key {
  readonly object: Object3D;
}

interface Attachment extends RegisteredMesh<Key, { id: ColliderId; mesh: Key }> {
  readonly ids: readonly [ColliderId];
  /** The `enabled` that it was given. */
  readonly isEnabled: boolean;
  readonly isHidden: boolean;
}

const matrix = new Array<number>(16).fill(0.5);

export class Attachments {
  readonly #world: World;
  readonly #registry: Registry<Key, Attachment>;
  readonly #followsVisibility: boolean;
  /** The records that the current sync replaces, if it succeeds. */
  readonly #edits: Attachment[] = [];

  constructor(world: World, followsVisibility: boolean) {
    this.#world = world;
    this.#registry = new Registry(world);
    this.#followsVisibility = followsVisibility;
  }

  add(object: Object3D, collider: unknown, worldMatrices: WorldMatrixUpdater): ColliderId {
    if (!isRecord(collider)) throw invalid('collider must be an object');
    const key = TRANSFORM_KEYS.find((key) => collider[key] !== undefined);
    if (key) throw invalid(`${key} comes from the object. Give offset or offsetRotation in its place`);
    worldMatrices.beginPass();
    const parent = worldMatrices.update(object);
    const isHidden = this.#followsVisibility && !isShown(object, parent);
    removeScale(object.matrixWorld.elements, matrix);
    // `data` is never undefined, because the registry keeps a removed collider for as long as the world keeps its data.
    const { data = null, enabled = true } = collider;
    const fields = { ...collider, matrix, data, enabled: isHidden && enabled === true ? false : enabled };
    const id = this.#world.add(fields as object as ColliderDesc);
    const mesh = { object };
    const record = { mesh, roots: [], colliders: [{ id, mesh }], matrixCache: new MatrixCache() };
    this.#registry.set({ ...record, ids: [id], isEnabled: enabled === true, isHidden });
    return id;
  }

  /** Queues the moves of all the attachments, or of those under `root`. */
  read(root: Object3D | undefined, worldMatrices: WorldMatrixUpdater, queue: MatrixQueue): void {
    const { records } = this.#registry;
    const revision = this.#registry.nextRevision();
    for (let index = 0; index < records.length; index++) {
      const record = records[index];
      const { object } = record.mesh;
      if (root && !isUnder(object, root)) continue;
      const { isShown } = worldMatrices.updateOnce(object);
      removeScale(object.matrixWorld.elements, matrix);
      record.matrixCache.queueMesh(queue, revision, record.ids, matrix);
      if (this.#followsVisibility && isShown === record.isHidden) this.#edits.push({ ...record, isHidden: !isShown });
    }
  }

  /** Completes a sync whose moves the world has accepted, apart from those of colliders that the caller has removed. */
  commit(removedIds: ColliderId[] | undefined): void {
    while (this.#edits.length > 0) {
      const record = this.#edits.pop() as Attachment;
      const [id] = record.ids;
      if (this.#world.has(id)) this.#world.set(id, { enabled: record.isEnabled && !record.isHidden });
      this.#registry.set(record);
    }
    if (removedIds) for (const { mesh } of this.#registry.owningMeshes(removedIds)) this.#registry.delete(mesh);
    this.#registry.prune();
  }

  /** The matrix caches already hold the queued matrices, which the world never received. */
  abort(): void {
    this.#edits.length = 0;
    for (const { matrixCache } of this.#registry.records) matrixCache.invalidate();
  }

  removeUnder(root: Object3D): void {
    for (const { mesh } of this.#under(root)) this.#registry.delete(mesh);
    this.#registry.prune();
  }

  idsUnder(root: Object3D): ColliderId[] {
    return this.#under(root).flatMap(({ ids }) => ids.filter((id) => this.#world.has(id)));
  }

  objectOf(id: ColliderId): Object3D | undefined {
    return this.#registry.collider(id)?.mesh.object;
  }

  #under(root: Object3D): Attachment[] {
    return this.#registry.records.filter(({ mesh }) => isUnder(mesh.object, root));
  }
}
