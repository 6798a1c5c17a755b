// Geometries and states as bytes, the cost of a save, and rays at the past.

import Rapier from '@dimforge/rapier3d-simd-compat';
import { createGeometry, geometryFromBytes, stateFromBytes, World } from '../../dist/index.js';
import { absenceOf, loadLevel, RAY_LEVELS } from '../levels.mjs';
import { rapier } from '../peers/rapier.mjs';
import { beside, printTable, progress, timeCells, whole } from '../report.mjs';
import { random, scene } from '../scenes.mjs';
import { spawner } from '../spawner.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atLeast, atLeastInAll, atMost, lead } from '../targets.mjs';
import { framePace, microsecondsEach, roundPace, takeTurns } from '../timing.mjs';
import { meshOf } from '../walkers.mjs';
import { probe } from '../watched.mjs';

const [MOVERS, TICKS, RAYS] = [1000, 32, 100];

/**
 * @param {Record<string, () => unknown>} jobs
 * @param {import('../timing.mjs').Pace} pace
 * @param {() => void} [prepare]
 */
function timed(jobs, pace, prepare, calls = 1) {
  const turns = Object.entries(jobs).map(([name, job]) => [name, () => Number(job() !== undefined)]);
  return microsecondsEach(takeTurns(Object.fromEntries(turns), pace, prepare), calls);
}

/** @param {string} name */
async function raceOpening(name) {
  const mesh = meshOf(await loadLevel(name));
  const bytes = createGeometry(mesh).toBytes();
  const jobs = { Opening: () => geometryFromBytes(bytes).dispose(), Building: () => createGeometry(mesh).dispose() };
  return { name: `\`${name}\``, size: bytes.length, timings: timed(jobs, roundPace(31, 30)) };
}

function raceSaves() {
  const saving = (/** @type {number} */ statics) => {
    const { world, spawn } = spawner(statics);
    const ring = Array.from({ length: 16 }, () => world.save());
    let frame = 0;
    return () => {
      world.save(ring[frame++ % ring.length]);
      spawn();
    };
  };
  return timed({ '1,000': saving(1000), '100,000': saving(100_000) }, framePace(1000));
}

/** Rapier's snapshot has its broad phase too, which Sweepcast builds at the next step. So reading includes that step. */
function raceSnapshots() {
  const stage = scene('swarm', 10_000);
  const [ours, theirs, joiner] = [sweepcast(stage), rapier(stage), new World()];
  for (const { frame } of [ours, theirs]) frame();
  const write = () => {
    const state = ours.world.save();
    const bytes = state.toBytes();
    state.dispose();
    return bytes;
  };
  const [bytes, snapshot] = [write(), theirs.world.takeSnapshot()];
  const reads = {
    Sweepcast() {
      const state = stateFromBytes(bytes);
      joiner.clear();
      joiner.load(state);
      joiner.step();
      state.dispose();
    },
    Rapier: () => Rapier.World.restoreSnapshot(snapshot).free(),
  };
  const writing = timed({ Sweepcast: write, Rapier: () => theirs.world.takeSnapshot() }, roundPace(15, 5));
  return { sizes: [bytes.length, snapshot.length], writing, reading: timed(reads, roundPace(15, 5)) };
}

/** Each frame has new rays, and each ray at the past has a moment of its own. */
function raceHistory() {
  const [stage, next] = [scene('swarm', MOVERS), random(11)];
  const [plain, keeping] = [sweepcast(stage), sweepcast(stage, { history: TICKS })];
  const frames = timed({ Frame: plain.frame, 'With a history': keeping.frame }, framePace(MOVERS), () =>
    stage.advance(),
  );
  const anywhere = () => keeping.world.getPosition(1 + Math.floor(next() * MOVERS));
  /** @type {{ origin: import('../../dist/index.js').Vec3, direction: number[], now: object, past: object }[]} */
  let shots = [];
  const prepare = () => {
    stage.advance();
    for (const { frame } of [plain, keeping]) frame();
    shots = Array.from({ length: RAYS }, () => {
      const [origin, direction] = [anywhere(), [next() - 0.5, next() - 0.5, next() - 0.5]];
      return {
        origin,
        direction,
        now: { inside: 'skip' },
        past: { inside: 'skip', at: keeping.world.tick - next() * (TICKS - 1) },
      };
    });
  };
  const jobs = {
    Now: () => shots.map(({ origin, direction, now }) => plain.world.raycast(origin, direction, now)),
    'At a past tick': () => shots.map(({ origin, direction, past }) => keeping.world.raycast(origin, direction, past)),
  };
  return { frames, rays: timed(jobs, framePace(MOVERS), prepare, RAYS) };
}

/** @type {import('../run.mjs').Section} */
export async function run() {
  progress('multiplayer');
  const levels = [];
  for (const name of RAY_LEVELS) {
    if (absenceOf(name)) console.log(`Skipped a level: ${absenceOf(name)}.\n`);
    else levels.push(await raceOpening(name));
  }
  const [saves, { sizes, writing, reading }, { frames, rays }] = [raceSaves(), raceSnapshots(), raceHistory()];
  const { alone, withRing } = probe('ring-probe.mjs');
  printTable(
    '## Opening a level\n\nIn microseconds.',
    levels.map(({ name, size, timings }) => ({ Level: name, KB: whole(size / 1000), ...timeCells(timings) })),
  );
  printTable('## A save and one spawn\n\nIn microseconds, by the number of statics.', [timeCells(saves)]);
  printTable('## The state of 10,000 movers as bytes', [
    { Work: 'KB', Sweepcast: whole(sizes[0] / 1000), Rapier: beside(sizes[1] / 1000, sizes[0] / 1000) },
    { Work: 'Writing, µs', ...timeCells(writing) },
    { Work: 'Reading, µs', ...timeCells(reading) },
  ]);
  printTable(`## A history of ${TICKS} ticks among 1,000 movers\n\nIn microseconds.`, [
    { ...timeCells(frames), ...timeCells(rays) },
  ]);
  const verdicts = [
    atMost('A save and one spawn among 100,000 statics, against among 1,000', 5, lead(saves, '100,000', '1,000')),
    atMost('That world with a ring of 16 states, against its memory alone', 1.5, withRing / alone),
    atLeast("A state's size, against Rapier's snapshot", 1, sizes[1] / sizes[0]),
    atLeast('Writing a state, against Rapier', 1, lead(writing, 'Rapier')),
    atLeast('Reading a state, against Rapier', 1, lead(reading, 'Rapier')),
    atMost('A ray at a past tick, against one now', 3, lead(rays, 'At a past tick', 'Now')),
    atMost('A frame with a history, against one without', 1.2, lead(frames, 'With a history', 'Frame')),
  ];
  if (levels.length > 0)
    verdicts.push(
      atLeastInAll('Opening a level, against building it', 5, levels, ({ timings }) =>
        lead(timings, 'Building', 'Opening'),
      ),
    );
  return { verdicts };
}
