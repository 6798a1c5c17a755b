// All that the model test may do next. Each move takes a `Game`.

import assert from 'node:assert/strict';
import { World } from 'sweepcast';
import { near, xyz } from '../../support/checks.mjs';
import { listen } from './model-listeners.mjs';
import { refuse } from './model-refusals.mjs';
import { mayPair } from './twin.mjs';
import { isConvex, isSkin } from './twin-motion.mjs';

const CANVAS = { getBoundingClientRect: () => ({ left: 30, top: 40, width: 200, height: 200 }) };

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

export const add = (game) =>
  game.twin.size < game.most &&
  game.both('add', { ...game.values.placed(game.values.shape()), ...game.values.extras() });
const withLiveId = (move) => (game) => game.twin.size > 0 && move(game, game.liveId(), game.values);
const pixel = ({ random }) => random.between(-10, 210);
const options = (game) => game.values.options(game.anyId);
/** Most often one that touches the other. */
const partnerOf = (game, id) =>
  game.random.pick([game.liveId(), ...game.twin.overlap(game.twin.colliders.get(id), { exclude: id })]);

export const MOVES = [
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
    game.count('get', 'bounds');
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
  (game) => game.both('pickPolygon', Array(8).fill(game).map(pixel), game.values.camera(), options(game)),
  (game) => game.both('isBlocked', game.values.point(), game.values.point(), options(game)),
  withLiveId((game, id) => game.both('contact', id, partnerOf(game, id))),
  withLiveId((game, id) => game.both('distance', id, game.liveId(), options(game))),
  withLiveId((game, id) => {
    const { type, columns } = game.twin.colliders.get(id);
    const bit = () => game.random.pick([0, 1]);
    const patch = { row: 0, column: columns - 2, rows: 2, columns: 2, heights: [0, 0, 0, 0].map(bit), holes: [bit()] };
    if (type === 'heightfield') game.both('setHeights', id, patch);
    if (type === 'voxels') game.both('setCells', id, { from: [0, 0, 0].map(bit), cells: bit() });
  }),
  withLiveId((game, id) => game.both('contacts', [id, partnerOf(game, id), game.anyId(), game.anyId(), id, id])),
  withLiveId((game, id, values) => game.both('teleport', id, values.point())),
  withLiveId((game, id, values) => {
    forgetMoves(game);
    game.both('move', id, values.direction(), options(game));
  }),
  withLiveId((game, id, values) => {
    forgetMoves(game);
    game.both('moveMany', [id, 0, game.liveId(), id], [0, 1, 2, 3].flatMap(values.direction), options(game));
  }),
  withLiveId((game, id, { matrix }) => {
    const pose = game.random.pick([{ bones: [0, 1, 2].flatMap(matrix) }, { morphs: [game.random.between(-1, 1)] }]);
    if (isSkin(game.twin.colliders.get(id))) game.both('setSkinPose', id, pose);
  }),
  (game) => game.random.chance(0.2) && game.both('shiftOrigin', game.random.vector(-1, 1).map(Math.round)),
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
  withLiveId(refill),
  (game) => game.random.chance(0.3) && game.emigrate(),
  save,
  load,
  listen,
  refuse,
];

/** The twin keeps no past, so every character forgets its own. */
function forgetMoves(game) {
  for (const walker of game.twin.walkers()) game.both('teleport', walker, game.world.getPosition(walker));
}

function save(game) {
  const slot = game.random.pick([0, 1, 2]);
  game.saves[slot] = [game.world.save(game.saves[slot]?.[0]), game.twin.save(), [...game.open]];
  game.count('save');
}

function load(game) {
  const saved = game.saves[game.random.pick([0, 1, 2, 3, 4, 5])];
  if (!saved) return;
  game.world.load(saved[0]);
  game.twin.load(saved[1]);
  game.open = new Set(saved[2]);
  game.count('load');
}

/** A move that carries on from the last, of which the twin knows only what it may name. */
function walkOn(game, id, values) {
  const { world, twin } = game;
  const walker = twin.colliders.get(id);
  if (!isConvex(walker)) return;
  const { position, ground, hits } = world.move(id, values.direction(), { stepHeight: 0.5, snapToGround: 0.5 });
  twin.endMove(id, position);
  game.count('move');
  for (const hit of ground ? [ground, ...hits] : hits) {
    const other = twin.colliders.get(hit.id);
    assert.ok(hit.id !== id && !other.sensor && mayPair(walker, other));
    near(Math.hypot(...xyz(hit.normal)), 1);
  }
}

/** An `out` that the last such call filled gives what a fresh result does. */
function refill(game, id, values) {
  const { world, outs } = game;
  const calls = {
    getPosition: [id],
    bounds: [id],
    raycast: [values.point(), values.direction(), options(game)],
    pick: [pixel(game), pixel(game), values.camera(), options(game)],
    overlap: [values.placed(values.shape()), options(game)],
    nearest: [values.point(), options(game)],
    nearestMany: [values.point(), game.random.pick([1, 5]), options(game)],
    shapecast: [values.placed(values.castShape()), values.direction(), options(game)],
  };
  const [method, args] = game.random.pick(Object.entries(calls));
  const [fresh, filled] = [world[method](...args), world[method](...args, outs[method])];
  // A reused hit keeps its `triangle` as undefined.
  assert.equal(JSON.stringify(filled), JSON.stringify(fresh), method);
  outs[method] ??= filled ?? undefined;
  if (filled) assert.equal(filled, outs[method]);
  game.count(method);
}
