// What a block that is not a whole program takes its reader to have already. globals.d.ts has the types.

import { init, World } from 'sweepcast';
import { SceneColliders } from 'sweepcast/three';
import { BoxGeometry, Mesh, PerspectiveCamera, Scene } from 'three';
import { soldier } from './soldier.js';

await init();

const [width, height] = [800, 600];
const crate = Object.assign(new Mesh(new BoxGeometry()), { name: 'crate' });
const scene = new Scene().add(crate);
const camera = new PerspectiveCamera(60, width / height);
camera.position.set(0.1, 0.2, 5);
camera.updateMatrixWorld();

const world = new World();
const colliders = new SceneColliders(world);

/** A click on the crate, which every listener gets at once. */
const click = { clientX: width / 2, clientY: height / 2 };
const canvas = {
  getBoundingClientRect: () => ({ left: 0, top: 0, width, height }),
  addEventListener: (_, listener) => listener(click),
};
/** It plays one frame. */
const renderer = { setAnimationLoop: (frame) => frame(), render() {} };

Object.assign(globalThis, { world, scene, camera, colliders, click, canvas, renderer, soldier });

/** A block that makes its own `SceneColliders` starts from an empty world, and the others from a full one. */
export function addScene() {
  colliders.add(scene, (mesh) => ({ data: mesh.name }));
}
