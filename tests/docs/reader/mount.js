// Mounts a block's component, plays two seconds of frames, and clicks the middle of the canvas.

import { act, createElement } from 'react';
import { init } from 'sweepcast';
import { PerspectiveCamera } from 'three';
import Component from './component.js';
import { headlessRoot } from './fiber.mjs';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;
await init();
const root = await headlessRoot(new PerspectiveCamera(75, 4 / 3).translateZ(5));
await act(async () => root.render(createElement(Component)));
for (let frame = 0; frame < 120; frame++) await act(async () => root.frame());
for (const name of ['onPointerDown', 'onClick']) root.fire(name, 201, 152);
process.exit();
