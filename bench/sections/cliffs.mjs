// Each cliff takes turns with its base.

import { init, World } from '../../dist/index.js';
import { CLIFFS } from '../cliffs.mjs';
import { freeAll, mapValues } from '../contender.mjs';
import { figure, printTable, progress, times } from '../report.mjs';
import { atMost } from '../targets.mjs';
import { roundPace, takeTurns } from '../timing.mjs';

/** Some cases alternate between two poses. */
const LEAST_CALLS = 2;
/** Long enough that a turn of ordinary steps includes the work that a world does only now and then. */
const LEAST_MILLISECONDS = 40;
const PACE = roundPace(5, 1);

await init();

/**
 * A call may take less than a microsecond or a tenth of a second, so the calls in a turn are doubled until it is long
 * enough to time.
 * @param {import('../cliffs.mjs').Setup} setup
 */
function repeaterOf(setup) {
  const world = new World();
  const work = setup(world);
  let [made, calls] = [0, LEAST_CALLS];
  const turn = () => {
    for (let i = 0; i < calls; i++) work(made++);
    return calls;
  };
  // A median, since the first turn also builds the world's index.
  while (takeTurns({ turn }, roundPace(3, 0)).turn.time < LEAST_MILLISECONDS) calls *= 2;
  return { turn, calls, free: () => world.dispose() };
}

/** @param {import('../cliffs.mjs').Cliff} cliff */
function measure({ work, limit, setups }) {
  progress(`cliffs: ${work}`);
  const repeaters = mapValues(setups, repeaterOf);
  const turns = mapValues(repeaters, ({ turn }) => turn);
  const timings = takeTurns(turns, PACE);
  freeAll(repeaters);
  const [base, time] = ['Base', 'Case'].map((side) => (1000 * timings[side].time) / repeaters[side].calls);
  return { work, limit, base, time };
}

/** @type {import('../run.mjs').Section} */
export function run() {
  const rows = CLIFFS.map(measure);
  printTable(
    '## Cliffs\n\nIn microseconds. The base is what a case is set against.',
    rows.map(({ work, limit, base, time }) => ({
      Work: work,
      Base: figure(base),
      Case: figure(time),
      Ratio: times(time / base),
      Target: times(limit),
    })),
  );
  return { verdicts: rows.map(({ work, limit, base, time }) => atMost(work, limit, time / base)) };
}
