// Runs the core's checks on a description without changing the caller's world, by adding it to a scratch world.

import { type Collider, type ColliderDesc, World } from 'sweepcast/slim';

/** Created on first use, because a world cannot be made before `init`. */
let scratchWorld: World | undefined;

/**
 * Throws what `world.add` would throw. Otherwise returns a copy of the description, with every default filled in, and
 * with `changes` made as `world.set` makes them.
 */
export function validate(description: ColliderDesc, changes?: Partial<ColliderDesc>): Collider {
  scratchWorld ??= new World();
  const id = scratchWorld.add(description);
  try {
    if (changes) scratchWorld.set(id, changes);
    return scratchWorld.get(id);
  } finally {
    scratchWorld.remove(id);
  }
}
