// How time and memory grow, up to sizes well beyond a game's.

import { beside, figure, printTable, progress, whole } from '../report.mjs';
import { chosenOr } from '../run.mjs';
import { probe } from '../watched.mjs';

const SUBJECTS = [
  { subject: 'swarm', parts: 'Colliders in a swarm', usualSize: 1_000_000 },
  { subject: 'hull', parts: 'Points of a hull', usualSize: 100_000 },
];

/** @type {import('../run.mjs').Section} */
export function run({ sizes }) {
  for (const { subject, parts, usualSize } of SUBJECTS) {
    for (const size of chosenOr(sizes, [usualSize])) {
      progress(`growth: ${subject}, ${whole(size)}`);
      const tenth = Math.round(size / 10);
      const [small, large] = [tenth, size].map((count) => probe('growth-probe.mjs', subject, count));
      const rows = Object.keys(small).map((work) => ({
        [parts]: work,
        [whole(tenth)]: figure(small[work]),
        [whole(size)]: beside(large[work], small[work]),
      }));
      printTable(`## Growth of a ${subject}`, rows);
    }
  }
  return { verdicts: [] };
}
