// Listeners for the model test, which do to each side the worst that they may.

import { refused } from '../../support/checks.mjs';

const MOST_LISTENERS = 3;

export function listen(game) {
  const { random, listeners } = game;
  if (listeners.length === MOST_LISTENERS) return stop(game, random.pick(listeners));
  const [event, react] = [random.pick(['begin', 'end']), reaction(game)];
  const entry = { event };
  entry.sides = [0, 1].map((i) => (a, b) => {
    game.logs[i].push([event, a, b]);
    game.logs[i].push(react([game.world, game.twin][i], a, b, () => stopSide(game, entry, i)));
  });
  entry.stops = [game.world, game.twin].map((side, i) => side.on(event, entry.sides[i]));
  listeners.push(entry);
  game.count('on');
}

export function stop(game, entry) {
  for (const side of [0, 1]) stopSide(game, entry, side);
}

function stopSide({ listeners }, entry, side) {
  entry.stops[side]();
  if (listeners.includes(entry)) listeners.splice(listeners.indexOf(entry), 1);
}

function reaction(game) {
  const { random, values } = game;
  const [collider, position] = [values.ownShape(), values.point()];
  return random.pick([
    (side, a, b) => [side.data(a), side.data(b)],
    (side, a, b) => (a + b) % 5 === 0 && side.remove(b),
    (side, a, b) => (a + b) % 7 === 0 && [side.remove(a), side.remove(b), side.size < game.most && side.add(collider)],
    (side, a, b) => (a + b) % 31 === 0 && side.clear(),
    (side, a) => side.has(a) && side.setTransform(a, position),
    (side, a, b) => side.has(b) && side.set(b, { enabled: a % 2 === 0, data: a }),
    (side) => side.size < game.most && side.add(collider),
    (side) => side.raycast(position, [0, 1, 0]),
    (side) => side.nearestMany(position, 2),
    (side, a, b) => side.contacts([b, a]),
    (side, a, b) => side.impact(a, b),
    (_side, _a, _b, stopItself) => stopItself(),
    (side) => side.on('end', () => {})(),
    (side) => void (side === game.world && tryWhatIsForbidden(side, game.saves[0]?.[0])),
    (side, a) => {
      side.remove(a + 1);
      throw a;
    },
  ]);
}

function tryWhatIsForbidden(world, state) {
  const calls = [
    () => world.step(),
    () => world.update(1),
    () => world.save(state),
    () => world.load(state),
    () => world.dispose(),
  ];
  for (const call of calls) refused(call, 'invalid-state', /from a listener/);
}
