// Draws the range from above, and sends shots. Only the server uses Sweepcast.

import type { Snapshot, Verdict } from './range.mjs';

/** Stands in for a slow network. */
const LAG_MS = 400;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

let newest: Snapshot;
let seen: Snapshot | undefined;
let lastShot: { angle: number; verdict: Verdict } | undefined;

new EventSource('/range/snapshots').onmessage = ({ data }) => {
  newest = JSON.parse(data);
  setTimeout(draw, LAG_MS, newest);
  status.value ||= 'No shots yet.';
};

canvas.addEventListener('pointerdown', async ({ offsetX, offsetY }) => {
  if (!seen) return;
  const aim = pen
    .getTransform()
    .inverse()
    .transformPoint({ x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio });
  const angle = Math.atan2(aim.x, aim.y);
  const response = await fetch(`/range/shots?tick=${seen.tick}&angle=${angle}`, { method: 'POST' });
  if (!response.ok) {
    status.value = await response.text();
    return;
  }
  const verdict: Verdict = await response.json();
  lastShot = { angle, verdict };
  const [past, present] = [verdict.past, verdict.present].map((struck) => struck?.name ?? 'nothing');
  status.value = `Hit ${past}, judged ${verdict.ticksAgo} ticks ago. Judged now, it would hit ${present}.`;
});

function draw(snapshot: Snapshot) {
  seen = snapshot;
  clear();
  for (const { x, z, radius } of newest.targets) {
    line(-6.5, z, 6.5, z, '#222d3e');
    pen.strokeStyle = '#77859c';
    pen.stroke(circle(x, z, radius));
  }
  if (lastShot) {
    const length = lastShot.verdict.past?.distance ?? 20;
    line(0, 0, length * Math.sin(lastShot.angle), length * Math.cos(lastShot.angle), '#ffb03a');
  }
  for (const { name, x, z, radius } of snapshot.targets) {
    pen.fillStyle = name === lastShot?.verdict.past?.name ? '#ffb03a' : '#6f9be0';
    pen.fill(circle(x, z, radius));
  }
  pen.fillStyle = '#2dffb3';
  pen.fill(circle(0, 0, 0.25));
}

/** Leaves the pen in world units, with the gun near the bottom and z running up the screen. */
function clear() {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const scale = Math.min(canvas.width / 14, canvas.height / 12);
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
