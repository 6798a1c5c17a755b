import { random } from '../../bench/scenes.mjs';

export function seeded(seed) {
  const unit = random(seed);
  const between = (low, high) => low + (high - low) * unit();
  const vector = (low, high) => [between(low, high), between(low, high), between(low, high)];
  return {
    unit,
    between,
    vector,
    chance: (share) => unit() < share,
    pick: (choices) => choices[Math.floor(unit() * choices.length)],
    /** Not of length 1. */
    rotation: () => [...vector(-1, 1), between(-1, 1)],
  };
}
