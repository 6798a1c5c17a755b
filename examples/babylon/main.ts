import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { type ColliderId, init, screenRay, World } from 'sweepcast';
import { cameraOf, SceneColliders } from 'sweepcast/babylon';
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
const world = new World();
const colliders = new SceneColliders(world);
colliders.add(scene, () => ({ layers: TARGETS }));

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

const shot = new Set<unknown>();
// Ids ascend in a pair, and every bullet is younger than the targets.
world.on('begin', (target, bullet) => {
  shot.add(colliders.resolve(target)?.object);
  spend(bullet);
});

function showTargets() {
  const hit = pointer && world.pickEvent(pointer, canvas, cameraOf(camera), { mask: TARGETS });
  const picked = hit ? colliders.resolve(hit.id)?.object : undefined;
  for (const mesh of targets) {
    const unharmed = mesh === picked ? paints.picked : paints.idle;
    mesh.material = shot.has(mesh) ? paints.shot : unharmed;
  }
  status.value = `Picked: ${picked?.name ?? 'nothing'}. Shot: ${shot.size} of ${targets.length}.`;
}

engine.runRenderLoop(() => {
  const seconds = engine.getDeltaTime() / 1000;
  for (const mesh of targets) mesh.rotation.z += 0.3 * seconds;
  colliders.sync();
  fly(seconds);
  world.step();
  showTargets();
  scene.render();
});
