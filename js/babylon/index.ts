export { cameraOf } from './camera.js';
export { SceneColliders, type SceneCollidersOptions } from './scene-colliders.js';
