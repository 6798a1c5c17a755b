import type { Camera } from 'sweepcast/slim';
import type { PerspectiveCamera, Camera as ThreeCamera } from 'three';
import { checkKind } from './check.js';
import { WorldMatrixUpdater } from './world-matrices.js';

/** The value of three.js's `WebGPUCoordinateSystem`. */
const WEBGPU = 2001;

/** A camera for picks, where it is now and with its depth convention. The matrices are the camera's own, not copies. */
export function cameraOf(camera: ThreeCamera): Omit<Camera, 'viewport'> {
  checkKind(camera, 'Camera', 'camera');
  new WorldMatrixUpdater().update(camera);
  const forward = camera.coordinateSystem === WEBGPU ? 'zero-to-one' : 'negative-one-to-one';
  const depth = isReversed(camera) ? 'one-to-zero' : forward;
  return { view: camera.matrixWorldInverse, projection: camera.projectionMatrix, depth };
}

/** Reads the projection matrix where it can, because a cloned camera keeps that matrix but loses `reversedDepth`. */
function isReversed(camera: ThreeCamera): boolean {
  const { near, far } = camera as Partial<PerspectiveCamera>;
  if (near === undefined || far === undefined) return camera.reversedDepth === true;
  const { elements } = camera.projectionMatrix;
  const depthGainTowardsEye = elements[10] * elements[15] - elements[14] * elements[11];
  return depthGainTowardsEye * (far - near) > 0;
}
