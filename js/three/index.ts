export { cameraOf } from './camera.js';
