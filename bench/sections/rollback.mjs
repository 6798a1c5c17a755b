// What a save and a load cost, beside the step that they go with.

import { freeAll } from '../contender.mjs';
import { printTable, progress, timeCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { scene, sceneNames, stillSwarm } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atLeastInAll, lead } from '../targets.mjs';
import { framePace, microsecondsEach, takeTurns } from '../timing.mjs';

/** @import { Stage } from '../contender.mjs' */

/** A game keeps the states of its last few frames, so the one that it overwrites is no longer in the fastest cache. */
const STATES_KEPT = 8;

/** @param {() => unknown} work */
const findingNothing = (work) => () => {
  work();
  return 0;
};

/**
 * The calls by themselves. A save or a load may leave work for the next write or step, which `timeFrames` includes.
 * @param {Stage} stage
 */
function timeCalls(stage) {
  const [playing, rewinding] = [sweepcast(stage), sweepcast(stage)];
  const { world, ids } = playing;
  const states = Array.from({ length: STATES_KEPT }, () => world.save());
  let frame = 0;
  const turns = {
    Step: playing.step,
    'Save, with reuse': findingNothing(() => world.save(states[frame % STATES_KEPT])),
    'Save, new': findingNothing(() => world.save().dispose()),
    Load: findingNothing(() => rewinding.world.load(states[(frame + 1) % STATES_KEPT])),
    'The step after a load': rewinding.step,
  };
  const timings = takeTurns(turns, framePace(stage.shapes.length), () => {
    stage.advance();
    world.setTransforms(ids, stage.positions, stage.rotations);
    frame++;
  });
  for (const holder of [...states, world, rewinding.world]) holder.dispose();
  return microsecondsEach(timings, 1);
}

/**
 * Whole frames, each kind in a world of its own: the transforms going in, a step, and any save or load.
 * @param {Stage} stage
 */
function timeFrames(stage) {
  const [plain, reusing, renewing, rewinding] = Array.from({ length: 4 }, () => sweepcast(stage));
  const [reused, renewed] = [reusing, renewing].map(({ world }) =>
    Array.from({ length: STATES_KEPT }, () => world.save()),
  );
  let oldest = 0;
  const turns = {
    Frame: plain.frame,
    'With a save, reused': findingNothing(() => {
      reusing.frame();
      reusing.world.save(reused[oldest]);
    }),
    'With a save, new': findingNothing(() => {
      renewing.frame();
      renewed[oldest].dispose();
      renewed[oldest] = renewing.world.save();
    }),
    'After a load': findingNothing(() => {
      rewinding.world.load(reused[(oldest + 1) % STATES_KEPT]);
      rewinding.frame();
    }),
  };
  const timings = takeTurns(turns, framePace(stage.shapes.length), () => {
    stage.advance();
    oldest = (oldest + 1) % STATES_KEPT;
  });
  for (const state of [...reused, ...renewed]) state.dispose();
  freeAll({ plain, reusing, renewing, rewinding });
  return microsecondsEach(timings, 1);
}

/**
 * @param {string} name
 * @param {() => Stage} newStage
 */
function measure(name, newStage) {
  progress(`rollback: ${name}`);
  return { name, calls: timeCalls(newStage()), frames: timeFrames(newStage()) };
}

/** @type {import('../run.mjs').Section} */
export function run({ scenes, sizes }) {
  const rows = chosenOr(sizes, [1000]).flatMap((size) =>
    chosenOr(scenes, sceneNames).map((name) => measure(`${name}, ${whole(size)}`, () => scene(name, size))),
  );
  const amongStatics = [10_000, 100_000].map((statics) =>
    measure(`100 among ${whole(statics)} statics`, () => stillSwarm(100, statics)),
  );
  printTable(
    '## Rollback\n\nEach call by itself, in microseconds. The step is timed without the transforms going in.',
    [...rows, ...amongStatics].map(({ name, calls }) => ({ Scene: name, ...timeCells(calls) })),
  );
  printTable(
    'Whole frames, in microseconds: the transforms going in, a step, and the save or load. ' +
      'These include the work that a save or a load leaves for later.',
    [...rows, ...amongStatics].map(({ name, frames }) => ({ Scene: name, ...timeCells(frames) })),
  );
  const verdicts = ['Save, with reuse', 'Save, new'].map((save) =>
    atLeastInAll(`A step against: ${save}`, 1, rows, ({ calls }) => lead(calls, 'Step', save)),
  );
  return { verdicts };
}
