export { Collider, type ColliderProps } from './collider.js';
export { Collisions, type CollisionsProps, useColliders, useWorld } from './collisions.js';
export type { Touch, TouchSide } from './touches.js';
