// Plays seeded random sequences of every public call on a World and on its brute-force twin.
// MODEL_SEEDS sets how many sequences each size of world gets.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'sweepcast';
import { near, pairNames, xyz } from '../support/checks.mjs';
import { refuse } from '../support/model-refusals.mjs';
import { valuesFrom } from '../support/model-values.mjs';
import { seeded } from '../support/random.mjs';
import { mayPair, Twin } from '../support/twin.mjs';
import { isConvex, UNFIT } from '../support/twin-motion.mjs';

const SEEDS = Number(process.env.MODEL_SEEDS ?? 8);
const CALLS = 500;
const CANVAS = { getBoundingClientRect: () => ({ left: 30, top: 40, width: 200, height: 200 }) };

class Game {
  world = new World();
  twin = new Twin();
  /** What each side's listeners were told, and what they then did. */
  logs = [[], []];
  stops = [];
  open = new Set();
  saves = [];
  called = new Set();

  constructor(seed, most) {
    this.random = seeded(seed);
    this.values = valuesFrom(this.random, 1 + Math.cbrt(most));
    this.most = most;
    this.world.on('begin', (a, b) => this.#track(`${a}-${b}`, true));
    this.world.on('end', (a, b) => this.#track(`${a}-${b}`, false));
  }

  liveId = () => this.random.pick([...this.twin.ids()]);
  anyId = () => (this.random.chance(0.7) && this.liveId()) || Math.floor(this.random.between(0, 3 * this.most + 5));

  /** Makes a call on both sides, and returns both outcomes. */
  outcomes(method, ...args) {
    this.called.add(method);
    return [this.world, this.twin].map((side) => {
      try {
        return side[method](...args);
      } catch (error) {
        if (error.code === 'unsupported') return { thrown: error.code };
        if (/^(swept|a collider to move) /.test(error.message)) return { thrown: UNFIT };
        if (error instanceof Error) throw error;
        return { thrown: error };
      }
    });
  }

  both(method, ...args) {
    const [actual, expected] = this.outcomes(method, ...args);
    assert.deepEqual(actual, expected, `${method} ${JSON.stringify(args)}`);
    assert.deepEqual(this.logs[0].splice(0), this.logs[1].splice(0));
  }

  /** The twin's pick goes through a direction normalised twice, so the last bits may differ. */
  bothNearly(method, ...args) {
    const [actual, expected] = this.outcomes(method, ...args).map((hits) => [hits ?? []].flat());
    assert.deepEqual(
      actual.map(({ id }) => id),
      expected.map(({ id }) => id),
      `${method} ${JSON.stringify(args)}`,
    );
    for (const [i, hit] of actual.entries())
      for (const key of ['distance', 'point', 'normal']) near(hit[key], expected[i][key], 1e-6);
  }

  snapshot() {
    const { world } = this;
    return [world.tickRate, world.stats, [...world.ids()].map((id) => [id, world.get(id), world.bounds(id)])];
  }

  #track(pair, begins) {
    // An error here would be rethrown by the step, and fail the test there.
    assert.equal(this.open.has(pair), !begins, `${pair} ${begins ? 'began twice' : 'ended without beginning'}`);
    this.open[begins ? 'add' : 'delete'](pair);
  }
}

/** A batch of ids, with repeats and skipped rows, and a maker of its columns. */
function batch({ random, liveId, twin }) {
  const ids = Array.from(
    { length: random.pick([0, 1, 3, twin.size + 2]) },
    () => (random.chance(0.9) && liveId()) || 0,
  );
  const column = (make) =>
    random
      .pick([Array, Float32Array, Float64Array])
      .from([...ids, 0].flatMap((id) => make().map((value) => (id ? value : Number.NaN))));
  return [random.pick([Array, Uint32Array]).from(ids), column];
}

const add = (game) =>
  game.twin.size < game.most &&
  game.both('add', { ...game.values.placed(game.values.shape()), ...game.values.extras() });
const withLiveId = (move) => (game) => game.twin.size > 0 && move(game, game.liveId(), game.values);
const pixel = ({ random }) => random.between(-10, 210);
const options = (game) => game.values.options(game.anyId);
/** Most often one that touches the other. */
const partnerOf = (game, id) =>
  game.random.pick([game.liveId(), ...game.twin.overlap(game.twin.colliders.get(id), { exclude: id })]);

const MOVES = [
  ...Array(4).fill(add),
  ...Array(3).fill((game) => game.both('step')),
  (game) => game.both('update', game.random.pick([0, 1 / 60, 0.04, 0.33])),
  (game) => game.both('remove', game.anyId()),
  (game) => game.both('has', game.anyId()),
  (game) => game.both('data', game.anyId()),
  (game) => game.both('ids'),
  (game) => game.random.chance(0.05) && game.both('clear'),
  (game) => {
    game.world.tickRate = game.twin.tickRate = game.random.pick([20, 60, 7.5]);
  },
  withLiveId((game, id, values) => game.both('set', id, { ...values.transform(), ...values.extras() })),
  withLiveId((game, id, values) => game.both('set', id, values.shape())),
  withLiveId((game, id, values) => game.both('set', id, values.field(game.twin.colliders.get(id)))),
  (game) => game.random.chance(0.3) && game.values.replaceGeometry(),
  withLiveId((game, id) => game.both('getPosition', id)),
  withLiveId((game, id, values) => game.both('setTransform', id, values.point())),
  withLiveId((game, id, values) => game.both('setTransform', id, values.point(), values.rotation(), values.scale())),
  withLiveId((game, id, values) => game.both('setMatrix', id, values.matrix())),
  withLiveId(function matchesAFreshCollider(game, id) {
    const fresh = new World();
    const copy = fresh.add(game.twin.colliders.get(id));
    assert.deepEqual([game.world.get(id), game.world.bounds(id)], [fresh.get(copy), fresh.bounds(copy)]);
    assert.deepEqual(fresh.get(fresh.add(game.world.get(id))), fresh.get(copy));
    fresh.dispose();
    game.called.add('get').add('bounds').add('dispose');
  }),
  (game) => {
    const [ids, column] = batch(game);
    const { point, rotation, scale } = game.values;
    const hasMatrix = [...ids].some((id) => game.twin.colliders.get(id)?.matrix);
    const choices = [
      [],
      [column(rotation), column(scale)],
      ...(hasMatrix ? [] : [[column(rotation)], [undefined, column(scale)]]),
    ];
    game.both('setTransforms', ids, column(point), ...game.random.pick(choices));
  },
  (game) => {
    const [ids, column] = batch(game);
    if (game.random.chance(0.3)) game.both('setMatrices', ids, column(game.values.matrix));
  },
  ...['raycast', 'raycastAll'].map(
    (method) => (game) => game.both(method, game.values.point(), game.values.direction(), options(game)),
  ),
  ...['pick', 'pickAll'].map(
    (method) => (game) => game.bothNearly(method, pixel(game), pixel(game), game.values.camera(), options(game)),
  ),
  (game) =>
    game.bothNearly('pickEvent', { clientX: 30 + pixel(game), clientY: 40 + pixel(game) }, CANVAS, {
      ...game.values.camera(),
      viewport: undefined,
    }),
  (game) => {
    const [rays, lists] = game.values.rays();
    game.both('raycastMany', rays, { ...options(game), ...lists });
  },
  (game) => game.both('overlap', game.values.placed(game.values.shape()), options(game)),
  (game) => game.both('nearest', game.values.point(), options(game)),
  (game) => game.both('nearestMany', game.values.point(), game.random.pick([0, 1, 3, 1000]), options(game)),
  (game) => game.both('shapecast', game.values.placed(game.values.castShape()), game.values.direction(), options(game)),
  (game) => game.both('pickRect', ...[game, game, game, game].map(pixel), game.values.camera(), options(game)),
  withLiveId((game, id) => game.both('contact', id, partnerOf(game, id))),
  withLiveId((game, id) => game.both('contacts', [id, partnerOf(game, id), game.anyId(), game.anyId(), id, id])),
  withLiveId((game, id, values) => game.both('teleport', id, values.point())),
  withLiveId((game, id, values) => {
    game.both('teleport', id, game.world.getPosition(id));
    game.both('move', id, values.direction(), options(game));
  }),
  withLiveId(walkOn),
  (game) => {
    const pairs = [...game.open].map((name) => name.split('-').map(Number));
    for (const [a, b] of [...pairs, [game.anyId(), game.anyId()]])
      game.both(
        'impact',
        ...game.random.pick([
          [a, b],
          [b, a],
        ]),
      );
  },
  (game) => {
    const [actual, expected] = game.outcomes('debugLines', options(game));
    assert.deepEqual(actual.sort(), expected.sort());
  },
  save,
  load,
  listen,
  refuse,
];

function save(game) {
  const slot = game.random.pick([0, 1, 2]);
  game.saves[slot] = [game.world.save(game.saves[slot]?.[0]), game.twin.save(), [...game.open]];
  game.called.add('save');
}

function load(game) {
  const saved = game.saves[game.random.pick([0, 1, 2, 3, 4, 5])];
  if (!saved) return;
  game.world.load(saved[0]);
  game.twin.load(saved[1]);
  game.open = new Set(saved[2]);
  game.called.add('load');
}

/** A move that carries on from the last, of which the twin knows only what it may name. */
function walkOn({ world, twin }, id, values) {
  const walker = twin.colliders.get(id);
  if (!isConvex(walker)) return;
  const { position, ground, hits } = world.move(id, values.direction(), { stepHeight: 0.5, snapToGround: 0.5 });
  twin.teleport(id, position);
  for (const hit of ground ? [ground, ...hits] : hits) {
    const other = twin.colliders.get(hit.id);
    assert.ok(hit.id !== id && !other.sensor && mayPair(walker, other));
    near(Math.hypot(...xyz(hit.normal)), 1);
  }
}

function listen(game) {
  const { random, values } = game;
  if (game.stops.length > 2) return game.stops.splice(0, 2).map((stop) => stop());
  const [collider, position] = [values.ownShape(), values.point()];
  const react = random.pick([
    (side, a) => side.has(a) && side.data(a),
    (side, a, b) => (a + b) % 5 === 0 && side.remove(b),
    (side, a) => side.has(a) && side.setTransform(a, position),
    (side) => side.size < game.most && side.add(collider),
    (side) => side.raycast(position, [0, 1, 0]),
    (side) => side.nearestMany(position, 2),
    (side, a, b) => side.contacts([b, a]),
    (side, a, b) => side.impact(a, b),
    (_, a) => {
      throw a;
    },
  ]);
  const event = random.pick(['begin', 'end']);
  const stops = [game.world, game.twin].map((side, i) =>
    side.on(event, (a, b) => game.logs[i].push([event, a, b]) && game.logs[i].push(react(side, a, b))),
  );
  game.stops.push(...stops);
  game.called.add('on');
}

function play(game) {
  for (let i = 0; i < game.most / 2; i++) add(game);
  for (let call = 0; call < CALLS; call++) {
    game.random.pick(MOVES)(game);
    assert.equal(game.world.size, game.twin.size);
  }
  for (const stop of game.stops) stop();
  assert.deepEqual(pairNames(game.world.step().pairs).sort(), [...game.open].sort());
  game.world.clear();
  game.world.step();
  assert.equal(game.open.size, 0, 'every begin gets one end');
}

const called = new Set();

for (const most of [0, 1, 2, 3, 12, 70]) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    test(`a world of up to ${most} colliders agrees with brute force, seed ${seed}`, () => {
      const game = new Game(1000 * seed + most, most);
      play(game);
      for (const method of game.called) called.add(method);
    });
  }
}

test('the model makes every public call', () => {
  const methods = Object.entries(Object.getOwnPropertyDescriptors(World.prototype)).filter(
    ([name, { value }]) => value && name !== 'constructor',
  );
  assert.deepEqual([...called].sort(), methods.map(([name]) => name).sort());
});
