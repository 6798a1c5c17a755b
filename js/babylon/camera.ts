import type { Camera as BabylonCamera } from '@babylonjs/core/Cameras/camera.js';
import type { Camera, Viewport } from 'sweepcast/slim';
import { checkKind } from './check.js';

/**
 * A camera for picks, where it is now, with its `layerMask` and its engine's depth convention. It has a viewport, in CSS
 * pixels, only if it draws to a part of the canvas. The matrices are the camera's own, not copies.
 */
export function cameraOf(camera: BabylonCamera): Omit<Camera, 'viewport'> & { viewport?: Viewport } {
  checkKind(camera, ['Camera'], 'camera');
  const engine = camera.getEngine();
  const [forward, reversed] = engine.isNDCHalfZRange
    ? (['zero-to-one', 'one-to-zero'] as const)
    : (['negative-one-to-one', 'one-to-negative-one'] as const);
  const viewport = partOfCanvas(camera);
  return {
    view: camera.getViewMatrix(),
    projection: camera.getProjectionMatrix(),
    depth: engine.useReverseDepthBuffer ? reversed : forward,
    layers: camera.layerMask,
    ...(viewport && { viewport }),
  };
}

function partOfCanvas(camera: BabylonCamera): Viewport | undefined {
  const { x, y, width, height } = camera.viewport;
  if (x === 0 && y === 0 && width === 1 && height === 1) return undefined;
  const engine = camera.getEngine();
  const across = engine.getRenderWidth(true) * engine.getHardwareScalingLevel();
  const down = engine.getRenderHeight(true) * engine.getHardwareScalingLevel();
  // Babylon.js measures a viewport from the bottom of the canvas.
  return { x: x * across, y: (1 - y - height) * down, width: width * across, height: height * down };
}
