// Babylon.js scenes with no renderer, and Babylon.js's own picking as the judge of what a pick should find.

import assert from 'node:assert/strict';
import '@babylonjs/core/Culling/ray.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { World } from 'sweepcast';
import { cameraOf, SceneColliders } from 'sweepcast/babylon';
import { near } from './checks.mjs';

Logger.LogLevels = Logger.ErrorLogLevel;

export const VIEWPORT = { width: 400, height: 300 };

export function setUp(t, { isRightHanded = false, engineFields, ...options } = {}) {
  const engine = Object.assign(
    new NullEngine({ renderWidth: VIEWPORT.width, renderHeight: VIEWPORT.height }),
    engineFields,
  );
  engine.getCaps().instancedArrays = true;
  t.after(() => engine.dispose());
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: isRightHanded });
  const camera = new FreeCamera('camera', new Vector3(0.1, 0.2, 20), scene);
  camera.setTarget(new Vector3(0.1, 0.2, 0));
  const world = new World();
  const colliders = new SceneColliders(world, options);
  const syncAndPick = () => {
    colliders.sync();
    const hit = world.pick(VIEWPORT.width / 2, VIEWPORT.height / 2, { ...cameraOf(camera), viewport: VIEWPORT });
    return hit ? colliders.resolve(hit.id).object.name : 'nothing';
  };
  return { engine, scene, camera, world, colliders, syncAndPick };
}

/** Whether the GPU would draw a triangle of the mesh's own space from along a ray. */
function isDrawn(mesh, material, a, b, c, { direction }) {
  if (material?.backFaceCulling === false) return true;
  const orientation = material?.sideOrientation ?? (mesh.sourceMesh ?? mesh).sideOrientation;
  const flips = [orientation === 1, mesh.getScene().useRightHandedSystem, material?.cullBackFaces === false];
  const facing = -Vector3.Dot(Vector3.Cross(b.subtract(a), c.subtract(a)), direction);
  return facing * (-1) ** flips.filter(Boolean).length > 0;
}

/** `scene.pick` with a predicate that culls, and without the thousandth by which it widens each triangle. */
export function babylonPick(scene, x, y) {
  let current;
  const isPickable = (mesh) => {
    current = mesh;
    return mesh.isEnabled() && mesh.isVisible && mesh.isPickable && !/Lines/.test(mesh.getClassName());
  };
  const culls = (a, b, c, ray, first) => {
    const { material, subMeshes } = current.sourceMesh ?? current;
    // Only the tests' own meshes have several materials, and those do not share vertices between them.
    const part =
      material?.subMaterials &&
      subMeshes.find(({ verticesStart, verticesCount }) => first - verticesStart < verticesCount);
    return isDrawn(current, part ? material.subMaterials[part.materialIndex] : material, a, b, c, ray);
  };
  return scene.pickWithRay(Object.assign(scene.createPickingRay(x, y), { epsilon: 0 }), isPickable, false, culls);
}

/** Over a grid of pixels, the mesh, instance, triangle and point must be Babylon.js's. Returns the meshes that were hit. */
export function comparePicks({ scene, camera, world, colliders }, { side = 32, tolerance = 2e-3, check } = {}) {
  const view = { viewport: VIEWPORT, ...cameraOf(camera) };
  const { x: left = 0, y: top = 0, width, height } = view.viewport;
  const picked = [];
  for (let cell = 0; cell < side * side; cell++) {
    const x = left + (((cell % side) + 0.37) / side) * width;
    const y = top + ((Math.floor(cell / side) + 0.61) / side) * height;
    const [hits, expected] = [world.pickAll(x, y, view), babylonPick(scene, x, y)];
    assert.equal(hits.length > 0, expected.hit, `whether pixel ${x}, ${y} hits ${expected.pickedMesh?.name}`);
    if (!expected.hit) continue;
    near(hits[0].point, expected.pickedPoint.asArray(), tolerance);
    // Where surfaces coincide, any of them is right.
    const found = hits
      .map((hit) => colliders.intersection(hit))
      .find(({ pickedMesh, thinInstanceIndex }) => {
        return pickedMesh === expected.pickedMesh && thinInstanceIndex === expected.thinInstanceIndex;
      });
    near(found.pickedPoint, expected.pickedPoint.asArray(), tolerance);
    check?.(found, expected);
    picked.push(found.pickedMesh);
  }
  return picked;
}
