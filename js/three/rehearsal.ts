// Tries input on a world of its own, so that the core's checks apply before the caller's world is changed.

import { type Collider, type ColliderDesc, World } from 'sweepcast/slim';

/** Made on first use, which is after `init`. */
let stage: World | undefined;

/** Throws what `add` would. Otherwise returns a copy, with every default filled in. */
export function rehearse(description: ColliderDesc): Collider {
  stage ??= new World();
  const id = stage.add(description);
  const collider = stage.get(id);
  stage.remove(id);
  return collider;
}
