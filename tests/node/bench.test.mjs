// The benchmark's words and arithmetic. Nothing here is timed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sectionNames } from '../../bench/run.mjs';
import { checkAgreement, summarise } from '../../bench/timing.mjs';
import { parseWords } from '../../bench/words.mjs';

const EVERYTHING = {
  sections: sectionNames,
  scenes: [],
  worlds: [],
  levels: [],
  sizes: [],
  chromium: false,
  chart: false,
};
const CHOICES = {
  'frames swarm 10000': { sections: ['frames'], scenes: ['swarm'], sizes: [10_000] },
  'pile rays': { sections: ['rays'], scenes: ['pile'] },
  pile: { sections: ['frames'], scenes: ['pile'] },
  '1000 100 1000': { sections: ['frames'], sizes: [100, 1000] },
  'worlds lattice': { sections: ['worlds'], worlds: ['lattice'] },
  'lattice dungeon.obj': { sections: ['levels', 'worlds'], worlds: ['lattice'], levels: ['dungeon.obj'] },
  'walking nav_test.obj': { sections: ['walking'], levels: ['nav_test.obj'] },
  'all 1000': { sizes: [1000] },
  chart: { sections: ['frames'], sizes: [10_000], chart: true },
  'chart 100': { sections: ['frames'], sizes: [100, 10_000], chart: true },
  'all chart': { chart: true },
  chromium: {
    sections: sectionNames.filter((name) => !['levels', 'walking', 'memory', 'growth'].includes(name)),
    chromium: true,
  },
};

test('no words ask for everything', () => assert.deepEqual(parseWords([]), EVERYTHING));

for (const [words, choice] of Object.entries(CHOICES)) {
  test(`the words "${words}"`, () => assert.deepEqual(parseWords(words.split(' ')), { ...EVERYTHING, ...choice }));
}

test('an unknown word is refused with the list of known ones', () => {
  for (const word of ['swram', '', '0', '1e4', '100.5', '2000000', 'constructor']) {
    assert.throws(() => parseWords(['frames', word]), /does not know.*frames.*swarm.*lattice.*chromium.*Sizes/s);
  }
  assert.throws(() => parseWords(['chromium', 'memory']), /only in Node/);
});

test('a figure shows work that comes every few frames, and not one slow block', () => {
  assert.deepEqual(summarise([1, 1, 1, 5, 1, 1, 1, 5, 9, 9, 9, 50], 4), { time: 2, p99: 50 });
});

test('contenders must agree within 0.5%, and a late one with the frame before', () => {
  const against = (counts, late) => () =>
    checkAgreement({ ours: { counts: [1000, 2000, 1000] }, peer: { counts } }, late);
  assert.doesNotThrow(against([1005, 1990, 1000]));
  assert.throws(against([1020, 1980, 1000]), /peer differs from ours/);
  assert.doesNotThrow(against([0, 1000, 2000], ['peer']));
  assert.throws(against([1000, 2000, 1000], ['peer']));
});
