import { init, World } from 'sweepcast';
import { cameraOf, SceneColliders } from 'sweepcast/three';
import { Matrix4, Timer, Vector3, WebGLRenderer } from 'three';
import { BALL_RADIUS, ball, camera, gems, level, scene } from './scenery.ts';

const SPEED = 6;
const GRAVITY = 20;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;

await init();
const world = new World();
const colliders = new SceneColliders(world);
colliders.add(level);
colliders.add(gems, () => ({ sensor: true }));
const player = world.add({ type: 'sphere', radius: BALL_RADIUS, position: ball.position });

const goal = ball.position.clone();
canvas.addEventListener('pointerdown', (event) => {
  const hit = world.pickEvent(event, canvas, cameraOf(camera), { exclude: player, sensors: true });
  if (hit) goal.copy(hit.point);
});

let collected = 0;
world.on('begin', (a, b) => {
  const other = colliders.resolve(a === player ? b : a);
  if (other?.object !== gems || other.instanceId === undefined) return;
  // An instance with no size is neither drawn nor touched.
  gems.setMatrixAt(other.instanceId, new Matrix4().makeScale(0, 0, 0));
  gems.instanceMatrix.needsUpdate = true;
  colliders.sync(gems);
  collected++;
});

const stride = new Vector3();
let fallSpeed = 0;
function walk(seconds: number) {
  fallSpeed += GRAVITY * seconds;
  stride
    .subVectors(goal, ball.position)
    .setY(0)
    .clampLength(0, SPEED * seconds);
  stride.y = -fallSpeed * seconds;
  const { position, grounded } = world.move(player, stride, { stepHeight: 0.35, snapToGround: 0.2 });
  if (grounded) fallSpeed = 0;
  ball.position.copy(position);
}

const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
renderer.shadowMap.enabled = true;
new ResizeObserver(() => {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.updateProjectionMatrix();
}).observe(canvas);

const timer = new Timer();
renderer.setAnimationLoop(() => {
  walk(Math.min(timer.update().getDelta(), 0.1));
  world.step();
  status.value = `Gems: ${collected} of ${gems.count}`;
  renderer.render(scene, camera);
});
