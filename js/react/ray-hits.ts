import type { Hit, World } from 'sweepcast/slim';
import type { SceneColliders } from 'sweepcast/three';
import { type Intersection, Matrix4, type Object3D, type Raycaster, Vector3 } from 'three';

/** The greatest distance in a world. */
const FARTHEST = 4e9;
const [ZERO, X, Y] = [new Vector3(), new Vector3(1, 0, 0), new Vector3(0, 1, 0)];
const start = new Vector3();
const camera = {
  view: new Matrix4(),
  projection: new Matrix4(),
  viewport: { width: 2, height: 2 },
  depth: 'zero-to-one',
} as const;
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
    camera.view
      .lookAt(ZERO, ray.direction, Math.abs(ray.direction.y) < 0.9 ? Y : X)
      .setPosition(ZERO)
      .transpose();
    camera.view.setPosition(ray.at(near, start).applyMatrix4(camera.view).negate());
    camera.projection.makeScale(1, 1, -1 / length);
    for (const hit of world.pickAll(1, 1, camera, OPTIONS)) {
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
      if (!found?.face) continue;
      found.distance += this.#near;
      intersections.push(found);
    }
  }
}
