// Copies of an animated model, by other people. The files are not in this repository: see docs/development.md.

import { AnimationMixer, SkinnedMesh } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { loadGltf } from './gltf.mjs';
import { pathOf } from './levels.mjs';

export const [MAN, FOX] = ['animated/CesiumMan.glb', 'animated/Fox.gltf'];

/**
 * Returns a function that makes a copy of the model, which plays one of its clips.
 * @param {string} name
 */
export async function loadActor(name) {
  const { scene, animations } = await loadGltf(pathOf(name));
  // A clip names a node that has no name by its uuid, which a copy does not keep.
  scene.traverse((node) => {
    node.name ||= node.uuid;
  });
  return (clip = 0) => {
    const root = clone(scene);
    const mixer = new AnimationMixer(root);
    mixer.clipAction(animations[clip % animations.length]).play();
    const mesh = root.getObjectByProperty('isSkinnedMesh', true);
    if (!(mesh instanceof SkinnedMesh)) throw new Error(`${name} has no skin`);
    return { root, mixer, mesh };
  };
}
