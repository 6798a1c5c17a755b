// Races the built package against its peers, in one run. Arguments choose scenes and sizes: `pile field 1000`, `all`.
//
// The contenders take turns frame by frame. A figure is the median of the means of blocks of 16 frames: a plain median
// would hide work that a library does every few frames.

import { jsGrid } from './peers/js-grid.mjs';
import { parry } from './peers/parry.mjs';
import { rapier } from './peers/rapier.mjs';
import { scene as makeScene, sceneNames } from './scenes.mjs';
import { sweepcast } from './sweepcast.mjs';
import { medians, printCells, printRow, takeTurns } from './timing.mjs';

const ENTRANTS = { Sweepcast: sweepcast, 'js-grid': jsGrid, parry, Rapier: rapier };
const FRAMES_IN_A_BLOCK = 16;
const RAYS = 10_000;
const RAY_ROUNDS = 7;

/**
 * @param {string} name
 * @param {number} count
 */
async function race(name, count) {
  const scene = makeScene(name, count);
  /** @type {import('./contender.mjs').Contender[]} */
  const contenders = [];
  for (const enter of Object.values(ENTRANTS)) contenders.push(await enter(scene));
  /** @param {(contender: import('./contender.mjs').Contender) => number} work Returns a count. */
  const timeEach = (work) =>
    takeTurns(Object.fromEntries(Object.keys(ENTRANTS).map((entrant, i) => [entrant, () => work(contenders[i])])));

  const block = () => {
    const means = contenders.map(() => 0);
    for (let frame = 0; frame < FRAMES_IN_A_BLOCK; frame++) {
      scene.advance();
      for (const [i, time] of timeEach(({ frame }) => frame()).entries()) means[i] += time / FRAMES_IN_A_BLOCK;
    }
    return means;
  };
  const title = `${name}, ${count.toLocaleString('en')}`;
  printRow(title, 'frame, ms', medians(Math.max(3, Math.min(101, Math.round(150_000 / count))), block));
  const rays = scene.rays(RAYS);
  const castAll = () => timeEach(({ cast }) => cast(rays)).map((time) => (1000 * time) / RAYS);
  printRow(title, 'ray, µs', medians(RAY_ROUNDS, castAll));
  for (const { free } of contenders) free?.();
}

const words = process.argv.slice(2).flatMap((word) => (word === 'all' ? sceneNames : word));
const names = words.filter((word) => sceneNames.includes(word));
const counts = words.filter((word) => !sceneNames.includes(word)).map(Number);
if (!counts.every((count) => Number.isInteger(count) && count >= 10 && count <= 1e6)) {
  console.error(`Give sizes from 10 to 1000000, and "all" or any of these scenes: ${sceneNames.join(', ')}.`);
  process.exit(1);
}

console.log('A frame is: transforms in, step, events out. In brackets, how many times as long as Sweepcast.');
console.log("Rapier's step also does work for dynamics; parry is its collision library alone.\n");
printCells(['Scene', 'Work', ...Object.keys(ENTRANTS)]);
for (const count of counts.length > 0 ? counts : [10_000, 100_000]) {
  for (const name of names.length > 0 ? names : ['swarm']) await race(name, count);
}
