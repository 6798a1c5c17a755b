// Finds the meshes that have joined the roots that were added, for the option `watch`.

import type { World } from 'sweepcast/slim';
import { type Engine, isUnder } from './engine.js';
import { ObjectMap } from './object-map.js';
import { watch } from './watchers.js';

export type Describe<Mesh> = ((mesh: Mesh) => unknown) | undefined;

export interface Newcomer<Node, Mesh> {
  mesh: Mesh;
  /** The nearest root above it. */
  root: Node;
  describe: Describe<Mesh>;
}

type Roots<Node extends object, Mesh> = ObjectMap<Node, { root: Node; describe: Describe<Mesh> }>;

export class WatchedRoots<Node extends object, Mesh extends Node> {
  readonly #engine: Engine<Node, Mesh>;
  readonly #isKnown: (mesh: Mesh) => boolean;
  #roots: Roots<Node, Mesh> = new ObjectMap();
  /** The keys of `#roots`. An array needs no iterator. */
  #list: Node[] | undefined;
  readonly #snapshots = new WeakMap<object, Roots<Node, Mesh>>();
  /** Meshes that were removed while they were under a root. They are not newcomers until they have left it. */
  readonly #removed = new Map<Mesh, Node>();
  #found: Map<Mesh, Newcomer<Node, Mesh>> | undefined;

  constructor(world: World, engine: Engine<Node, Mesh>, isKnown: (mesh: Mesh) => boolean) {
    this.#engine = engine;
    this.#isKnown = isKnown;
    watch(world, this);
  }

  /** A root that is added again with no `describe` keeps the one that it had. */
  add(root: Node, describe: Describe<Mesh>): void {
    this.#writable().set(root, { root, describe: describe ?? this.#describeAbove(root) });
  }

  /** The `describe` that a sync would ask about a mesh. An `add` that has none asks the same, since it might come first. */
  describeFor(mesh: Mesh): Describe<Mesh> {
    return this.#isKnown(mesh) ? undefined : this.#describeAbove(mesh);
  }

  /** Stops watching the roots under a node. */
  removeUnder(node: Node): void {
    this.#engine.forEachNode(node, (other) => this.#roots.has(other) && this.#writable().set(other, undefined));
  }

  /** Keeps `remove` from being undone by the next sync. `roots` are those that the mesh was added with. */
  keepOut(mesh: Mesh, roots: readonly Node[]): void {
    const root = this.#nearestRoot(mesh);
    const hasStayed = roots.length === 0 || roots.some((other) => isUnder(this.#engine, mesh, other));
    if (root && hasStayed) this.#removed.set(mesh, root);
  }

  /** The newcomers under all the roots, or under one node. Undefined if there are none. */
  find(node: Node | undefined): Newcomer<Node, Mesh>[] | undefined {
    if (this.#removed.size > 0) this.#removed.forEach(this.#forgetIfGone);
    this.#found = undefined;
    this.#list ??= this.#roots.values().map(({ root }) => root);
    if (node) this.#engine.forEachNode(node, this.#visit);
    else for (let at = 0, roots = this.#list; at < roots.length; at++) this.#walk(roots[at]);
    const found = this.#found as Map<Mesh, Newcomer<Node, Mesh>> | undefined;
    return found && [...found.values()];
  }

  onSave(token: object): void {
    this.#snapshots.set(token, this.#roots.copy());
  }

  onLoad(token: object): void {
    this.#roots = this.#snapshots.get(token)?.copy() ?? new ObjectMap();
    this.#list = undefined;
  }

  onMove(): void {}

  #walk(root: Node): void {
    if (this.#engine.isDisposed(root)) this.#writable().set(root, undefined);
    else this.#engine.forEachNode(root, this.#visit);
  }

  readonly #visit = (node: Node): void => {
    if (!this.#engine.isMesh(node) || this.#isKnown(node) || this.#removed.has(node)) return;
    const root = this.#nearestRoot(node);
    if (!root || this.#engine.isCoarse(node, root)) return;
    this.#found ??= new Map();
    this.#found.set(node, { mesh: node, root, describe: this.#roots.get(root)?.describe });
  };

  readonly #forgetIfGone = (root: Node, mesh: Mesh): void => {
    if (this.#isKnown(mesh) || this.#nearestRoot(mesh) !== root) this.#removed.delete(mesh);
  };

  #describeAbove(node: Node): Describe<Mesh> {
    const root = this.#nearestRoot(node);
    return root ? this.#roots.get(root)?.describe : undefined;
  }

  #nearestRoot(node: Node | null): Node | null {
    return node === null || this.#roots.has(node) ? node : this.#nearestRoot(this.#engine.parentOf(node));
  }

  #writable(): Roots<Node, Mesh> {
    this.#list = undefined;
    return this.#roots;
  }
}
