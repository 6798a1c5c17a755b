// Runs the chosen sections, in Node or in a browser.

import { printVerdicts } from './targets.mjs';

/**
 * What to run. An empty list leaves a section with its usual scenes, worlds, levels or sizes.
 * @typedef {object} Choice
 * @property {string[]} sections
 * @property {string[]} scenes
 * @property {string[]} worlds
 * @property {string[]} levels
 * @property {number[]} sizes
 *
 * @typedef {{ name: string, size: number, timings: Record<string, import('./timing.mjs').Timing> }} Row
 * @typedef {{ verdicts: import('./targets.mjs').Verdict[], frames?: Row[] }} Outcome
 * @typedef {(choice: Choice) => Outcome | Promise<Outcome>} Section Prints its tables.
 */

/**
 * Loaded on demand, since some need Node and others are slow to load.
 * @type {Record<string, () => Promise<{ run: Section }>>}
 */
const SECTIONS = {
  game: () => import('./sections/game.mjs'),
  frames: () => import('./sections/frames.mjs'),
  shapes: () => import('./sections/shapes.mjs'),
  placement: () => import('./sections/placement.mjs'),
  rays: () => import('./sections/rays.mjs'),
  levels: () => import('./sections/levels.mjs'),
  walking: () => import('./sections/walking.mjs'),
  animation: () => import('./sections/animation.mjs'),
  terrain: () => import('./sections/terrain.mjs'),
  picking: () => import('./sections/picking.mjs'),
  hover: () => import('./sections/hover.mjs'),
  scaling: () => import('./sections/scaling.mjs'),
  cliffs: () => import('./sections/cliffs.mjs'),
  hulls: () => import('./sections/hulls.mjs'),
  build: () => import('./sections/build.mjs'),
  churn: () => import('./sections/churn.mjs'),
  messy: () => import('./sections/messy.mjs'),
  rollback: () => import('./sections/rollback.mjs'),
  multiplayer: () => import('./sections/multiplayer.mjs'),
  memory: () => import('./sections/memory.mjs'),
  growth: () => import('./sections/growth.mjs'),
  worlds: () => import('./sections/worlds.mjs'),
};

/**
 * Returns the rows of the frames, for the chart.
 * @param {Choice} choice
 */
export async function runSections(choice) {
  /** @type {Outcome[]} */
  const outcomes = [];
  for (const name of choice.sections) outcomes.push(await (await SECTIONS[name]()).run(choice));
  const isNarrowed = [choice.scenes, choice.worlds, choice.levels, choice.sizes].some((list) => list.length > 0);
  const verdicts = outcomes.flatMap(({ verdicts }) => verdicts);
  printVerdicts(verdicts, isNarrowed);
  return outcomes.flatMap(({ frames = [] }) => frames);
}

export const sectionNames = Object.keys(SECTIONS);

/**
 * @template T
 * @param {T[]} chosen
 * @param {T[]} usual
 */
export const chosenOr = (chosen, usual) => (chosen.length > 0 ? chosen : usual);
