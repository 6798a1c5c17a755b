import { cameraOf, SceneColliders } from 'sweepcast/three';
import { BoxGeometry, Mesh, PerspectiveCamera } from 'three';

/** Never calls `init`, so it works only if `sweepcast/three` uses the module that the caller loaded. */
export function pickMesh(World) {
  const world = new World();
  const colliders = new SceneColliders(world);
  const crate = new Mesh(new BoxGeometry());
  crate.name = 'crate';
  crate.position.z = -5;
  colliders.add(crate);
  const hit = world.pick(52, 51, { ...cameraOf(new PerspectiveCamera()), viewport: { width: 100, height: 100 } });
  return colliders.resolve(hit.id).object.name;
}
