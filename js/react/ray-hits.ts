import type { Hit, World } from 'sweepcast/slim';
import type { SceneColliders } from 'sweepcast/three';
import { type Intersection, Matrix4, type Object3D, type Raycaster, Vector3 } from 'three';

/** The greatest distance in a world. */
const FARTHEST = 4e9;
const UP = new Vector3(0, 1, 0);
const ZERO = new Vector3();
const VIEWPORT = { width: 2, height: 2 };
const OPTIONS = { sensors: true, barycentric: true };
const NO_HITS: readonly Hit[] = [];

/** All that one ray of a `Raycaster` hits in a world. */
export class RayHits {
  readonly #colliders: SceneColliders;
  readonly #near: number;
  readonly #byObject = new Map<Object3D | undefined, Hit[]>();

  /** Only a pick heeds each material's side, so this looks along the ray through an orthographic camera. */
  constructor(world: World, colliders: SceneColliders, { ray, near, far }: Raycaster) {
    this.#colliders = colliders;
    this.#near = near;
    const length = Math.min(far - near, FARTHEST);
    if (!(length > 0 && ray.direction.lengthSq() > 0)) return;
    const view = new Matrix4().lookAt(ZERO, ray.direction, Math.abs(ray.direction.y) < 0.9 ? UP : new Vector3(1, 0, 0));
    view.setPosition(ray.at(near, new Vector3())).invert();
    const projection = new Matrix4().makeScale(1, 1, -1 / length);
    for (const hit of world.pickAll(1, 1, { view, projection, viewport: VIEWPORT, depth: 'zero-to-one' }, OPTIONS)) {
      const object = colliders.resolve(hit.id)?.object;
      const hits = this.#byObject.get(object);
      if (hits) hits.push(hit);
      else this.#byObject.set(object, [hit]);
    }
  }

  /** Adds the nearest intersection with a mesh, or with each of its instances. */
  collect(mesh: Object3D, intersections: Intersection[]): void {
    for (const hit of this.#byObject.get(mesh) ?? NO_HITS) {
      // A collider that is only attached to the mesh has no face.
      const found = hit.triangle === undefined ? undefined : this.#colliders.intersection(hit);
      if (found?.face) intersections.push(Object.assign(found, { distance: hit.distance + this.#near }));
    }
  }
}
