// Small grounds, and characters to walk on them.

import { BoxGeometry, Quaternion, Vector3 } from 'three';
import { worldOf } from './cases.mjs';
import { box } from './checks.mjs';
import { meshOf } from './meshes.mjs';

export const SKIN = 0.01;
const OCTAGON = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [Math.cos((i * Math.PI) / 4), Math.sin((i * Math.PI) / 4)]);

/** Each is 0.6 wide. The offset puts its position at its feet. */
export const BODIES = {
  capsule: { type: 'capsule', radius: 0.3, length: 1, offset: [0, 0.8, 0] },
  sphere: { type: 'sphere', radius: 0.3, offset: [0, 0.3, 0] },
  box: { type: 'box', size: [0.6, 1.6, 0.6], offset: [0, 0.8, 0] },
  cylinder: { type: 'cylinder', radius: 0.3, height: 1.6, offset: [0, 0.8, 0] },
  hull: { type: 'convex', points: OCTAGON.flatMap(([x, z]) => [0, 1.6].flatMap((y) => [0.3 * x, y, 0.3 * z])) },
};

/** Ways to make a block of a size. */
const MATERIALS = {
  boxes: (size) => box(size),
  hulls: (size) => ({ type: 'convex', points: new BoxGeometry(...size).attributes.position.array }),
  triangles: (size) => meshOf(new BoxGeometry(...size, 3, 2, 3)),
};

/** A block from one x to another, with its top at a height. It reaches down to −1 and is 40 wide. */
export const slab = (from, to, top) => ({
  size: [to - from, top + 1, 40],
  position: [(from + to) / 2, (top - 1) / 2, 0],
});
export const FLOOR = slab(-40, 40, 0);

export const turned = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis), (degrees * Math.PI) / 180);

/** A block whose top rises along +x from a point of the x axis. */
export function ramp(from, degrees, length = 40) {
  const rotation = turned([0, 0, 1], degrees);
  const position = new Vector3(length / 2, -0.5, 0).applyQuaternion(rotation).add(new Vector3(from, 0, 0));
  return { size: [length, 1, 40], position, rotation };
}

export const stairs = (from, count, rise, run) =>
  Array.from({ length: count }, (_, i) =>
    slab(from + i * run, i + 1 < count ? from + (i + 1) * run : 40, (i + 1) * rise),
  );

/** The blocks get the ids 1, 2 and so on. */
export function setOut(blocks, body, position, material = 'boxes') {
  const world = worldOf(
    ...blocks.map(({ size, ...place }) => ({ ...MATERIALS[material](size), ...place, static: true })),
  );
  const id = world.add({ ...body, position });
  const move = (displacement, options) => world.move(id, displacement, options);
  /** Returns every result. */
  const repeat = (count, displacement, options) => Array.from({ length: count }, () => move(displacement, options));
  return { world, id, move, repeat };
}

/** Runs a case for each body, on blocks of each kind. */
export function everyWay(check) {
  for (const [name, body] of Object.entries(BODIES)) {
    for (const material of Object.keys(MATERIALS)) {
      try {
        check((blocks, position = [0, SKIN, 0]) => setOut(blocks, body, position, material), name);
      } catch (error) {
        error.message = `A ${name} on ${material}: ${error.message}`;
        throw error;
      }
    }
  }
}
