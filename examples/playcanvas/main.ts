// PlayCanvas needs no adapter: its vectors, quaternions and matrices go in as they are.

import {
  Application,
  type CameraComponent,
  Color,
  Entity,
  FILLMODE_FILL_WINDOW,
  RESOLUTION_AUTO,
  type RenderComponent,
  StandardMaterial,
} from 'playcanvas';
import { init, type Shape, World } from 'sweepcast';

/** The sizes of PlayCanvas's own primitives. */
const SHAPES: Shape[] = [
  { type: 'box', size: [1, 1, 1] },
  { type: 'capsule', radius: 0.5, length: 1 },
  { type: 'cylinder', radius: 0.5, height: 1 },
];

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;
const app = new Application(canvas);
app.setCanvasFillMode(FILLMODE_FILL_WINDOW);
app.setCanvasResolution(RESOLUTION_AUTO);
addEventListener('resize', () => app.resizeCanvas());

function paint(colour: string) {
  const material = Object.assign(new StandardMaterial(), { diffuse: new Color().fromString(colour) });
  material.update();
  return material;
}

function spawn(name: string, component: 'camera' | 'light' | 'render', data: object) {
  const entity = new Entity(name);
  entity.addComponent(component, data);
  app.root.addChild(entity);
  return entity;
}

const paints = { idle: paint('#6f9be0'), picked: paint('#2dffb3'), touching: paint('#ffb03a') };
app.scene.ambientLight.set(0.5, 0.5, 0.55);
spawn('sun', 'light', { intensity: 0.8 }).setEulerAngles(55, 25, 0);
const eye = spawn('eye', 'camera', { clearColor: new Color(0, 0, 0, 0) });
eye.setPosition(0, 0, 6);

await init();
const world = new World<Entity>();
const add = (shape: Shape) => world.add({ ...shape, data: spawn(shape.type, 'render', { type: shape.type }) });
const [shapes, ball] = [SHAPES.map(add), add({ type: 'sphere', radius: 0.5 })];

let pointer: PointerEvent | undefined;
canvas.addEventListener('pointermove', (event) => {
  pointer = event;
});

let time = 0;
app.on('update', (seconds: number) => {
  time += seconds;
  for (const [index, id] of shapes.entries()) {
    world.data(id)?.setPosition(2.4 * (index - 1), 0, 0);
    world.data(id)?.setEulerAngles(20 * time, 30 * time, 0);
  }
  world.data(ball)?.setPosition(3.5 * Math.cos(0.5 * time), -0.9, 0);
  for (const id of world.ids()) world.setMatrix(id, (world.data(id) as Entity).getWorldTransform());

  const { viewMatrix: view, projectionMatrix: projection } = eye.camera as CameraComponent;
  const hit = pointer && world.pickEvent(pointer, canvas, { view, projection });
  const { pairs } = world.step();
  for (const id of world.ids()) {
    const unpicked = pairs.includes(id) ? paints.touching : paints.idle;
    ((world.data(id) as Entity).render as RenderComponent).material = id === hit?.id ? paints.picked : unpicked;
  }
  status.value = `Picked: ${hit ? world.data(hit.id)?.name : 'nothing'}`;
});
app.start();
