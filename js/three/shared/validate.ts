// Runs the core's checks on a description without changing the caller's world, by adding it to a scratch world.

import { type Collider, type ColliderDesc, World } from 'sweepcast/slim';

/** Created on first use, because a world cannot be made before `init`. */
let scratchWorld: World | undefined;

/** Throws what `world.add` would throw. Otherwise returns a copy of the description, with every default filled in. */
export function validate(description: ColliderDesc): Collider {
  scratchWorld ??= new World();
  const id = scratchWorld.add(description);
  const collider = scratchWorld.get(id);
  scratchWorld.remove(id);
  return collider;
}
