// The server example's judge, tick by tick.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Range, TICKS_KEPT } from '../../examples/server/range.mjs';
import { near } from '../support/checks.mjs';

/** Plays until the ring of saves has been written over twice. */
function playedRange() {
  const range = new Range();
  return { range, snapshots: Array.from({ length: 2.5 * TICKS_KEPT }, () => range.advance()) };
}

test('a shot at the nearest target of any tick that is kept hits it where it was', () => {
  const { range, snapshots } = playedRange();
  const verdicts = snapshots.slice(-TICKS_KEPT).map(({ tick, targets: [{ name, x, z, radius }] }) => {
    const verdict = range.judge(tick, Math.atan2(x, z));
    assert.equal(verdict.past.name, name);
    near(verdict.past.distance, Math.hypot(x, z) - radius);
    return verdict;
  });
  assert.notEqual(verdicts[0].present?.name, verdicts[0].past.name);
  assert.deepEqual(verdicts.at(-1).present, verdicts.at(-1).past);
});

test('ticks that are too old, yet to come or not whole are refused', () => {
  const { range, snapshots } = playedRange();
  const { tick } = snapshots.at(-1);
  for (const bad of [tick - TICKS_KEPT, tick + 1, tick - 0.5, NaN])
    assert.throws(() => range.judge(bad, 0), RangeError);
  assert.throws(() => new Range().judge(-1, 0), RangeError);
});
