// A frame in each scene: transforms in, step, events out.

import { freeAll, mapValues } from '../contender.mjs';
import { jsGrid } from '../peers/js-grid.mjs';
import { parry } from '../peers/parry.mjs';
import { rapier } from '../peers/rapier.mjs';
import { printTable, progress, raceCells, times, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { scene, sceneNames } from '../scenes.mjs';
import { sweepcast, sweepcastOneByOne } from '../sweepcast.mjs';
import { atLeast, atLeastInAll, lead } from '../targets.mjs';
import { checkAgreement, framePace, geometricMean, mean, takeTurns } from '../timing.mjs';

/**
 * @import { Row } from '../run.mjs'
 * @typedef {Record<string, (scene: import('../scenes.mjs').Scene) => import('../contender.mjs').Contender>} Entrants
 */

const SIZES = [100, 1000, 10_000, 100_000];
/** From this size up, the targets are these leads. Below it, any lead will do. */
const LARGE = 10_000;
const MEAN_LEADS = { 'js-grid': 3, parry: 4.5, Rapier: 25 };
const WORST_LEADS = { 'js-grid': 1.5, parry: 2.5 };
const ONE_BY_ONE_LEAD = 8;

/** @type {Entrants} */
const PEERS = { 'js-grid': jsGrid, parry, Rapier: rapier };
if ('document' in globalThis) PEERS.PhysX = (await import('../peers/physx.mjs')).physx;

/**
 * @param {Entrants} entrants
 * @param {string} name
 * @param {number} size
 * @returns {Row}
 */
function raceScene(entrants, name, size) {
  progress(`frames: ${name}, ${whole(size)}`);
  const stage = scene(name, size);
  const contenders = mapValues(entrants, (enter) => enter(stage));
  const turns = mapValues(contenders, ({ frame }) => frame);
  const timings = takeTurns(turns, framePace(size), stage.advance);
  checkAgreement(timings, ['PhysX']);
  freeAll(contenders);
  return { name, size, timings };
}

/** @type {(rows: Row[], peer: string) => number[]} */
const leadsOver = (rows, peer) => rows.map(({ timings }) => lead(timings, peer));

/**
 * @param {string} title
 * @param {Row[]} rows
 */
function printFrames(title, rows) {
  const peers = Object.keys(rows[0].timings).slice(1);
  /** @param {(leads: number[]) => number} combine */
  const overall = (combine) => Object.fromEntries(peers.map((peer) => [peer, times(combine(leadsOver(rows, peer)))]));
  printTable(`## ${title}\n\nIn milliseconds. In brackets, how many times as long as Sweepcast.`, [
    ...rows.map(({ name, timings }) => ({
      Scene: name,
      Pairs: whole(mean(timings.Sweepcast.counts)),
      ...raceCells(timings),
    })),
    { Scene: 'Geometric mean', ...overall(geometricMean) },
    { Scene: 'Worst scene', ...overall((leads) => Math.min(...leads)) },
  ]);
}

/**
 * @param {string} work
 * @param {Row[]} rows
 * @param {Record<string, number>} leads By peer.
 */
function judgeWorst(work, rows, leads) {
  return Object.entries(leads).map(([peer, limit]) =>
    atLeastInAll(`${work}, against ${peer}`, limit, rows, ({ timings }) => lead(timings, peer)),
  );
}

/**
 * @param {string} work
 * @param {Row[]} rows
 */
function judgeLarge(work, rows) {
  const means = Object.entries(MEAN_LEADS).map(([peer, limit]) =>
    atLeast(`${work}, against ${peer}, geometric mean`, limit, geometricMean(leadsOver(rows, peer))),
  );
  return [...means, ...judgeWorst(work, rows, WORST_LEADS)];
}

/**
 * @param {string[]} names
 * @param {number} size
 */
function raceSize(names, size) {
  const work = `A frame of ${whole(size)}`;
  const frames = names.map((name) => raceScene({ Sweepcast: sweepcast, ...PEERS }, name, size));
  printFrames(work, frames);
  if (size >= LARGE) return { frames, verdicts: judgeLarge(work, frames) };

  // A race of its own, or one Sweepcast would warm the processor's caches for the other.
  const oneByOne = names.map((name) => raceScene({ Sweepcast: sweepcastOneByOne, parry, Rapier: rapier }, name, size));
  const slowWork = `${work} by \`setTransform\``;
  printFrames(slowWork, oneByOne);
  const anyLead = mapValues(PEERS, () => 1);
  const verdicts = [
    ...judgeWorst(work, frames, anyLead),
    ...judgeWorst(slowWork, oneByOne, { Rapier: ONE_BY_ONE_LEAD }),
  ];
  return { frames, verdicts };
}

/** @type {import('../run.mjs').Section} */
export function run({ scenes, sizes }) {
  const outcomes = chosenOr(sizes, SIZES).map((size) => raceSize(chosenOr(scenes, sceneNames), size));
  console.log("Rapier's step also does work for dynamics; parry is its collision library alone.\n");
  return { frames: outcomes.flatMap(({ frames }) => frames), verdicts: outcomes.flatMap(({ verdicts }) => verdicts) };
}
