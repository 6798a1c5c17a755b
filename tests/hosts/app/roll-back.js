// The calls that use WeakRef or FinalizationRegistry where the host has them: shared geometry, saves and loads.

import { SceneColliders } from 'sweepcast/three';
import { BoxGeometry, Mesh } from 'three';

const distanceDown = (world) => world.raycast([0, 3, 0], [0, -1, 0])?.distance ?? null;

export function shareGeometry({ createGeometry, World }) {
  const world = new World();
  const geometry = createGeometry({ type: 'mesh', vertices: [-1, 0, 1, 1, 0, 1, 0, 0, -1] });
  const id = world.add({ type: 'geometry', geometry });
  const isSameHandle = world.get(id).geometry === geometry;
  const state = world.save();
  geometry.dispose();
  world.remove(id);
  const removed = distanceDown(world);
  world.load(state);
  state.dispose();
  const loaded = distanceDown(world);
  // The first handle is disposed, so `get` must make a new one.
  const copy = new World();
  copy.add(world.get(id));
  world.dispose();
  return { isSameHandle, removed, loaded, copied: distanceDown(copy) };
}

export function rollBackScene({ World }) {
  const world = new World();
  const colliders = new SceneColliders(world);
  const [crate, barrel] = ['crate', 'barrel'].map((name) => Object.assign(new Mesh(new BoxGeometry()), { name }));
  const [id] = colliders.add(crate);
  const state = world.save();
  colliders.remove(crate);
  colliders.add(barrel);
  world.load(state);
  crate.position.y = 1;
  colliders.sync();
  return {
    restored: colliders.resolve(id).object.name,
    barrels: colliders.ids(barrel).length,
    distance: distanceDown(world),
  };
}
