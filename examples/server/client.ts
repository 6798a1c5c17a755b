// Draws the game from above, and sends the player's keys and shots.

import { playersOf, RADIUS, TARGETS, WALLS } from './game.mjs';
import { Replica } from './replica.mjs';

/** Stands in for a slow network. */
const LAG_MS = 400;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

const socket = new WebSocket(`ws://${location.host}/game`);
const replica = new Replica((text) => socket.send(text));
const held = new Set<string>();

socket.binaryType = 'arraybuffer';
socket.onmessage = ({ data }) =>
  setTimeout(() => {
    replica.receive(data);
    if (replica.world.has(replica.me)) draw();
  }, LAG_MS);

for (const type of ['keydown', 'keyup'] as const) {
  addEventListener(type, ({ code }) => {
    if (type === 'keydown') held.add(code);
    else held.delete(code);
    const along = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less));
    if (replica.me) replica.order({ walk: [along('KeyA', 'KeyD'), along('KeyS', 'KeyW')] });
  });
}

canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
  const pixel = { x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio };
  const { x, y } = pen.getTransform().inverse().transformPoint(pixel);
  if (replica.world.has(replica.me)) replica.shootAt({ x, z: y });
});

function draw() {
  const { world, me, verdict, checks } = replica;
  clear();
  pen.fillStyle = '#222d3e';
  for (const [x, z, width, depth] of WALLS) pen.fillRect(x - width / 2, z - depth / 2, width, depth);
  if (verdict) {
    const { x, z } = world.getPosition(me);
    const scale = (verdict.past?.distance ?? 20) / Math.hypot(...verdict.aim);
    line(x, z, x + scale * verdict.aim[0], z + scale * verdict.aim[1], '#ffb03a');
  }
  for (const id of [...TARGETS.map((target) => target.id), ...playersOf(world)]) {
    const { x, z } = world.getPosition(id);
    pen.fillStyle = id === me ? '#2dffb3' : id === verdict?.past?.id ? '#ffb03a' : '#6f9be0';
    pen.fill(circle(x, z, RADIUS));
  }
  const [past, present] = [verdict?.past, verdict?.present].map((struck) => struck?.name ?? 'nothing');
  const shot = verdict
    ? `Hit ${past}, judged ${verdict.ticksAgo} ticks ago. Judged now, it would hit ${present}.`
    : 'No shots yet.';
  status.value = `${shot} Hashes: ${checks.matched} matched, ${checks.failed} did not.`;
}

/** Leaves the pen in world units, with the spawn point near the bottom and z running up the screen. */
function clear() {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const scale = Math.min(canvas.width / 15, canvas.height / 14);
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2 + 4.2 * scale);
  pen.lineWidth = 0.04;
}

function circle(x: number, z: number, radius: number) {
  const path = new Path2D();
  path.arc(x, z, radius, 0, 2 * Math.PI);
  return path;
}

function line(x0: number, z0: number, x1: number, z1: number, colour: string) {
  pen.strokeStyle = colour;
  pen.stroke(new Path2D(`M ${x0} ${z0} L ${x1} ${z1}`));
}
