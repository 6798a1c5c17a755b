export { cameraOf } from './camera.js';
export { trianglesOf } from './flatten.js';
export { shapeOf } from './geometry.js';
export type { SceneIntersection } from './intersection.js';
export { SceneColliders, type SceneCollidersOptions } from './scene-colliders.js';
