import { ask, Question, World } from '#core';
import { checked } from './refusal.js';
import { arrays, STEP_WORDS } from './staging.js';

/** A new world in the module, for a `World` or a state. */
export function newCore(maxPairs: number): World {
  // Throws before `init`, and makes sure that there is a buffer for results.
  arrays(STEP_WORDS);
  checked(ask(Question.Room));
  return new World(maxPairs);
}
