export { SweepcastError } from './errors.js';
export { closestPoint, contains, intersects, project, raycast, screenRay, unproject } from './geometry.js';
export { init } from './load.js';
export type {
  Camera,
  Collider,
  ColliderDesc,
  ColliderId,
  ColliderOptions,
  Filter,
  Hit,
  Mat4Like,
  Placed,
  Quat,
  QuatLike,
  RayOptions,
  Shape,
  Step,
  Transform,
  Vec3,
  Vec3Like,
  Viewport,
} from './types.js';
export { World } from './world.js';
