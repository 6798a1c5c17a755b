import type { ColliderId } from 'sweepcast/slim';
import type { Object3D } from 'three';

/** One of the two colliders of a pair. */
export interface TouchSide<T = unknown> {
  id: ColliderId;
  /** The mesh or other object that it follows. Undefined for a collider that was added straight to the world. */
  object: Object3D | undefined;
  /** The instance, for an instanced or batched mesh. */
  instanceId: number | undefined;
  data: T | undefined;
}

/** A pair that has begun or ended. */
export interface TouchPair<T = unknown> {
  /** The collider that belongs to the `<Collider>` whose handler this is. */
  self: TouchSide<T>;
  other: TouchSide<T>;
}

export interface TouchHandlers<T> {
  onEnter?: (touch: TouchPair<T>) => void;
  onExit?: (touch: TouchPair<T>) => void;
}
