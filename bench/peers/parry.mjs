// The fair fight: Rapier's collision library without Rapier, behind a batch interface like ours. See parry/src/lib.rs.

import { bytesAt } from '../bytes.mjs';
import { REACH } from '../contender.mjs';

/**
 * Over a long run, a rebuild every 16th frame is up to 1.9 times as fast as Rapier's recipe of optimising each frame.
 */
const OPTIMISE_EVERY = 0;
const REBUILD_EVERY = 16;

// Compiled once, so that every scene gets the code that the engine has optimised.
const file = new URL('parry/target/wasm32-unknown-unknown/release/parry_peer.wasm', import.meta.url);
const compiled = await WebAssembly.compile(await bytesAt(file));

/** @type {import('../contender.mjs').Entrant} */
export function parry({ count, moving, sizes, positions, rotations }) {
  const { exports } = new WebAssembly.Instance(compiled);
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const { floats, create, input, step, cast } = /** @type {Record<string, (...args: number[]) => number>} */ (exports);

  const description = floats(10 * count);
  let heap = new Float32Array(memory.buffer);
  heap.set(sizes, description / 4);
  heap.set(positions, description / 4 + 3 * count);
  heap.set(rotations, description / 4 + 6 * count);
  const world = create(count, moving, description);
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
