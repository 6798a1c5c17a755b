import type { Camera } from 'sweepcast/slim';
import type { Camera as ThreeCamera } from 'three';

/** The value of three.js's `WebGPUCoordinateSystem`. */
const WEBGPU = 2001;

/** A camera for picks, with its depth convention. */
export function cameraOf(camera: ThreeCamera): Omit<Camera, 'viewport'> {
  camera.updateWorldMatrix(true, false);
  const forward = camera.coordinateSystem === WEBGPU ? 'zero-to-one' : 'negative-one-to-one';
  const depth = camera.reversedDepth ? 'one-to-zero' : forward;
  return { view: camera.matrixWorldInverse, projection: camera.projectionMatrix, depth };
}
