import { type ColliderId, SweepcastError, World } from 'sweepcast/slim';
import { SceneColliders } from 'sweepcast/three';
import type { Object3D, Raycaster } from 'three';
import { RayHits } from './ray-hits.js';

/**
 * The meshes that pointer events reach and that have no exact colliders in the game's world. They get a world of their
 * own, so that a click handler never makes a mesh stop a ray or a character.
 */
export class PointerTargets {
  readonly #world = new World();
  readonly #colliders = new SceneColliders(this.#world, { trustNeedsUpdate: true });
  /** Each mesh with the root of its graph, and one of its colliders. */
  readonly #meshes = new Map<Object3D, { top: Object3D; id: ColliderId | undefined }>();
  readonly #refused = new WeakSet<Object3D>();

  has(mesh: Object3D): boolean {
    return this.#meshes.has(mesh);
  }

  add(mesh: Object3D): void {
    if (this.#refused.has(mesh)) return;
    const ids = unlessRefused(() => this.#colliders.add(mesh, (other) => (other === mesh || this.has(other)) && {}));
    const id = ids?.find((id) => this.#colliders.resolve(id)?.object === mesh);
    if (ids) this.#meshes.set(mesh, { top: topOf(mesh), id });
    else this.#refused.add(mesh);
  }

  /** Undefined if the meshes cannot be followed, as when one has a matrix that is not finite. */
  cast(raycaster: Raycaster): RayHits | undefined {
    for (const [mesh, { top }] of this.#meshes) {
      if (topOf(mesh) !== top && this.#meshes.delete(mesh)) this.#colliders.remove(mesh);
    }
    // Removing a mesh removes its descendants too. Those that are still in use are added again when they are next met.
    for (const [mesh, { id }] of this.#meshes) if (id !== undefined && !this.#world.has(id)) this.#meshes.delete(mesh);
    return unlessRefused(() => {
      this.#colliders.sync();
      return new RayHits(this.#world, this.#colliders, raycaster);
    });
  }
}

function topOf(object: Object3D): Object3D {
  return object.parent ? topOf(object.parent) : object;
}

/** Fiber's events put up with any numbers, so what the world refuses is left to three.js. */
export function unlessRefused<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof SweepcastError) return undefined;
    throw error;
  }
}
