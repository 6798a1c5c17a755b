// Plays seeded random sequences of every public call on a World and on its brute-force twin.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { World } from 'sweepcast';
import { pairNames } from '../support/checks.mjs';
import { sized } from './support/length.mjs';
import { Game } from './support/model-game.mjs';
import { stop } from './support/model-listeners.mjs';
import { add, MOVES } from './support/model-moves.mjs';

const SIZES = [0, 1, 2, 3, 12, 70];
const CALLS = sized(24_000, 1_000_000);

/** Returns how many calls it has checked. */
function play(game, moves) {
  for (let i = 0; i < game.most / 2; i++) add(game);
  for (let move = 0; move < moves; move++) {
    game.random.pick(MOVES)(game);
    assert.equal(game.world.size, game.twin.size);
  }
  for (const listener of [...game.listeners]) stop(game, listener);
  const [last] = game.outcomes('step');
  if (last.pairs) assert.deepEqual(pairNames(last.pairs).sort(), [...game.open].sort());
  game.world.clear();
  game.world.step();
  assert.equal(game.open.size, 0, 'every begin gets one end');
  game.world.dispose();
  return [...game.calls.values()].reduce((sum, count) => sum + count);
}

const called = new Set();

for (const most of SIZES) {
  test(`a world of up to ${most} colliders agrees with brute force`, async (t) => {
    let [calls, seed] = [0, 0];
    while (calls < CALLS / SIZES.length) {
      const game = new Game(1000 * ++seed + most, most);
      try {
        calls += play(game, seed % 20 === 0 ? 5000 : 500);
      } catch (cause) {
        throw new Error(`seed ${seed}`, { cause });
      }
      for (const method of game.calls.keys()) called.add(method);
      // What has been dropped is freed only between turns.
      await nextTurn();
    }
    t.diagnostic(`${calls} calls in ${seed} sequences`);
  });
}

test('the model makes every public call', () => {
  const methods = Object.entries(Object.getOwnPropertyDescriptors(World.prototype)).filter(
    ([name, { value }]) => value && name !== 'constructor',
  );
  assert.deepEqual([...called].sort(), methods.map(([name]) => name).sort());
});
