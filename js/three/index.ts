export { cameraOf } from './camera.js';
export { trianglesOf } from './flatten.js';
export { shapeOf } from './geometry.js';
export { SceneColliders } from './scene-colliders.js';
