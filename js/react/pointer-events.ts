// Answers the raycasts of Fiber's pointer events from worlds. Fiber still does the sorting, bubbling and hovering.

import type { Instance, RootState } from '@react-three/fiber';
import { type Intersection, type Mesh, type Object3D, Ray, type Raycaster } from 'three';
import { definitionsOf } from '../three/graph.js';
import { PointerTargets, unlessRefused } from './pointer-targets.js';
import { RayHits } from './ray-hits.js';
import type { Stage } from './stage.js';

/** A canvas may hold several `<Collisions>`, and they share its raycaster. */
const routers = new WeakMap<Raycaster, Router>();

/** Sends a raycaster's events through a stage's world, until the function that it returns is called. */
export function routePointerEvents(raycaster: Raycaster, stage: Stage, getState: () => RootState): () => void {
  const router = routers.get(raycaster) ?? new Router(raycaster, getState);
  routers.set(raycaster, router);
  router.stages.push(stage);
  return () => {
    router.stages.splice(router.stages.indexOf(stage), 1);
    if (router.stages.length === 0 && routers.delete(raycaster)) router.restore();
  };
}

/** Makes the next raycast ask the worlds again, even if it repeats the last event, as `events.update` does. */
export function forgetPointerHits(raycaster: Raycaster): void {
  routers.get(raycaster)?.forget();
}

class Router {
  readonly stages: Stage[] = [];
  readonly #raycaster: Raycaster;
  readonly #getState: () => RootState;
  readonly #original: Raycaster['intersectObject'];
  readonly #targets = new PointerTargets();
  /** Fiber raycasts each object that has a handler in turn, and one query of each world answers for them all. */
  readonly #hits = new Map<Stage | PointerTargets, RayHits | undefined>();
  /** The meshes that have joined `#targets` since its query. */
  readonly #newTargets = new Set<Object3D>();
  readonly #ray = new Ray();
  #event: unknown;

  constructor(raycaster: Raycaster, getState: () => RootState) {
    this.#raycaster = raycaster;
    this.#getState = getState;
    this.#original = raycaster.intersectObject;
    raycaster.intersectObject = ((object, recursive, intersections) => {
      // A game may use this raycaster too, and then gets every face of a mesh, as it always does.
      const isFromFiber =
        recursive === true && !intersections && (object as Instance<Object3D>['object']).__r3f?.eventCount;
      return isFromFiber ? this.#intersect(object) : this.#original.call(raycaster, object, recursive, intersections);
    }) as Raycaster['intersectObject'];
  }

  restore(): void {
    this.#raycaster.intersectObject = this.#original;
  }

  forget(): void {
    if (this.#hits.size > 0) this.#hits.clear();
    if (this.#newTargets.size > 0) this.#newTargets.clear();
  }

  #intersect(object: Object3D): Intersection[] {
    const event = this.#getState().internal.lastEvent.current;
    if (event !== this.#event || !this.#ray.equals(this.#raycaster.ray)) this.forget();
    this.#event = event;
    this.#ray.copy(this.#raycaster.ray);
    const intersections: Intersection[] = [];
    this.#walk(object, intersections);
    return intersections.sort((a, b) => a.distance - b.distance);
  }

  /** The walk of `Raycaster`. Points, lines, sprites and whatever else a world does not hold raycast themselves. */
  #walk(object: Object3D, intersections: Intersection[]): void {
    // A LOD raycasts one of its levels, which are its children too.
    if (object.layers.test(this.#raycaster.layers) && !('isLOD' in object && hasBuiltInRaycast(object))) {
      const hits = this.#hitsFor(object);
      if (hits) hits.collect(object, intersections);
      else if ((object.raycast?.(this.#raycaster, intersections) as unknown) === false) return;
    }
    for (const child of object.children) this.#walk(child, intersections);
  }

  #hitsFor(object: Object3D): RayHits | undefined {
    const { isMesh, geometry, raycast } = object as Mesh;
    if (!isMesh || !raycast?.length || ('isInstancedBufferGeometry' in geometry && !('isInstancedMesh' in object)))
      return undefined;
    if (!hasBuiltInRaycast(object)) return undefined;
    const [raycaster, targets] = [this.#raycaster, this.#targets];
    const stage = this.stages.find((stage) => stage.hasExactColliders(object));
    if (stage)
      return this.#query(stage, () => unlessRefused(() => new RayHits(stage.world, stage.colliders, raycaster)));
    const hits = this.#query(targets, () => targets.cast(raycaster));
    if (targets.has(object)) return this.#newTargets.has(object) ? undefined : hits;
    targets.add(object);
    this.#newTargets.add(object);
    return undefined;
  }

  #query(world: Stage | PointerTargets, cast: () => RayHits | undefined): RayHits | undefined {
    if (!this.#hits.has(world)) this.#hits.set(world, cast());
    return this.#hits.get(world);
  }
}

/** It counts definitions, rather than compare with three.js's classes, since Fiber may have its own copy of those. */
function hasBuiltInRaycast(object: Object3D): boolean {
  const isSubclass = 'isInstancedMesh' in object || 'isBatchedMesh' in object || 'isSkinnedMesh' in object;
  return definitionsOf(object, 'raycast').length <= (isSubclass ? 3 : 2);
}
