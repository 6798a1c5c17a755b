// The game itself, which the server and every client play from the same inputs. It uses no `Math.sin`, whose last bits
// differ between browsers.

import { createGeometry, init, World } from 'sweepcast';

export const TICK_RATE = 30;
/** How far back a shot may reach. */
export const TICKS_KEPT = 2 * TICK_RATE;
export const RADIUS = 0.5;
/** Each has the x and z of its middle, its width and its depth. */
export const WALLS = [
  [-7, 4, 0.4, 11],
  [7, 4, 0.4, 11],
  [0, -1.5, 14, 0.4],
  [0, 9.5, 14, 0.4],
  [-4, 1.5, 2, 0.4],
  [4, 1.5, 2, 0.4],
];
/** The level is the first collider, and these are the next. */
export const TARGETS = ['Ash', 'Birch', 'Cedar'].map((name, lane) => ({ name, lane, id: lane + 2 }));

const SPEED = 4;
const SPAWN = [0, 0, 0];
const BODY = /** @type {const} */ ({ type: 'sphere', radius: RADIUS });

/**
 * All that happens in one tick. The players are named by the ids of their colliders.
 * @typedef {object} Inputs
 * @property {number} joins
 * @property {number[]} leaves
 * @property {number[]} respawns
 * @property {[id: number, x: number, z: number][]} walks
 */

await init();

/** Both sides build it, so a state's bytes can leave it out. */
export const LEVEL = createGeometry({
  type: 'compound',
  parts: WALLS.map(([x, z, width, depth]) => ({ type: 'box', size: [width, 2, depth], position: [x, 0, z] })),
});

export function newGame() {
  const world = new World({ history: TICKS_KEPT });
  world.add({ type: 'geometry', geometry: LEVEL, static: true });
  for (const { lane } of TARGETS) world.add({ ...BODY, position: placeOfTarget(lane, 0) });
  return world;
}

/**
 * Returns the ids of the players that joined.
 * @param {World} world
 * @param {Inputs} inputs
 */
export function playTick(world, { joins, leaves, respawns, walks }) {
  for (const { id, lane } of TARGETS) world.setTransform(id, placeOfTarget(lane, world.tick + 1));
  for (const id of respawns) world.teleport(id, SPAWN);
  for (const [id, x, z] of walks) world.move(id, [(x * SPEED) / TICK_RATE, 0, (z * SPEED) / TICK_RATE]);
  for (const id of leaves) world.remove(id);
  const joined = Array.from({ length: joins }, () => world.add({ ...BODY, position: SPAWN }));
  world.step();
  return joined;
}

/** @param {World} world */
export const playersOf = (world) => [...world.ids().slice(1 + TARGETS.length)];

/** @param {number} id */
export const nameOf = (id) => (id === 1 ? 'a wall' : (TARGETS[id - 2]?.name ?? `player ${id}`));

/**
 * Each goes to and fro along its lane.
 * @param {number} lane
 * @param {number} tick
 */
function placeOfTarget(lane, tick) {
  const travelled = (tick / TICK_RATE) * (2.4 + 0.5 * lane) + 8 * lane + 6;
  return [Math.abs((travelled % 24) - 12) - 6, 0, 3.5 + 2 * lane];
}
