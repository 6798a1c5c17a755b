// A frame of a whole game in a real level: transforms in, then pairs, bullets and rays out.

import { freeAll, mapValues } from '../contender.mjs';
import { crashcat } from '../game/crashcat.mjs';
import { jolt } from '../game/jolt.mjs';
import { rapier } from '../game/rapier.mjs';
import { COUNTS } from '../game/rules.mjs';
import { sweepcast } from '../game/sweepcast.mjs';
import { recordGame } from '../game-scene.mjs';
import { absenceOf, loadLevel } from '../levels.mjs';
import { printTable, progress, raceCells, whole } from '../report.mjs';
import { atLeast, atMost, lead } from '../targets.mjs';
import { checkAgreement, mean, takeTurns } from '../timing.mjs';

/**
 * @import { Findings, Game } from '../game/rules.mjs'
 * @typedef {Record<string, Findings[]>} Logs What each contender found in each frame.
 */

const [LEVEL, SCALE] = ['pandora.obj', 0.1];
const PEERS = { Rapier: rapier, Jolt: jolt, crashcat };
const PACE = { warmUp: 40, blocks: 13, blockLength: 16 };
/** How many times as long as the median frame the 99th percentile may be. */
const SPIKE = 2;

/** @type {[keyof Findings, string][]} */
const HEADINGS = [
  ['pairs', 'Pairs'],
  ['bulletHits', 'Bullet hits'],
  ['rayHits', 'Ray hits'],
];

/** @param {Game} game */
function raceGame(game) {
  const players = mapValues({ Sweepcast: sweepcast, ...PEERS }, (enter) => ({
    ...enter(game),
    log: /** @type {Findings[]} */ ([]),
  }));
  const turns = mapValues(players, ({ play, log }) => () => {
    const findings = play(game.frames[log.length]);
    log.push(findings);
    return findings.pairs;
  });
  const timings = takeTurns(turns, PACE);
  freeAll(players);
  return { timings, logs: mapValues(players, ({ log }) => log) };
}

/**
 * Each count is checked alone, or the many pairs would hide a disagreement about the few bullet hits.
 * @param {Logs} logs
 */
function checkFindings(logs) {
  for (const [key, heading] of HEADINGS) {
    const named = Object.entries(logs).map(([name, log]) => [
      `${name} (${heading.toLowerCase()})`,
      { counts: log.map((findings) => findings[key]) },
    ]);
    checkAgreement(Object.fromEntries(named));
  }
}

/** @param {Findings[]} log */
const countCells = (log) =>
  Object.fromEntries(HEADINGS.map(([key, heading]) => [heading, whole(mean(log.map((findings) => findings[key])))]));

/** @param {Game} game */
function captionOf({ level }) {
  const { capsules, hulls, props, bullets, rays } = mapValues(COUNTS, whole);
  const place = `\`${LEVEL}\`, of ${whole(level.indices.length / 3)} triangles`;
  const cast = `${capsules} capsules, ${hulls} moving hulls, ${props} still props, ${bullets} bullets and ${rays} rays`;
  const key = 'In milliseconds a frame. In brackets, how many times as long as Sweepcast.';
  return `## A game\n\n${cast} a frame, in ${place}. ${key}`;
}

/** @type {import('../run.mjs').Section} */
export async function run() {
  if (absenceOf(LEVEL)) {
    console.log(`Skipped the game: ${absenceOf(LEVEL)}.\n`);
    return { verdicts: [] };
  }
  progress(`game: ${LEVEL}`);
  const geometry = (await loadLevel(LEVEL)).scale(SCALE, SCALE, SCALE);
  const game = recordGame(geometry, PACE.warmUp + PACE.blocks * PACE.blockLength);
  const { timings, logs } = raceGame(game);
  checkFindings(logs);
  printTable(captionOf(game), [{ ...countCells(logs.Sweepcast), ...raceCells(timings) }]);
  const { time, p99 } = timings.Sweepcast;
  return {
    verdicts: [
      ...Object.keys(PEERS).map((peer) => atLeast(`A frame of the game, against ${peer}`, 1, lead(timings, peer))),
      atMost("The game's 99th percentile, against its median frame", SPIKE, p99 / time),
    ],
  };
}
