// The calls of a `SceneColliders`, for any engine. Each engine's class checks its own kinds of argument, and calls these.

import { type ColliderId, type Hit, World } from 'sweepcast/slim';
import { invalid, withLabel } from './check.js';
import { type Engine, isUnder, meshesIn } from './engine.js';
import { inOneReading } from './fingerprint.js';
import { MatrixCache } from './matrix-cache.js';
import type { MeshInput, MeshRegistry } from './records.js';
import { Registry } from './registry.js';
import { type ColliderTemplate, templateFrom } from './template.js';
import { ColliderUpdater } from './update.js';
import { type Describe, type Newcomer, WatchedRoots } from './watched-roots.js';

/** What a hit landed on. `triangle` is set only if it is one of the mesh's own. */
export interface Target<Node> {
  object: Node;
  instanceId?: number;
  triangle?: number;
  /** The engine's number for the point or the segment. */
  index?: number;
}

const NO_INPUTS: readonly never[] = [];

export class Tracker<Node extends object, Mesh extends Node> {
  readonly #world: World;
  readonly #engine: Engine<Node, Mesh>;
  readonly #registry: MeshRegistry<Node>;
  readonly #updater: ColliderUpdater<Node>;
  readonly #watched: WatchedRoots<Node, Mesh> | undefined;
  /** The meshes for which `describe` last returned false. */
  readonly #skipped = new WeakSet<Node>();

  constructor(world: unknown, engine: Engine<Node, Mesh>, options: { followVisibility: boolean; watch: boolean }) {
    if (!(world instanceof World)) throw invalid('world must be a World');
    this.#world = world;
    this.#engine = engine;
    this.#registry = new Registry(world);
    this.#updater = new ColliderUpdater<Node>(world, engine, this.#registry, options.followVisibility);
    const isKnown = (mesh: Mesh) => this.#registry.meshes.has(mesh) || this.#skipped.has(mesh);
    if (options.watch) this.#watched = new WatchedRoots(world, engine, isKnown);
  }

  add(root: Node, describe: Describe<Mesh>): ColliderId[] {
    if (describe !== undefined && typeof describe !== 'function') throw invalid('describe must be a function');
    const meshes = meshesIn(this.#engine, root).filter((mesh) => !this.#engine.isCoarse(mesh, root));
    const { inputs, skipped } = this.#describe(
      meshes.map((mesh) => ({ mesh, root, describe: describe ?? this.#watched?.describeFor(mesh) })),
    );
    this.#updater.add(inputs);
    this.#noteSkipped(inputs, skipped);
    this.#watched?.add(root, describe);
    return this.#idsOf(meshes);
  }

  attach(object: Node, collider: unknown): ColliderId {
    return this.#updater.attachments.add(object, collider);
  }

  remove(root: Node): void {
    this.#watched?.removeUnder(root);
    for (const mesh of new Set([...meshesIn(this.#engine, root), ...this.#registry.addedWith(root)])) {
      this.#watched?.keepOut(mesh as Mesh, this.#registry.meshes.get(mesh)?.roots ?? []);
      this.#registry.delete(mesh);
      this.#skipped.delete(mesh);
    }
    this.#registry.prune();
    this.#updater.attachments.removeUnder(root);
  }

  sync(root: Node | undefined): void {
    const newcomers = this.#watched?.find(root);
    if (newcomers) this.#syncWith(newcomers, root);
    else this.#updater.sync(root, NO_INPUTS);
  }

  #syncWith(newcomers: Newcomer<Node, Mesh>[], root: Node | undefined): void {
    const { inputs, skipped } = this.#describe(newcomers);
    // `describe` may have added a newcomer itself, and the sync must not plan that mesh twice.
    const unknown = inputs.filter(({ mesh }) => !this.#registry.meshes.has(mesh));
    this.#updater.sync(root, unknown);
    this.#noteSkipped(unknown, skipped);
  }

  ids(object: Node): ColliderId[] {
    const attached = this.#updater.attachments.idsUnder(object);
    return [...this.#idsOf(meshesIn(this.#engine, object)), ...attached].sort((a, b) => a - b);
  }

  resolve(id: ColliderId): Target<Node> | undefined {
    if (typeof id !== 'number') throw invalid('id must be a number');
    const collider = this.#registry.collider(id);
    if (!collider) {
      const attachedTo = this.#updater.attachments.objectOf(id);
      return attachedTo && { object: attachedTo };
    }
    const { mesh: object, instanceId } = collider;
    return instanceId === undefined ? { object } : { object, instanceId };
  }

  targetOf(hit: Hit): Target<Node> | undefined {
    const collider = this.#registry.collider(hit.id);
    if (!collider) return this.resolve(hit.id);
    const { mesh: object, instanceId, template, source } = collider;
    if (template.shape !== 'mesh') return { object, instanceId };
    return {
      object,
      instanceId,
      triangle: hit.triangle,
      index: hit.part === undefined ? undefined : source.indexOf(hit.part),
    };
  }

  /** Every call of `describe` happens here, before the update begins, since `describe` may itself use the world. */
  #describe(found: Newcomer<Node, Mesh>[]): { inputs: MeshInput<Node>[]; skipped: Mesh[] } {
    const plain = [templateFrom({}), templateFrom({}, true)];
    // `describe` may call `shapeOf` for thousands of meshes that share a geometry.
    const templates = inOneReading(() => found.map((one) => this.#templateFor(one, plain)));
    return {
      inputs: found.flatMap(({ mesh, root }, at) => (templates[at] ? this.#inputFor(mesh, root, templates[at]) : [])),
      skipped: found.flatMap(({ mesh }, at) => (templates[at] ? [] : [mesh])),
    };
  }

  /** Undefined for a mesh that is to have no collider. */
  #templateFor(
    { mesh, root, describe }: Newcomer<Node, Mesh>,
    plain: ColliderTemplate[],
  ): ColliderTemplate | undefined {
    const description = describe?.(mesh);
    if (description === false) return undefined;
    const isPickOnly = this.#engine.isPickOnly?.(mesh) === true;
    if (description === undefined) {
      const staysSkipped = mesh !== root && this.#skipped.has(mesh);
      return this.#registry.meshes.get(mesh)?.template ?? (staysSkipped ? undefined : plain[Number(isPickOnly)]);
    }
    try {
      return templateFrom(description, isPickOnly);
    } catch (error) {
      throw withLabel(error, this.#engine.labelOf(mesh));
    }
  }

  #noteSkipped(added: MeshInput<Node>[], skipped: Mesh[]): void {
    for (const { mesh } of added) this.#skipped.delete(mesh);
    for (const mesh of skipped) {
      this.#skipped.add(mesh);
      this.#registry.delete(mesh);
    }
  }

  /** Leaves out the colliders that the caller has removed from the world, so that they are made again. */
  #inputFor(mesh: Mesh, root: Node, template: ColliderTemplate): MeshInput<Node> {
    const previous = this.#registry.meshes.get(mesh);
    return {
      mesh,
      roots: [
        root,
        ...(previous?.roots ?? []).filter((other) => other !== root && isUnder<Node>(this.#engine, mesh, other)),
      ],
      template,
      presence: previous?.presence,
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
