export { cameraOf } from './camera.js';
export { trianglesOf } from './flatten.js';
export { SceneColliders } from './scene-colliders.js';
export { shapeOf } from './surface.js';
