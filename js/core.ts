import { ask, Question, World } from '#core';
import { checked } from './refusal.js';
import { arrays, STEP_WORDS } from './staging.js';

/**
 * A new world in the module, for a `World` or a state.
 *
 * A dropped one is freed only by a full garbage collection, which JavaScript's own memory brings on and the module's
 * hardly does. So it holds on to its owner, whose weight then counts until both are freed.
 */
export function newCore(maxPairs: number, owner: object): World {
  // Throws before `init`, and makes sure that there is a buffer for results.
  arrays(STEP_WORDS);
  checked(ask(Question.Room));
  return Object.assign(new World(maxPairs), { owner });
}
