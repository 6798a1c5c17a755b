export { SweepcastError } from './errors.js';
export {
  closestPoint,
  contains,
  createGeometry,
  intersects,
  project,
  raycast,
  screenRay,
  unproject,
} from './geometry.js';
export { init } from './load.js';
export type {
  Camera,
  Collider,
  ColliderDesc,
  ColliderId,
  ColliderOptions,
  Contact,
  Filter,
  Geometry,
  Hit,
  Impact,
  Mat4Like,
  Move,
  MoveOptions,
  Placed,
  Quat,
  QuatLike,
  RayHits,
  RayOptions,
  Shape,
  Step,
  Transform,
  Vec3,
  Vec3Like,
  Viewport,
} from './types.js';
export { World } from './world.js';
