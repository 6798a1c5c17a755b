// A World and its brute-force twin, which are given the same calls.

import assert from 'node:assert/strict';
import { inspect, isDeepStrictEqual } from 'node:util';
import { World } from 'sweepcast';
import { near } from '../../support/checks.mjs';
import { seeded } from '../../support/random.mjs';
import { valuesFrom } from './model-values.mjs';
import { TOO_MANY_PAIRS, Twin } from './twin.mjs';
import { UNFIT } from './twin-motion.mjs';

export class Game {
  /** What each side's listeners were told, and what they then did. */
  logs = [[], []];
  /** Each has an `event`, a listener for each side, and the ways to stop them. */
  listeners = [];
  open = new Set();
  saves = [];
  outs = {};
  /** How many times each method of the World has been called and checked. */
  calls = new Map();

  constructor(seed, most) {
    this.random = seeded(seed);
    this.values = valuesFrom(this.random, 1 + Math.cbrt(most));
    this.most = most;
    this.twin = new Twin(this.random.pick([undefined, undefined, undefined, most]));
    this.#makeWorld();
  }

  count(...methods) {
    for (const method of methods) this.calls.set(method, (this.calls.get(method) ?? 0) + 1);
  }

  /** Carries on in a new World, by a save and a load. The twin is not told. */
  emigrate() {
    const state = this.world.save();
    this.world.dispose();
    this.#makeWorld();
    this.world.load(state);
    state.dispose();
    for (const { event, sides, stops } of this.listeners) stops[0] = this.world.on(event, sides[0]);
    this.count('save', 'dispose', 'load');
  }

  liveId = () => this.random.pick([...this.twin.ids()]);
  anyId = () => (this.random.chance(0.7) && this.liveId()) || Math.floor(this.random.between(0, 3 * this.most + 5));

  /** Makes a call on both sides, and returns both outcomes. */
  outcomes(method, ...args) {
    this.count(method);
    return [this.world, this.twin].map((side) => {
      try {
        return side[method](...args);
      } catch (error) {
        if (error.code === 'unsupported') return { thrown: error.code };
        if (/maxPairs/.test(error.message)) return { thrown: TOO_MANY_PAIRS };
        if (/^(swept|a collider to move|(a\.)?solid) /.test(error.message)) return { thrown: UNFIT };
        if (error instanceof Error) throw error;
        return { thrown: error };
      }
    });
  }

  both(method, ...args) {
    const [actual, expected] = this.outcomes(method, ...args);
    if (!isDeepStrictEqual(actual, expected))
      assert.deepEqual({ method, args, gives: actual }, { method, args, gives: expected });
    assert.deepEqual(this.logs[0].splice(0), this.logs[1].splice(0));
  }

  /** The twin's pick goes through a direction normalised twice, so the last bits may differ. */
  bothNearly(method, ...args) {
    const [actual, expected] = this.outcomes(method, ...args).map((hits) => [hits ?? []].flat());
    assert.deepEqual(
      actual.map(({ id }) => id),
      expected.map(({ id }) => id),
      `${method} ${inspect(args, { depth: 4 })}`,
    );
    for (const [i, hit] of actual.entries())
      for (const key of ['distance', 'point', 'normal']) near(hit[key], expected[i][key], 1e-6);
  }

  snapshot() {
    const { world } = this;
    return [world.tickRate, world.stats, [...world.ids()].map((id) => [id, world.get(id), world.bounds(id)])];
  }

  #makeWorld() {
    this.world = new World({ maxPairs: this.twin.maxPairs });
    this.world.on('begin', (a, b) => this.#track(`${a}-${b}`, true));
    this.world.on('end', (a, b) => this.#track(`${a}-${b}`, false));
  }

  #track(pair, begins) {
    // An error here would be rethrown by the step, and fail the test there.
    assert.equal(this.open.has(pair), !begins, `${pair} ${begins ? 'began twice' : 'ended without beginning'}`);
    this.open[begins ? 'add' : 'delete'](pair);
  }
}
