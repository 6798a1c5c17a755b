import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { type ColliderId, init, screenRay, World } from 'sweepcast';
import { cameraOf, shapeOf } from './bridge.ts';
import { createScenery, paint } from './scenery.ts';

const BULLET_SPEED = 300;
const RANGE = 100;
const TARGETS = 2;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;
const engine = new Engine(canvas, true, {}, true);
addEventListener('resize', () => engine.resize());
const { scene, camera, targets } = createScenery(engine);
const paints = { idle: paint('#6f9be0'), picked: paint('#2dffb3'), shot: paint('#ffb03a') };

await init();
const world = new World<Mesh>();
const ids = targets.map((mesh) => world.add({ ...shapeOf(mesh), layers: TARGETS, static: true, data: mesh }));

let pointer: PointerEvent | undefined;
canvas.addEventListener('pointermove', (event) => {
  pointer = event;
});

const bullets = new Map<ColliderId, Vector3>();
canvas.addEventListener('pointerdown', ({ clientX, clientY }) => {
  const viewport = canvas.getBoundingClientRect();
  const { origin, direction } = screenRay(clientX, clientY, { ...cameraOf(camera), viewport });
  // It flies 5 m in a frame. Being swept, it still cannot skip the pane, which is 4 cm thick.
  const bullet = world.add({ type: 'sphere', radius: 0.05, position: origin, mask: TARGETS, swept: true });
  bullets.set(bullet, new Vector3(direction.x, direction.y, direction.z).scale(BULLET_SPEED));
});

function fly(seconds: number) {
  for (const [bullet, velocity] of bullets) {
    const position = world.getPosition(bullet, new Vector3());
    if (position.length() > RANGE) spend(bullet);
    else world.setTransform(bullet, position.add(velocity.scale(seconds)));
  }
}

function spend(bullet: ColliderId) {
  bullets.delete(bullet);
  world.remove(bullet);
}

const shot = new Set<ColliderId>();
// Ids ascend in a pair, and every bullet is younger than the targets.
world.on('begin', (target, bullet) => {
  shot.add(target);
  spend(bullet);
});

function showTargets() {
  const hit = pointer && world.pickEvent(pointer, canvas, cameraOf(camera), { mask: TARGETS });
  for (const [index, id] of ids.entries()) {
    const unharmed = id === hit?.id ? paints.picked : paints.idle;
    targets[index].material = shot.has(id) ? paints.shot : unharmed;
  }
  status.value = `Picked: ${hit ? world.data(hit.id)?.name : 'nothing'}. Shot: ${shot.size} of ${ids.length}.`;
}

engine.runRenderLoop(() => {
  const seconds = engine.getDeltaTime() / 1000;
  for (const [index, mesh] of targets.entries()) {
    mesh.rotation.z += 0.3 * seconds;
    world.setMatrix(ids[index], mesh.computeWorldMatrix(true));
  }
  fly(seconds);
  world.step();
  showTargets();
  scene.render();
});
