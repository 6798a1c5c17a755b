// The fair fight: Rapier's collision library without Rapier, behind a batch interface like ours. See parry/src/lib.rs.

import { bytesAt } from '../bytes.mjs';
import { REACH } from '../contender.mjs';

/**
 * @import { Caster, Contender, Shape, Stage } from '../contender.mjs'
 * @typedef {Record<string, (...args: number[]) => number> & { memory: WebAssembly.Memory }} Exports
 */

const ZERO = [0, 0, 0];

/**
 * Over a long run, a rebuild every 16th frame is up to 1.9 times as fast as Rapier's recipe of optimising each frame.
 */
const OPTIMISE_EVERY = 0;
const REBUILD_EVERY = 16;

// Compiled once, so that every scene gets the code that the engine has optimised.
const file = new URL('parry/target/wasm32-unknown-unknown/release/parry_peer.wasm', import.meta.url);
const compiled = await WebAssembly.compile(await bytesAt(file));

/**
 * Copies lists into the module's memory, one after another, and returns the address of the first.
 * @param {Exports} exports
 * @param {Float32Array[]} lists
 */
function store({ floats, memory }, ...lists) {
  const numbers = lists.flatMap((list) => [...list]);
  const address = floats(numbers.length);
  new Float32Array(memory.buffer, address).set(numbers);
  return address;
}

/**
 * Returns the address of the module's list of shapes. Hulls with the same points share one polyhedron.
 * @param {Exports} exports
 * @param {Shape[]} shapes
 */
function describe(exports, shapes) {
  const list = exports.new_shapes();
  /** @type {Map<Float32Array, number>} */
  const hulls = new Map();
  /** @param {Float32Array} points */
  const hullOf = (points) => {
    const hull = hulls.get(points) ?? exports.new_hull(store(exports, points), points.length);
    hulls.set(points, hull);
    return hull;
  };
  for (const shape of shapes) {
    if ('scale' in shape || 'layers' in shape) throw new Error('The parry peer takes no scales or layers');
    if (shape.type === 'sphere') exports.add_ball(list, shape.radius);
    else if (shape.type === 'box') exports.add_cuboid(list, ...shape.size);
    else if (shape.type === 'capsule') exports.add_capsule(list, shape.radius, shape.length, ...(shape.offset ?? ZERO));
    else if (shape.type === 'convex') exports.add_hull(list, hullOf(shape.points));
    else throw new Error(`The parry peer takes no ${shape.type}`);
  }
  return list;
}

/**
 * @param {Stage} stage
 * @returns {Contender & Caster}
 */
export function parry({ moving, shapes, positions, rotations }) {
  const exports = /** @type {Exports} */ (new WebAssembly.Instance(compiled).exports);
  const { memory, create, input, step, cast } = exports;
  const world = create(describe(exports, shapes), moving, store(exports, positions, rotations));
  if (!world) throw new Error('The parry peer takes spheres and boxes, or capsules, or hulls, but not a mixture');
  let heap = new Float32Array(memory.buffer);
  const inputAt = input(world) / 4;
  const [movingPositions, movingRotations] = [positions.subarray(0, 3 * moving), rotations.subarray(0, 4 * moving)];
  let pairs = 0;
  return {
    frame() {
      if (heap.length === 0) heap = new Float32Array(memory.buffer);
      heap.set(movingPositions, inputAt);
      heap.set(movingRotations, inputAt + movingPositions.length);
      pairs += step(world, OPTIMISE_EVERY, REBUILD_EVERY);
      return pairs;
    },
    cast(rays) {
      let hits = 0;
      for (let i = 0; i < rays.length; i += 6) {
        if (cast(world, rays[i], rays[i + 1], rays[i + 2], rays[i + 3], rays[i + 4], rays[i + 5], REACH) >= 0) hits++;
      }
      return hits;
    },
  };
}
