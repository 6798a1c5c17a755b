// Ways to use memory up. Each adds a little at a call, and returns what is to be disposed of, if anything.

import { createGeometry, World } from 'sweepcast';
import { IDENTITY } from '../../support/cameras.mjs';
import { box, sphere } from '../../support/checks.mjs';
import { seeded } from '../../support/random.mjs';

/** The nth place of a lattice, far from the origin. */
export const spot = (n, spacing = 3) => [n % 128, (n >> 7) % 128, n >> 14].map((steps) => 1000 + spacing * steps);

const random = seeded(9);
const CLOUD = Float32Array.from({ length: 9 * 2000 }, () => random.between(-1, 1));
const SHEARED = IDENTITY.with(4, 0.5);

const adding = (describe) => (world, n) => void world.add(describe(n));

export const HOARDS = {
  'dynamic colliders': adding((n) => sphere(1, spot(n))),
  'static colliders': adding((n) => box([1, 1, 1], spot(n), { static: true })),
  'colliders that touch': adding((n) => sphere(1, spot(n, 1))),
  bullets: adding((n) => sphere(1, spot(n, 2), { swept: true })),
  'sheared colliders': adding((n) => ({ type: 'box', size: [1, 1, 1], matrix: SHEARED.toSpliced(12, 3, ...spot(n)) })),
  'small hulls': adding((n) => ({ type: 'convex', points: CLOUD.subarray(0, 12), position: spot(n) })),
  meshes: adding((n) => ({ type: 'mesh', vertices: CLOUD, position: spot(n), static: true })),
  geometries: () => createGeometry({ type: 'mesh', vertices: CLOUD }),
  worlds: () => new World(),
  states(world, n) {
    world.add(sphere(1, spot(n)));
    return world.save();
  },
};
