// All that it takes to use Babylon.js's cameras and meshes. Its vectors and matrices go in as they are.

import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Placed } from 'sweepcast';

export function cameraOf(camera: Camera) {
  const depth = camera.getEngine().isNDCHalfZRange ? 'zero-to-one' : 'negative-one-to-one';
  return { view: camera.getViewMatrix(), projection: camera.getProjectionMatrix(), depth } as const;
}

export function shapeOf(mesh: Mesh): Placed {
  return {
    type: 'mesh',
    vertices: mesh.getVerticesData('position') ?? [],
    indices: mesh.getIndices(),
    clockwise: true,
    matrix: mesh.computeWorldMatrix(true),
  };
}
