export { SweepcastError } from './errors.js';
export { closestPoint, contains, intersects, project, raycast, screenRay, unproject } from './geometry.js';
export { init } from './load.js';
export type * from './types.js';
export { World } from './world.js';
