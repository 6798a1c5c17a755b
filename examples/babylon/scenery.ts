// What there is to see. Nothing here knows of collisions.

import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreatePolyhedron } from '@babylonjs/core/Meshes/Builders/polyhedronBuilder.js';
import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';

export function createScenery(engine: AbstractEngine) {
  const scene = new Scene(engine);
  scene.clearColor = new Color4(0, 0, 0, 0);
  const camera = new ArcRotateCamera('camera', -1.45, 1.3, 12, Vector3.Zero());
  new HemisphericLight('sky', new Vector3(0.4, 1, -0.7)).groundColor = new Color3(0.25, 0.25, 0.3);

  const targets = [
    CreateTorusKnot('knot', { radius: 1.1, tube: 0.3, radialSegments: 96, tubularSegments: 12 }),
    CreateTorus('ring', { diameter: 1.8, thickness: 0.5, tessellation: 32 }),
    CreateBox('pane', { width: 1.8, height: 1.8, depth: 0.04 }),
    CreateCylinder('cone', { diameterTop: 0, diameterBottom: 1.6, height: 1.9 }),
    CreatePolyhedron('gem', { type: 3 }),
  ];
  for (const [index, mesh] of targets.entries()) {
    if (index > 0) mesh.position.set(index % 2 ? -4 : 4, index < 3 ? 1.4 : -1.6, 0);
    mesh.rotation.set(-0.35, index % 2 ? 0.5 : 0, index);
  }
  return { scene, camera, targets };
}

export function paint(colour: string) {
  const material = new StandardMaterial(colour);
  material.diffuseColor = Color3.FromHexString(colour);
  material.specularColor.setAll(0.1);
  return material;
}
