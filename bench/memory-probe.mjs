// Runs a swarm of the size given, and prints its memory and garbage as JSON.

import { garbageOf } from './garbage.mjs';
import { scene } from './scenes.mjs';
import { loadWatched } from './watched.mjs';

const SETTLING_FRAMES = 32;
const STEADY_FRAMES = 128;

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
