// Pointer events of React Three Fiber over many instances, with and without `<Collisions>`.

import { setTimeout } from 'node:timers/promises';
import { createElement } from 'react';
import { BoxGeometry, InstancedMesh, Matrix4, PerspectiveCamera } from 'three';
import { init } from '../../dist/index.js';
import { Collider, Collisions } from '../../dist/react.js';
import { headlessRoot, SIZE } from '../fiber.mjs';
import { printTable, progress, timeCells } from '../report.mjs';
import { random } from '../scenes.mjs';
import { atLeast, lead } from '../targets.mjs';
import { microsecondsEach, race, roundPace, takeTurns } from '../timing.mjs';

await init();

const COUNT = 20_000;
const EVENTS = 20;
const ALONE = 'Fiber alone';

/** @typedef {import('react').ReactElement} Element */

/** @param {(instances: Element) => Element} wrap */
async function hoverer(wrap) {
  const next = random(1);
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, COUNT);
  for (let i = 0; i < COUNT; i++) {
    mesh.setMatrixAt(
      i,
      new Matrix4().makeRotationY(i).setPosition(200 * next() - 100, 150 * next() - 75, -50 * next()),
    );
  }
  const root = await headlessRoot(new PerspectiveCamera(60, SIZE.width / SIZE.height).translateZ(120));
  let overs = 0;
  root.render(wrap(createElement('primitive', { object: mesh, onPointerOver: () => overs++ })));
  while (!mesh.parent) await setTimeout(10);
  await setTimeout(10);
  root.frame();
  return {
    frame: root.frame,
    /** @param {number[][]} points */
    hover(points) {
      overs = 0;
      for (const [x, y] of points) root.fire('onPointerMove', x, y);
      return overs;
    },
  };
}

/** @type {import('../run.mjs').Section} */
export async function run() {
  progress('hover');
  const next = random(2);
  const roots = {
    'In a `<Collider>`': await hoverer((mesh) => createElement(Collisions, null, createElement(Collider, null, mesh))),
    'In `<Collisions>` only': await hoverer((mesh) => createElement(Collisions, null, mesh)),
    [ALONE]: await hoverer((mesh) => mesh),
  };
  /** @type {number[][]} */
  let points = [];
  const aim = () => {
    points = Array.from({ length: EVENTS }, () => [SIZE.width * next(), SIZE.height * next()]);
    for (const { frame } of Object.values(roots)) frame();
  };
  const entries = Object.entries(roots).map(([name, { hover }]) => [name, () => hover(points)]);
  // Fiber's own turns are so long that the others would not warm up between them.
  takeTurns(Object.fromEntries(entries.slice(0, -1)), roundPace(1, 300), aim);
  aim();
  for (const { hover } of Object.values(roots)) hover([[-1, -1]]);
  const events = microsecondsEach(race(Object.fromEntries(entries), roundPace(21), aim), EVENTS);
  const idle = Object.entries(roots).map(([name, { frame }]) => [name, () => Number(frame() ?? 0)]);
  const frames = microsecondsEach(takeTurns(Object.fromEntries(idle), roundPace(101, 50)), 1);
  printTable('## Hovering in React Three Fiber\n\nIn microseconds, with 20,000 still instances.', [
    { Work: 'A pointer move', ...timeCells(events) },
    { Work: 'A frame, without drawing', ...timeCells(frames) },
  ]);
  const names = Object.keys(roots).slice(0, -1);
  return {
    verdicts: names.map((name) => atLeast(`Hovering, against ${ALONE}: ${name}`, 100, lead(events, ALONE, name))),
  };
}
