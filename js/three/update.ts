// Brings colliders in step with their meshes. An update first reads the scene, planning changes and queueing matrices,
// and only then commits them to the world, so that a failure changes nothing.
// Where nothing has changed, an update allocates nothing: keep closures and iterators out of that path.

import type { ColliderId, World } from 'sweepcast/slim';
import type { BatchedMesh, InstancedMesh, Mesh, Object3D } from 'three';
import { Attachments } from './attachments.js';
import { matricesOf } from './batch.js';
import { withMeshName } from './check.js';
import { colliderSourceOf } from './geometry.js';
import { hasInstances } from './instances.js';
import { applyAdditions, applyEdits, type Plan, planChanges, undoAdditions } from './plan.js';
import type { MeshInput, MeshRecord, MeshRegistry } from './records.js';
import { MatrixQueue } from './shared/matrix-queue.js';
import type { SkinPose } from './skin-pose.js';
import { type Ancestor, isShown, WorldMatrixUpdater } from './world-matrices.js';

export class ColliderUpdater {
  readonly #world: World;
  readonly #registry: MeshRegistry;
  readonly #worldMatrices = new WorldMatrixUpdater();
  readonly #followsVisibility: boolean;
  readonly #queue = new MatrixQueue();
  /** The meshes of the current update that need more than a move. */
  readonly #plans: Plan[] = [];
  /** The meshes of the current update whose poses have changed. Only the first `#posedCount` are in use. */
  readonly #posed: (MeshRecord | undefined)[] = [];
  #posedCount = 0;
  #revision = 0;
  readonly attachments: Attachments;

  constructor(world: World, registry: MeshRegistry, followsVisibility: boolean) {
    this.#world = world;
    this.#registry = registry;
    this.#followsVisibility = followsVisibility;
    this.attachments = new Attachments(world, followsVisibility);
  }

  attach(object: Object3D, collider: unknown): ColliderId {
    return this.attachments.add(object, collider, this.#worldMatrices);
  }

  /** Registers these meshes, with colliders that match them as they are now. */
  add(inputs: MeshInput[]): void {
    this.#begin();
    try {
      for (const input of inputs) this.#queueMoves(this.#plan(input, this.#worldMatrices.update(input.mesh)));
      this.#commit();
    } catch (error) {
      this.#abort();
      throw error;
    }
  }

  /** Updates the colliders of the registered meshes: all of them, or those under `root`. */
  sync(root: Object3D | undefined): void {
    this.#begin();
    try {
      if (root) this.#readTree(root, 0);
      else this.#readAll();
      this.attachments.read(root, this.#worldMatrices, this.#queue);
      this.#commit();
    } catch (error) {
      this.#abort();
      throw error;
    }
  }

  #begin(): void {
    // Reading the size throws if the world is disposed, even when there is nothing to update.
    void this.#world.size;
    this.#revision = this.#registry.nextRevision();
    this.#worldMatrices.beginPass();
    this.#queue.clear();
    this.#posedCount = 0;
  }

  #readAll(): void {
    const { records } = this.#registry;
    for (let index = 0; index < records.length; index++) this.#readMesh(records[index]);
  }

  /** `position` is the number of meshes that the walk has met so far. Returns that number after this subtree. */
  #readTree(object: Object3D, position: number): number {
    const record = (object as Partial<Mesh>).isMesh ? this.#registry.meshAt(position++, object) : undefined;
    if (record) this.#readMesh(record);
    const { children } = object;
    for (let index = 0; index < children.length; index++) position = this.#readTree(children[index], position);
    return position;
  }

  #readMesh(record: MeshRecord): void {
    const { mesh } = record;
    const parent = this.#worldMatrices.update(mesh, record.parent);
    const canOnlyHaveMoved =
      parent === record.parent &&
      mesh.geometry === record.geometry &&
      this.#isHidden(mesh, parent) === record.isHidden &&
      hasInstances(mesh, record.instances);
    this.#queueMoves(canOnlyHaveMoved ? record : this.#plan(withCurrentGeometry(record), parent));
  }

  #isHidden(mesh: Mesh, parent: Ancestor | undefined): boolean {
    return this.#followsVisibility && !isShown(mesh, parent);
  }

  /** Returns the mesh's next record. The colliders to be added have no ids yet, so no moves are queued for them. */
  #plan(input: MeshInput, parent: Ancestor | undefined): MeshRecord {
    const plan = planChanges(this.#world, input, parent, this.#isHidden(input.mesh, parent));
    this.#plans.push(plan);
    return plan.record;
  }

  #queueMoves(record: MeshRecord): void {
    const { mesh, instances, matrixCache, ids, pose } = record;
    if (pose) this.#queuePose(record, pose);
    const { elements } = mesh.matrixWorld;
    if (instances.kind === 'plain') {
      matrixCache.queueMesh(this.#queue, this.#revision, ids, elements);
      return;
    }
    const matrices =
      instances.kind === 'batched'
        ? matricesOf(mesh as BatchedMesh, instances.layout)
        : ((mesh as InstancedMesh).instanceMatrix.array as Float32Array);
    matrixCache.queueInstances(this.#queue, this.#revision, ids, elements, matrices);
  }

  #queuePose(record: MeshRecord, pose: SkinPose): void {
    try {
      if (pose.read(this.#worldMatrices, this.#revision)) this.#posed[this.#posedCount++] = record;
    } catch (error) {
      throw withMeshName(error, record.mesh);
    }
  }

  /** The poses have been checked as they were read. They come after the edits, since a new shape starts at rest. */
  #sendPoses(): void {
    for (let at = 0; at < this.#posedCount; at++) {
      const record = this.#posed[at];
      this.#posed[at] = undefined;
      record?.pose?.send(this.#world, record.ids);
    }
  }

  /** The world can refuse additions and moves. Additions can be undone, so they come first. Edits cannot fail. */
  #commit(): void {
    const plans = this.#plans;
    for (let at = 0; at < plans.length; at++) applyAdditions(this.#world, plans[at]);
    const removedIds = this.#sendMoves();
    if (plans.length > 0) this.#register(plans.splice(0));
    this.#sendPoses();
    if (removedIds) this.#stopMoving(removedIds);
    this.attachments.commit(removedIds);
    this.#registry.prune();
  }

  #abort(): void {
    for (const plan of this.#plans.splice(0)) undoAdditions(this.#world, plan);
    // The matrix caches already hold the queued matrices, which the world never received.
    this.#registry.invalidateMatricesAfter(this.#revision - 1);
    this.attachments.abort();
  }

  /**
   * The caller may have removed some of the queued colliders from the world. Asking about each one in every sync would
   * be slow, so they are looked for only after the world has refused the call. Returns their ids in that case.
   */
  #sendMoves(): ColliderId[] | undefined {
    try {
      this.#queue.send(this.#world);
      return undefined;
    } catch {
      return this.#sendRemainingMoves();
    }
  }

  #sendRemainingMoves(): ColliderId[] {
    const removedIds = this.#queue.dropRemoved(this.#world);
    try {
      this.#queue.send(this.#world);
      return removedIds;
    } catch (error) {
      // The world's error names a row of the queue, which means nothing to the caller.
      const invalid = this.#queue.findInvalid();
      const collider = invalid && this.#registry.collider(invalid.id);
      const object = collider?.mesh ?? (invalid && this.attachments.objectOf(invalid.id));
      throw object ? withMeshName(invalid?.error, object, collider?.instanceId) : error;
    }
  }

  #register(plans: Plan[]): void {
    for (const plan of plans) {
      applyEdits(this.#world, plan);
      this.#registry.set(plan.record);
    }
  }

  /** Clears the ids of colliders that the caller has removed, so that later syncs are not refused because of them. */
  #stopMoving(removedIds: ColliderId[]): void {
    const removed = new Set(removedIds);
    for (const record of this.#registry.owningMeshes(removedIds)) {
      this.#registry.set({ ...record, ids: record.ids.map((id) => (removed.has(id) ? 0 : id)) });
    }
  }
}

function withCurrentGeometry(record: MeshRecord): MeshInput {
  const { mesh } = record;
  return mesh.geometry === record.geometry
    ? record
    : { ...record, geometry: mesh.geometry, source: colliderSourceOf(mesh, record.template) };
}
