// Brings colliders in step with their meshes. An update first reads the scene, planning changes and queueing matrices,
// and only then commits them to the world, so that a failure changes nothing.
// Where nothing has changed, an update allocates nothing: keep closures and iterators out of that path.

import type { ColliderId, World } from 'sweepcast/slim';
import { Attachments } from './attachments.js';
import { withLabel } from './check.js';
import type { AnyEngine, DrawnMesh } from './engine.js';
import { beginReading, endReading } from './fingerprint.js';
import { MatrixQueue } from './matrix-queue.js';
import { applyAdditions, applyEdits, canPlaceMore, type Plan, planChanges, undoAdditions } from './plan.js';
import { isStill, presenceOf } from './presence.js';
import type { MeshInput, MeshRecord, MeshRegistry } from './records.js';
import type { SkinPose } from './skin-pose.js';

export class ColliderUpdater<Node extends object> {
  readonly #world: World;
  readonly #engine: AnyEngine<Node>;
  readonly #registry: MeshRegistry<Node>;
  readonly #followsVisibility: boolean;
  readonly #queue = new MatrixQueue();
  /** The meshes of the current update that need more than a move. */
  readonly #plans: Plan<Node>[] = [];
  /** The meshes that the current update has found to be disposed. */
  readonly #disposed: Node[] = [];
  /** The meshes of the current update whose poses have changed. Only the first `#posedCount` are in use. */
  readonly #posed: (MeshRecord<Node> | undefined)[] = [];
  #posedCount = 0;
  /** The number of meshes that the current walk has met. */
  #walked = 0;
  #revision = 0;
  readonly attachments: Attachments<Node>;

  constructor(world: World, engine: AnyEngine<Node>, registry: MeshRegistry<Node>, followsVisibility: boolean) {
    this.#world = world;
    this.#engine = engine;
    this.#registry = registry;
    this.#followsVisibility = followsVisibility;
    this.attachments = new Attachments(world, engine, followsVisibility);
  }

  /** Registers these meshes, with colliders that match them as they are now. */
  add(inputs: readonly MeshInput<Node>[]): void {
    this.#update(inputs, false, undefined);
  }

  /** Updates the colliders of the registered meshes, all of them or those under `root`, and registers the newcomers. */
  sync(root: Node | undefined, newcomers: readonly MeshInput<Node>[]): void {
    this.#update(newcomers, true, root);
  }

  #update(inputs: readonly MeshInput<Node>[], isSync: boolean, root: Node | undefined): void {
    this.#begin();
    beginReading();
    try {
      if (isSync) this.#readRegistered(root);
      for (let at = 0; at < inputs.length; at++) this.#queueMoves(this.#plan(inputs[at], undefined));
      this.#commit();
    } catch (error) {
      this.#abort();
      throw error;
    } finally {
      endReading();
    }
  }

  #begin(): void {
    // Reading the size throws if the world is disposed, even when there is nothing to update.
    void this.#world.size;
    this.#revision = this.#registry.nextRevision();
    this.#engine.beginPass();
    this.#queue.clear();
    this.#posedCount = 0;
    this.#walked = 0;
  }

  #readRegistered(root: Node | undefined): void {
    if (root) this.#engine.forEachNode(root, this.#readNode);
    else for (let at = 0, { records } = this.#registry; at < records.length; at++) this.#readMesh(records[at]);
    this.attachments.read(root, this.#queue);
  }

  readonly #readNode = (node: Node): void => {
    const record = this.#engine.isMesh(node) ? this.#registry.meshAt(this.#walked++, node) : undefined;
    if (record) this.#readMesh(record);
  };

  #readMesh(record: MeshRecord<Node>): void {
    if (this.#engine.isDisposed(record.mesh)) return void this.#disposed.push(record.mesh);
    const { drawn } = record;
    const canOnlyHaveMoved = isStill(record.presence, drawn.update()) && drawn.isCurrent() && !canPlaceMore(record);
    this.#queueMoves(canOnlyHaveMoved ? record : this.#plan(record, drawn));
  }

  /** Returns the mesh's next record. The colliders to be added have no ids yet, so no moves are queued for them. */
  #plan(input: MeshInput<Node>, previous: DrawnMesh | undefined): MeshRecord<Node> {
    try {
      const drawn = this.#engine.read(input.mesh, input.template.shape, previous);
      const presence = presenceOf(drawn.update(), this.#followsVisibility, input.presence);
      const plan = planChanges(this.#world, input, drawn, presence);
      this.#plans.push(plan);
      input.matrixCache.forgetInstanceVersion();
      return plan.record;
    } catch (error) {
      throw withLabel(error, this.#engine.labelOf(input.mesh));
    }
  }

  #queueMoves(record: MeshRecord<Node>): void {
    const { drawn, matrixCache, ids, pose } = record;
    if (pose) this.#queuePose(record, pose);
    const matrices = drawn.instanceMatrices();
    if (matrices)
      matrixCache.queueInstances(this.#queue, this.#revision, ids, drawn.matrix, matrices, drawn.instanceVersion());
    else matrixCache.queueMesh(this.#queue, this.#revision, ids, drawn.matrix);
  }

  #queuePose(record: MeshRecord<Node>, pose: SkinPose): void {
    try {
      if (pose.read(this.#revision)) this.#posed[this.#posedCount++] = record;
    } catch (error) {
      throw withLabel(error, this.#engine.labelOf(record.mesh));
    }
  }

  /** The poses have been checked as they were read. They come after the edits, since a new shape starts at rest. */
  #sendPoses(): void {
    for (let at = 0; at < this.#posedCount; at++) {
      const record = this.#posed[at] as MeshRecord<Node>;
      this.#posed[at] = undefined;
      try {
        record.pose?.send(this.#world, record.ids);
      } catch (error) {
        throw withLabel(error, this.#engine.labelOf(record.mesh));
      }
    }
  }

  /** The world can refuse additions and moves. Additions can be undone, so they come first. Edits cannot fail. */
  #commit(): void {
    const plans = this.#plans;
    for (let at = 0; at < plans.length; at++) applyAdditions(this.#world, plans[at], this.#engine);
    const removedIds = this.#sendMoves();
    if (plans.length > 0) this.#register(plans.splice(0));
    this.#sendPoses();
    if (removedIds) this.#stopMoving(removedIds);
    while (this.#disposed.length > 0) this.#registry.delete(this.#disposed.pop() as Node);
    this.attachments.commit(removedIds);
    this.#registry.prune();
  }

  #abort(): void {
    for (const plan of this.#plans.splice(0)) undoAdditions(this.#world, plan);
    this.#disposed.length = 0;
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
    this.#queue.flattenProjective();
    const removedIds = this.#queue.dropRemoved(this.#world);
    try {
      this.#queue.send(this.#world);
      return removedIds;
    } catch (error) {
      // The world's error names a row of the queue, which means nothing to the caller.
      const invalid = this.#queue.findInvalid();
      const collider = invalid && this.#registry.collider(invalid.id);
      const object = collider?.mesh ?? (invalid && this.attachments.objectOf(invalid.id));
      throw object ? withLabel(invalid?.error, this.#engine.labelOf(object), collider?.instanceId) : error;
    }
  }

  #register(plans: Plan<Node>[]): void {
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
