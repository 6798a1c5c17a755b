// The benchmark workloads: seeded, so that every library is given the same frames.
// A scene holds flat arrays, one entry for each collider; `advance()` moves it on by one frame.
// Colliders below `moving` move and spin; the rest are static. An even index is a sphere of
// radius size[0] / 2, an odd index a box of full size `size`.

/**
 * Mulberry32: numbers from 0 up to 1.
 * @param {number} seed
 */
export function random(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), seed | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * @typedef {object} Layout
 * @property {number[]} room The size of the space that a cluster moves in.
 * @property {number} [moving]
 * @property {boolean} [floor]
 * @property {(next: () => number) => number} [scale]
 * @property {number} [clusters]
 * @property {boolean} [crossed]
 *
 * @typedef {ReturnType<typeof sceneOf>} Scene
 */

/** @type {Record<string, (count: number) => Layout>} */
const layouts = {
  /** Everything moves, evenly spread through a cube. */
  swarm: (n) => ({ room: Array(3).fill(Math.cbrt(n * 12)) }),
  /** Everything moves, in a crowd with several contacts each. */
  pile: (n) => ({ room: Array(3).fill(Math.cbrt(n * 1.2)) }),
  /** A flat map, nine tenths static, with one floor under it all and one stray far above. */
  field: (n) => ({ room: [Math.sqrt(n * 6), 3, Math.sqrt(n * 6)], moving: Math.round(n / 10), floor: true }),
  /** Everything moves; a few colliders are thirty times the size of most. */
  mixed: (n) => ({ room: Array(3).fill(Math.cbrt(n * 60)), scale: (r) => (r() < 0.01 ? 3 + 12 * r() : 0.5) }),
  /** Everything moves, in eight tight clusters that lie far apart. */
  islands: (n) => ({ room: Array(3).fill(Math.cbrt(n * 1.5)), clusters: 8 }),
  /** Everything moves: tiny bullets, and one collider in fifty a zone 300 times their size. */
  triggers: (n) => ({ room: Array(3).fill(Math.cbrt(n * 400)), scale: (r) => (r() < 0.02 ? 30 : 0.1) }),
  /** Everything moves, in two long corridors that cross, one along x and one along z. */
  corridors: (n) => ({ room: [n / 3, 4, 4], crossed: true }),
};

export const sceneNames = Object.keys(layouts);

/**
 * @param {string} name
 * @param {number} count
 */
export const scene = (name, count, seed = 1) => sceneOf(layouts[name](count), count, seed);

/**
 * A swarm in which only a few move.
 * @param {number} moving
 * @param {number} statics
 */
export const stillSwarm = (moving, statics) => sceneOf({ ...layouts.swarm(statics), moving }, moving + statics, 1);

/**
 * @param {Float32Array} sizes
 * @returns {import('./contender.mjs').Shape[]}
 */
function shapesOf(sizes) {
  return Array.from({ length: sizes.length / 3 }, (_, i) =>
    i & 1 ? { type: 'box', size: [...sizes.subarray(3 * i, 3 * i + 3)] } : { type: 'sphere', radius: sizes[3 * i] / 2 },
  );
}

/**
 * @param {Layout} layout
 * @param {number} count
 * @param {number} seed
 */
function sceneOf(layout, count, seed) {
  const r = random(seed);
  const { room, moving = count, floor = false, scale = () => 1, clusters = 1, crossed = false } = layout;
  /** @type {(collider: number, axis: number) => number} */
  const span = (i, k) => room[crossed && i & 2 ? 2 - k : k];
  const homes = Array.from({ length: clusters }, () => [0, 0, 0].map(() => (clusters > 1 ? 4000 * r() - 2000 : 0)));
  const sizes = new Float32Array(3 * count);
  const positions = new Float32Array(3 * count);
  const rotations = new Float32Array(4 * count);
  const velocities = new Float32Array(3 * count);
  const axes = new Float32Array(3 * count);
  const angles = new Float32Array(count);

  /** @param {number} i */
  const turn = (i) => {
    const s = Math.sin(angles[i] / 2);
    for (let k = 0; k < 3; k++) rotations[4 * i + k] = axes[3 * i + k] * s;
    rotations[4 * i + 3] = Math.cos(angles[i] / 2);
  };

  for (let i = 0; i < count; i++) {
    const factor = scale(r);
    const axis = [r() - 0.5, r() - 0.5, r() - 0.5];
    for (let k = 0; k < 3; k++) {
      sizes[3 * i + k] = factor * (0.5 + r());
      positions[3 * i + k] = homes[i % clusters][k] + (r() - 0.5) * span(i, k);
      velocities[3 * i + k] = (r() - 0.5) * 0.2;
      axes[3 * i + k] = axis[k] / Math.hypot(...axis);
    }
    angles[i] = 2 * Math.PI * r();
    turn(i);
  }

  if (floor) {
    const lastBox = count - 1 - (count % 2);
    sizes.set([room[0], 1, room[2]], 3 * lastBox);
    positions.set([0, -room[1] / 2 - 0.5, 0], 3 * lastBox);
    rotations.set([0, 0, 0, 1], 4 * lastBox);
    positions.set([0, 1e5, 0], 3 * (lastBox - 1));
  }

  function advance() {
    for (let i = 0; i < moving; i++) {
      for (let k = 0; k < 3; k++) {
        const j = 3 * i + k;
        positions[j] += velocities[j];
        const away = positions[j] - homes[i % clusters][k];
        if (Math.abs(away) > span(i, k) / 2 && away * velocities[j] > 0) velocities[j] = -velocities[j];
      }
      angles[i] += 0.03;
      turn(i);
    }
  }

  /**
   * Rays of 6 numbers each: from a point among the colliders, in any direction.
   * @param {number} total
   */
  function rays(total) {
    const next = random(seed + 1);
    const out = new Float32Array(6 * total);
    for (let i = 0; i < total; i++) {
      const direction = [next() - 0.5, next() - 0.5, next() - 0.5];
      for (let k = 0; k < 3; k++) {
        out[6 * i + k] = homes[i % clusters][k] + (next() - 0.5) * span(i, k);
        out[6 * i + 3 + k] = direction[k] / Math.hypot(...direction);
      }
    }
    return out;
  }

  return { count, moving, sizes, shapes: shapesOf(sizes), positions, rotations, advance, rays };
}
