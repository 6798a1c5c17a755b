import { trianglesOf } from 'sweepcast/three';
import { Problem } from '../scene-file/problem.ts';
import { bake } from './bake.ts';
import { type Container, containerOf } from './gltf-container.ts';
import { loadScene } from './gltf-scene.ts';
import type { Contents, ModelOptions } from './model.ts';
import { originFor } from './recentre.ts';

/** If only the animation cannot be used, the model is read as still, with the reason. */
export async function readGltf(bytes: ArrayBuffer, companions: File[], options: ModelOptions): Promise<Contents> {
  const container = containerOf(bytes);
  try {
    return await parse(container, companions, options);
  } catch (error) {
    if (!(options.animated && container.json.animations && error instanceof Problem)) throw error;
    return { ...(await parse(container, companions, {})), whyStill: error.message };
  }
}

async function parse(container: Container, companions: File[], options: ModelOptions): Promise<Contents> {
  const { scene, animations } = await loadScene(container, companions, options);
  let corners = trianglesOf(scene);
  const origin = originFor(corners);
  if (origin) {
    // three.js multiplies the nodes' matrices in float64, so this comes before any rounding.
    scene.position.fromArray(origin).negate();
    scene.updateMatrixWorld();
    corners = trianglesOf(scene);
  }
  return { corners, skin: animations[0] && bake(scene, animations[0]), ...(origin && { origin }) };
}
