import { mat4, quat } from 'gl-matrix';
import { type ColliderId, init, type Shape, World } from 'sweepcast';
import { createLinePainter } from './lines.ts';

/** Each look is a layer, so that `debugLines` can be asked for one at a time. */
const LOOKS = {
  ground: { layer: 1, colour: [0.2, 0.26, 0.35] },
  idle: { layer: 2, colour: [0.44, 0.61, 0.88] },
  touching: { layer: 4, colour: [1, 0.69, 0.23] },
  picked: { layer: 8, colour: [0.18, 1, 0.7] },
};

const SHAPES: Shape[] = [
  { type: 'box', size: [1.8, 1.8, 1.8] },
  { type: 'capsule', radius: 0.7, length: 1.3 },
  { type: 'convex', points: [-1, -0.8, -1, 1, -0.8, -1, 1, -0.8, 1, -1, -0.8, 1, 0, 1.4, 0] },
  { type: 'cylinder', radius: 0.9, height: 1.8 },
  { type: 'sphere', radius: 1.1 },
  { type: 'aabb', min: [-0.6, -1.2, -0.6], max: [0.6, 1.2, 0.6] },
];

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;
const painter = createLinePainter(canvas);
const camera = { view: mat4.lookAt(mat4.create(), [0, 8, 15], [0, -0.8, 0], [0, 1, 0]), projection: mat4.create() };
const onCircle = (angle: number) => [5 * Math.sin(angle), 0, 5 * Math.cos(angle)];

await init();
const world = new World<string>();
const shapes = SHAPES.map((shape, index) =>
  world.add({ ...shape, position: onCircle((2 * Math.PI * index) / SHAPES.length), data: shape.type }),
);
const comet = world.add({ type: 'sphere', radius: 0.5, data: 'comet' });
const heights = Array.from({ length: 24 * 24 }, (_, at) => Math.sin((at % 24) / 2) * Math.cos(Math.floor(at / 24) / 3));
const hills: Shape = { type: 'heightfield', heights, rows: 24, columns: 24, size: [16, 0.4, 14] };
world.add({ ...hills, position: [0, -2.4, 0], layers: LOOKS.ground.layer, static: true });

let pointer: PointerEvent | undefined;
canvas.addEventListener('pointermove', (event) => {
  pointer = event;
});

function animate(seconds: number) {
  const rotation = quat.fromEuler(quat.create(), 12 * seconds, 20 * seconds, 0);
  for (const id of shapes) world.set(id, { rotation });
  world.setTransform(comet, onCircle(0.5 * seconds));
}

function assignLooks(touching: Uint32Array, picked?: ColliderId) {
  for (const id of [...shapes, comet]) {
    const unpicked = touching.includes(id) ? LOOKS.touching : LOOKS.idle;
    world.set(id, { layers: (id === picked ? LOOKS.picked : unpicked).layer });
  }
}

requestAnimationFrame(function frame(milliseconds) {
  mat4.perspective(camera.projection, 0.75, canvas.clientWidth / canvas.clientHeight, 0.1, 100);
  animate(milliseconds / 1000);
  const hit = pointer && world.pickEvent(pointer, canvas, camera, { mask: ~LOOKS.ground.layer });
  assignLooks(world.step().pairs, hit?.id);
  status.value = `Picked: ${hit ? world.data(hit.id) : 'nothing'}`;

  painter.beginFrame(mat4.multiply(mat4.create(), camera.projection, camera.view));
  for (const { layer, colour } of Object.values(LOOKS)) painter.draw(world.debugLines({ mask: layer }), colour);
  requestAnimationFrame(frame);
});
