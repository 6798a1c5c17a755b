// What a save and a load cost, beside the step that they go with.

import { printTable, progress, timeCells, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { scene, sceneNames, stillSwarm } from '../scenes.mjs';
import { sweepcast } from '../sweepcast.mjs';
import { atLeastInAll, lead } from '../targets.mjs';
import { framePace, microsecondsEach, takeTurns } from '../timing.mjs';

/** A game keeps the states of its last few frames, so the one that it overwrites is no longer in the fastest cache. */
const STATES_KEPT = 8;

/** @param {import('../contender.mjs').Stage} stage */
function measure(stage) {
  const [playing, rewinding] = [sweepcast(stage), sweepcast(stage)];
  const { world, ids } = playing;
  const states = Array.from({ length: STATES_KEPT }, () => world.save());
  let frame = 0;
  /** @param {() => unknown} work */
  const findingNothing = (work) => () => {
    work();
    return 0;
  };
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

/** @type {import('../run.mjs').Section} */
export function run({ scenes, sizes }) {
  progress('rollback');
  const rows = chosenOr(sizes, [1000]).flatMap((size) =>
    chosenOr(scenes, sceneNames).map((name) => ({
      name: `${name}, ${whole(size)}`,
      timings: measure(scene(name, size)),
    })),
  );
  const amongStatics = { name: '100 among 10,000 statics', timings: measure(stillSwarm(100, 10_000)) };
  printTable(
    '## Rollback\n\nIn microseconds. The step is timed without the transforms going in.',
    [...rows, amongStatics].map(({ name, timings }) => ({ Scene: name, ...timeCells(timings) })),
  );
  const verdicts = ['Save, with reuse', 'Save, new'].map((save) =>
    atLeastInAll(`A step against: ${save}`, 1, rows, ({ timings }) => lead(timings, 'Step', save)),
  );
  return { verdicts };
}
