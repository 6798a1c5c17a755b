// Decides from a node's status whether its colliders are disabled.

import { ENABLED, FINEST, IN_SCENE, PICKABLE, VISIBLE } from './engine.js';

/** A node needs these only once it has had them, so a collision mesh that is never in a scene still collides. */
const REQUIRED_ONCE_HAD = IN_SCENE | FINEST;

export interface Presence {
  /** The bits of the status that matter. */
  readonly mask: number;
  readonly status: number;
  /** The bits that the node must have for its colliders to be enabled. */
  readonly required: number;
  readonly isHidden: boolean;
}

/** There are only a few, and sharing them keeps a sync within the processor's cache. */
const presences = new Map<number, Presence>();

export function presenceOf(status: number, followsVisibility: boolean, previous?: Presence): Presence {
  const required =
    ENABLED | (followsVisibility ? VISIBLE : 0) | (status & REQUIRED_ONCE_HAD) | (previous?.required ?? 0);
  const mask = required | REQUIRED_ONCE_HAD | PICKABLE;
  const key = (required << 16) | (status & mask);
  const presence = presences.get(key) ?? {
    mask,
    status: status & mask,
    required,
    isHidden: (required & ~status) !== 0,
  };
  presences.set(key, presence);
  return presence;
}

export function isStill(presence: Presence, status: number): boolean {
  return (status & presence.mask) === presence.status;
}
