export { Collider, type ColliderProps } from './collider.js';
export { Collisions, type CollisionsProps, useColliders, useWorld } from './collisions.js';
export type { TouchPair, TouchSide } from './touches.js';
