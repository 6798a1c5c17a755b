// A shooting range that remembers its last ticks. A player aims at what the server sent a while ago, so each shot is
// judged against the tick that was on their screen.

import { init, World } from 'sweepcast';

export const TICK_RATE = 30;
/** How far back a shot may reach. */
export const TICKS_KEPT = 2 * TICK_RATE;

const RADIUS = 0.5;
/** The server says where the gun is. A player only aims it. */
const GUN = [0, 0, 0];

/** @typedef {{ tick: number, targets: { name: string, x: number, z: number, radius: number }[] }} Snapshot */
/** @typedef {{ name: string, distance: number } | null} Struck */
/** @typedef {{ ticksAgo: number, past: Struck, present: Struck }} Verdict */

await init();

export class Range {
  /** @type {World<string>} */
  #present = new World();
  /** Old ticks are loaded here, so that the present is never disturbed. @type {World<string>} */
  #past = new World();
  /** A ring: tick t is at t % TICKS_KEPT. @type {import('sweepcast').State[]} */
  #saves = [];
  #tick = -1;
  #targets = ['Ash', 'Birch', 'Cedar'].map((name) => ({
    name,
    id: this.#present.add({ type: 'sphere', radius: RADIUS, data: name }),
  }));

  /** Plays one tick, and returns what players are to see of it. @returns {Snapshot} */
  advance() {
    const tick = ++this.#tick;
    const targets = this.#targets.map(({ name, id }, lane) => {
      const [x, z] = [6 * Math.sin((tick / TICK_RATE) * (0.6 + 0.15 * lane) + 2 * lane), 3.5 + 2 * lane];
      this.#present.setTransform(id, [x, 0, z]);
      return { name, x, z, radius: RADIUS };
    });
    // Given the save that it replaces, `save` uses its memory again.
    const slot = tick % TICKS_KEPT;
    this.#saves[slot] = this.#present.save(this.#saves[slot]);
    return { tick, targets };
  }

  /**
   * @param {number} tick The tick that the player saw.
   * @param {number} angle From +z towards +x.
   * @returns {Verdict}
   */
  judge(tick, angle) {
    const ticksAgo = this.#tick - tick;
    const isKept = Number.isInteger(tick) && tick >= 0 && ticksAgo >= 0 && ticksAgo < TICKS_KEPT;
    if (!isKept) throw new RangeError(`Tick ${tick} is not among the last ${TICKS_KEPT}`);
    this.#past.load(this.#saves[tick % TICKS_KEPT]);
    return { ticksAgo, past: shoot(this.#past, angle), present: shoot(this.#present, angle) };
  }
}

/**
 * @param {World<string>} world
 * @param {number} angle
 * @returns {Struck}
 */
function shoot(world, angle) {
  const hit = world.raycast(GUN, [Math.sin(angle), 0, Math.cos(angle)]);
  return hit && { name: String(world.data(hit.id)), distance: hit.distance };
}
