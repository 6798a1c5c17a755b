// Prints, as JSON, the bytes that each further copy of an animated model takes, in the module and in JavaScript.

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadActor, MAN } from './actors.mjs';
import { loadWatched } from './watched.mjs';

const COPIES = 2000;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const { memory } = await loadWatched();
const [{ World }, { SceneColliders }] = [await import('../dist/index.js'), await import('../dist/three.js')];

function bytesInUse() {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return memory.buffer.byteLength + heapUsed + arrayBuffers;
}

const newActor = await loadActor(MAN);
const [first, ...others] = Array.from({ length: COPIES + 1 }, () => newActor());
for (const [i, { root, mixer }] of others.entries()) {
  root.position.x = 2 * i;
  mixer.setTime(i / 7);
  root.updateMatrixWorld();
}
const world = new World();
const colliders = new SceneColliders(world);
colliders.add(first.root);
const before = bytesInUse();
for (const { root } of others) colliders.add(root);
colliders.sync();
world.step();
console.log(
  JSON.stringify({
    bytesEach: (bytesInUse() - before) / COPIES,
    colliders: colliders.ids(first.root).length * others.length,
  }),
);
