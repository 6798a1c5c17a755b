// Mounts React Three Fiber trees under StrictMode, with no renderer.

import { act, createElement as h, StrictMode } from 'react';
import { Collisions, useColliders, useWorld } from 'sweepcast/react';
import { PerspectiveCamera } from 'three';
import { headlessRoot } from '../../bench/fiber.mjs';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

export const cube = (name, props, ...children) =>
  h('mesh', { name, key: name, ...props }, h('boxGeometry'), ...children);

function Probe({ app }) {
  Object.assign(app, { world: useWorld(), colliders: useColliders() });
  return null;
}

/** `render` puts its elements in a `<Collisions>`, unless `isBare`. The camera looks down −z from z = 10. */
export async function mount(t, { isBare = false, ...props } = {}) {
  const root = await headlessRoot(new PerspectiveCamera(50, 4 / 3).translateZ(10));
  t.after(() => act(async () => root.render(null)));
  const app = {
    ...root,
    frame: () => act(async () => root.frame()),
    find: (name) => root.state().scene.getObjectByName(name),
    render(...elements) {
      const tree = isBare ? h('group', null, ...elements) : h(Collisions, props, h(Probe, { app }), ...elements);
      return act(async () => root.render(h(StrictMode, null, tree)));
    },
  };
  return app;
}
