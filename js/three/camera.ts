import type { Camera } from 'sweepcast/slim';
import type { PerspectiveCamera, Camera as ThreeCamera } from 'three';
import { checkKind } from './check.js';
import { Placements } from './placement.js';

/** The value of three.js's `WebGPUCoordinateSystem`. */
const WEBGPU = 2001;

/**
 * A camera for picks, where the renderer would draw from now, with its layers and its depth convention. The matrices are
 * the camera's own, not copies.
 */
export function cameraOf(camera: ThreeCamera): Omit<Camera, 'viewport'> {
  checkKind(camera, 'Camera', 'camera');
  new Placements().of(camera).update();
  const forward = camera.coordinateSystem === WEBGPU ? 'zero-to-one' : 'negative-one-to-one';
  const depth = isReversed(camera) ? 'one-to-zero' : forward;
  return { view: camera.matrixWorldInverse, projection: camera.projectionMatrix, depth, layers: camera.layers.mask };
}

/**
 * Reads the projection matrix where it can, because a cloned camera keeps that matrix but loses `reversedDepth`. A map
 * library puts its view into the projection too, so the test must hold for any view.
 */
function isReversed(camera: ThreeCamera): boolean {
  const { near = 0, far = 1 } = camera as Partial<PerspectiveCamera>;
  const { projectionMatrix } = camera;
  const m = projectionMatrix.elements;
  const minor =
    m[0] * (m[5] * m[11] - m[9] * m[7]) - m[4] * (m[1] * m[11] - m[9] * m[3]) + m[8] * (m[1] * m[7] - m[5] * m[3]);
  // The eye is the point whose clip x, y and w are 0. By Cramer's rule, this is its clip z.
  if (minor !== 0) return (-projectionMatrix.determinant() / minor) * (far - near) > 0;
  // An orthographic matrix has no eye, so only the numbers that three.js writes for reversed depth give it away.
  const isNear = (value: number, expected: number) => Math.abs(value - expected) <= 1e-9 * Math.abs(expected);
  return camera.reversedDepth === true || (isNear(m[10], 1 / (far - near)) && isNear(m[14], far / (far - near)));
}
