// Which collider stands for which mesh and instance, and what the world was last told of it.

import type { ColliderId, World } from 'sweepcast/slim';
import type { BufferGeometry, Mesh, Object3D } from 'three';
import type { Recipe } from './recipe.js';
import type { Surface } from './surface.js';
import { watch } from './watch.js';

/** A mesh that was added. It is replaced and never changed, so that snapshots can share it. */
export interface Entry {
  readonly mesh: Mesh;
  /** What `add` was called with: last, and before that where it was still under them. */
  readonly roots: readonly Object3D[];
  readonly recipe: Recipe;
  /** The geometry that `surface` was taken from. */
  readonly geometry: BufferGeometry;
  readonly surface: Surface;
  /** By instance id. A plain mesh has one. */
  readonly parts: readonly (Part | undefined)[];
}

/** One collider. It is replaced when anything but its matrix changes. */
export interface Part {
  readonly id: ColliderId;
  readonly mesh: Mesh;
  readonly instanceId: number | undefined;
  readonly recipe: Recipe;
  readonly surface: Surface;
  readonly isHidden: boolean;
  /** This changes too often for snapshots to copy. `epoch` says which of them it is newer than. */
  readonly sent: { readonly matrix: number[]; epoch: number };
}

interface Books {
  entries: Map<Object3D, Entry>;
  parts: Map<ColliderId, Part>;
  /** Removed, oldest first, but events may still name them. */
  retired: Set<ColliderId>;
}

export class Ledger {
  readonly #world: World;
  #books = emptyBooks();
  /** Whether a snapshot holds the books, which must then be copied before a change. */
  #isShared = false;
  /** An index of the entries' roots, so that a removal need not search them all. */
  #byRoot = new WeakMap<Object3D, Set<Mesh>>();
  readonly #snapshots = new WeakMap<object, { books: Books; epoch: number }>();
  /** How many snapshots have been taken. */
  epoch = 0;

  constructor(world: World) {
    this.#world = world;
    watch(world, this);
  }

  get entries(): ReadonlyMap<Object3D, Entry> {
    return this.#books.entries;
  }

  /** The meshes that `add` last found under this root, wherever they are now. */
  addedWith(root: Object3D): Iterable<Mesh> {
    return this.#byRoot.get(root) ?? [];
  }

  partOf(id: ColliderId): Part | undefined {
    const part = this.#books.parts.get(id);
    return part && this.#isKnown(id) ? part : undefined;
  }

  /** Takes the place of the mesh's entry, or deletes that, and removes the colliders that this leaves out. */
  put(mesh: Mesh, entry: Entry | undefined): void {
    const { entries, parts } = this.#writable();
    const before = entries.get(mesh);
    for (const root of before?.roots ?? []) this.#byRoot.get(root)?.delete(mesh);
    before?.parts.forEach((part, index) => {
      if (part && part.id !== entry?.parts[index]?.id) this.#retire(part.id);
    });
    if (!entry) return void entries.delete(mesh);
    entries.set(mesh, entry);
    this.#index(entry);
    entry.parts.forEach((part, index) => {
      if (part && part !== before?.parts[index]) parts.set(part.id, part);
    });
  }

  /** Lets go of the removed colliders that no event can name any more. */
  prune(): void {
    for (const id of this.#books.retired) {
      if (this.#isKnown(id)) return;
      const { parts, retired } = this.#writable();
      parts.delete(id);
      retired.delete(id);
    }
  }

  onSave(token: object): void {
    this.#isShared = true;
    this.#snapshots.set(token, { books: this.#books, epoch: this.epoch++ });
  }

  /** A state that is older than the ledger, or from another world, holds none of its colliders. */
  onLoad(token: object): void {
    const { books, epoch } = this.#snapshots.get(token) ?? { books: emptyBooks(), epoch: 0 };
    if (books !== this.#books) {
      this.#byRoot = new WeakMap();
      for (const entry of books.entries.values()) this.#index(entry);
    }
    this.#books = books;
    this.#isShared = true;
    // NaN equals nothing, so the next `sync` sends the matrix.
    for (const { sent } of books.parts.values()) if (sent.epoch > epoch) sent.matrix[0] = Number.NaN;
  }

  #retire(id: ColliderId): void {
    this.#world.remove(id);
    if (this.#isKnown(id)) this.#books.retired.add(id);
    else this.#books.parts.delete(id);
  }

  #index({ mesh, roots }: Entry): void {
    for (const root of roots) this.#byRoot.set(root, (this.#byRoot.get(root) ?? new Set<Mesh>()).add(mesh));
  }

  /** The world keeps a removed collider's `data` for just as long as an event may name it. */
  #isKnown(id: ColliderId): boolean {
    return this.#world.has(id) || this.#world.data(id) !== undefined;
  }

  #writable(): Books {
    if (this.#isShared) {
      const { entries, parts, retired } = this.#books;
      this.#books = { entries: new Map(entries), parts: new Map(parts), retired: new Set(retired) };
      this.#isShared = false;
    }
    return this.#books;
  }
}

function emptyBooks(): Books {
  return { entries: new Map(), parts: new Map(), retired: new Set() };
}
