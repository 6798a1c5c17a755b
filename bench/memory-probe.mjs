// Runs a swarm of the size given, and prints its memory and garbage as JSON.

import { getHeapStatistics } from 'node:v8';
import { scene } from './scenes.mjs';
import { median } from './timing.mjs';
import { loadWatched } from './watched.mjs';

const SETTLING_FRAMES = 32;
const STEADY_FRAMES = 128;

/** @param {() => unknown} work */
function heapGrowthIn(work) {
  const before = getHeapStatistics().used_heap_size;
  work();
  return getHeapStatistics().used_heap_size - before;
}

/**
 * Less what the measuring itself takes. The median leaves out the few rounds in which the collector runs.
 * @param {() => unknown} work
 * @param {number} rounds
 * @param {() => void} [prepare]
 */
function garbageOf(work, rounds, prepare) {
  const samples = Array.from({ length: rounds }, () => {
    prepare?.();
    return heapGrowthIn(work) - heapGrowthIn(() => {});
  });
  return median(samples);
}

const list = new Uint32Array(1024);
const stepResult = () => ({ pairs: list.subarray(0, 6), began: list.subarray(6, 8), ended: list.subarray(8, 10) });

const { sweepcast, memory } = await loadWatched();
const stage = scene('swarm', Number(process.argv[2]));
const { frame } = sweepcast(stage);
garbageOf(frame, SETTLING_FRAMES, stage.advance);
const settled = memory.buffer.byteLength;
const garbage = garbageOf(frame, STEADY_FRAMES, stage.advance);
const growth = memory.buffer.byteLength - settled;
const resultGarbage = garbageOf(stepResult, STEADY_FRAMES);
console.log(JSON.stringify({ settled, growth, frames: STEADY_FRAMES, garbage, resultGarbage }));
