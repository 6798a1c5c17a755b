// The rules of the playground's Walk, played without a page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { importPlayground } from '../support/playground-source.mjs';
import { seeded } from '../support/random.mjs';

const {
  Game,
  course,
  changed,
  gem,
  piece,
  target,
  zone,
  Ticker,
  TICK,
  IDLE,
  BODY,
  feetUnder,
  yawOf,
  ChaseCamera,
  LAYERS,
} = await importPlayground(
  ...[
    'game/game',
    'game/tick',
    'game/character',
    'game/gaze',
    'levels/course',
    'levels/level',
    'view/chase-camera',
  ].map((name) => `/src/walk/${name}.ts`),
);

const feet = (game) => feetUnder(game.character.position);
const ground = (game) => game.character.ground?.piece.entry.name;

function play(game, seconds, intent) {
  for (let tick = 0; tick < Math.round(seconds / TICK); tick++) game.tick({ ...IDLE, ...intent });
}

function playUntil(game, isDone, intentOf = () => ({})) {
  for (let tick = 0; !isDone(); tick++) {
    assert.ok(tick * TICK < 12, `never ${isDone}: at ${feet(game).toArray()} on ${ground(game)}`);
    play(game, TICK, intentOf());
  }
}

/** Walks to a spot, and waits there to land. */
function goTo(game, x, z, { jump = false } = {}) {
  const way = () => new Vector3(x, 0, z).sub(feet(game).setY(0));
  play(game, TICK, { jump });
  playUntil(
    game,
    () => way().length() < 0.2 && ground(game),
    () => {
      game.gaze.yaw = yawOf(way());
      return { forward: Math.min(way().length(), 1) };
    },
  );
}

function shootDown(game, number) {
  const mark = game.all('target')[number];
  playUntil(
    game,
    () => mark.isOn,
    () => {
      game.gaze.yaw = yawOf(mark.position.clone().sub(game.character.position));
      return { fire: true };
    },
  );
}

function gameOf(...pieces) {
  const floor = piece('ground', 'Floor', 'box', { size: [60, 1, 60] }, [0, -0.5, 0]);
  const finish = zone('finish', 'Finish', [20, 0, 20], 1);
  return new Game({ pieces: [floor, finish, ...pieces], start: { feet: [0, 0, 0], yaw: 0 }, abyss: -10 });
}

const JUMP = { jump: true };

function crossByPlatform(game) {
  const [platform] = game.all('platform');
  playUntil(game, () => platform.position.z > -16.5);
  goTo(game, 0, -16.45);
  for (const number of [1, 2]) shootDown(game, number);
  playUntil(game, () => platform.position.z < -22.3);
  play(game, TICK, JUMP);
  playUntil(game, () => platform.position.z < -27.5);
  goTo(game, 0, -35);
}

test('the whole course can be played, with every gem and no fall', () => {
  const game = new Game(course());
  shootDown(game, 0);
  for (const spot of [
    [0, -1],
    [-3, -1],
    [-4.4, -1, JUMP],
    [-4.4, -2.6, JUMP],
    [0, -2.6],
    [0, -13],
  ])
    goTo(game, ...spot);
  crossByPlatform(game);
  shootDown(game, 3);
  for (const spot of [
    [0, -38.75],
    [-4.4, -38.75],
    [0, -35],
    [17, -35],
    [17, -31.5],
  ])
    goTo(game, ...spot);
  for (const stone of [
    [17, -28],
    [18, -23.5],
    [16.5, -19],
    [17, -15],
  ])
    goTo(game, ...stone, JUMP);
  shootDown(game, 4);
  goTo(game, 17, -5);
  assert.deepEqual([ground(game), game.isFinished], ['Summit', false]);
  goTo(game, 17, 3.3);
  assert.deepEqual([game.isFinished, game.falls, game.left('gem').map(({ position }) => position)], [true, 0, []]);

  const { seconds } = game;
  play(game, 2);
  assert.equal(game.seconds, seconds);
  assert.equal(game.score, 11 * 100 + 5 * 250 + 20 * (120 - Math.floor(seconds)));
});

test('the gate stays shut until every target is hit, and then is open only from its doorstep', () => {
  const game = new Game(course());
  const [gate] = game.all('gate');
  const shut = gate.position.y;
  game.character.teleport(new Vector3(17, 11, -5));
  play(game, 2, { forward: -1 });
  near(feet(game).z, 0.7 - BODY.radius, 0.02);
  for (const mark of game.all('target')) mark.isOn = true;
  play(game, 1);
  assert.ok(gate.position.y < shut - 3);
  goTo(game, 17, -5);
  play(game, 1);
  assert.equal(gate.position.y, shut);
});

test('the platform carries a rider along and round, and a jump lands back on it', () => {
  const game = new Game(course());
  const [platform] = game.all('platform');
  const seat = () => feet(game).sub(platform.position).applyQuaternion(platform.rotation.clone().invert());
  game.character.teleport(platform.position.clone().add(new Vector3(1.2, 0.2, 0)));
  const first = seat();
  play(game, 9.5);
  near(seat(), first, 0.01);
  play(game, TICK, JUMP);
  assert.equal(ground(game), undefined);
  play(game, 1);
  assert.equal(ground(game), 'Platform');
});

test('a jump keeps the speed of the point that it left, on a turntable and on a lift', () => {
  const disc = piece('platform', 'Disc', 'cylinder', { radius: 5, height: 0.4 }, [0, 1, 0]);
  const jumpFrom = (platform) => {
    const game = gameOf(platform);
    game.character.teleport(new Vector3(3, 1.2, 0));
    play(game, 1);
    const before = feet(game);
    play(game, TICK);
    const start = feet(game);
    play(game, TICK, JUMP);
    play(game, 9 * TICK);
    return { ride: start.clone().sub(before), flight: feet(game).sub(start) };
  };
  const still = jumpFrom(disc).flight;
  for (const platform of [changed(disc, { spin: 60 }), { ...disc, shuttle: { by: [0, 4, 0], seconds: 4 } }]) {
    const { ride, flight } = jumpFrom(platform);
    assert.ok(ride.length() > 0.04);
    near(flight.sub(still), ride.multiplyScalar(10), 0.02);
  }
});

test('nothing scores after the finish', () => {
  const game = gameOf(gem([20, 0, 10]));
  goTo(game, 20, 20);
  const { score, isFinished } = game;
  goTo(game, 20, 10);
  assert.deepEqual([isFinished, game.score, game.left('gem').length], [true, score, 1]);
});

test('a fall ends at the start, or at the last checkpoint', () => {
  const game = new Game(course());
  playUntil(
    game,
    () => game.falls === 1,
    () => ({ forward: -1 }),
  );
  near(feet(game), [0, 0, 4], 0.01);
  goTo(game, 0, -11.5);
  playUntil(
    game,
    () => game.falls === 2,
    () => ({ right: 1 }),
  );
  near(feet(game), [0, 2, -11.5], 0.01);
});

test('of the thin things that a bullet crosses in one step, it strikes the first', () => {
  const pane = (name, z) => piece('structure', name, 'box', { size: [4, 8, 0.02] }, [0, 0, z]);
  const game = gameOf(target([0, 1, -4]), pane('Far', -3), pane('Near', -2));
  play(game, TICK, { fire: true });
  const { prop, point, normal } = game.lastStrike;
  assert.deepEqual([prop.piece.entry.name, game.left('target').length], ['Near', 1]);
  near(point.z, -1.99, 0.001);
  near(normal, [0, 0, 1], 0.001);
});

test('a bullet that hits nothing is removed', () => {
  const game = gameOf();
  const { size } = game.world;
  game.gaze.turn(0, 1);
  play(game, TICK, { fire: true });
  assert.equal(game.world.size, size + 1);
  play(game, 1);
  assert.equal(game.world.size, size);
});

test('it plays the same at any frame rate', () => {
  const ends = [10, 30, 60, 75, 144].map((rate) => {
    const [game, ticker] = [new Game(course()), new Ticker()];
    const tick = () => game.tick({ ...IDLE, forward: 1, turnLeft: 0.03, jump: true, fire: true });
    for (let frame = 0; frame < 3 * rate; frame++) ticker.advance(1 / rate, tick);
    return [game.seconds, game.score, ...feet(game)];
  });
  near(ends[0][0], 3);
  for (const end of ends) assert.deepEqual(end, ends[0]);
});

test('in wild play, neither the character nor the camera gets into the level', () => {
  const random = seeded(1);
  const game = new Game(course());
  const camera = new ChaseCamera(game);
  const solids = { mask: LAYERS.solid };
  let closest = Number.POSITIVE_INFINITY;
  for (const start of [
    [-2, 0, -2],
    [0, 2, -13],
    [2, 2, -37],
    [17, 6.5, -12],
    [17, 11, 3],
  ]) {
    for (let spell = 0; spell < 100; spell++) {
      if (spell % 10 === 0) game.character.teleport(new Vector3(...start));
      const [forward, turnLeft, tiltUp] = random.vector(-1, 1);
      for (let tick = 0; tick < 20; tick++) {
        play(game, TICK, { forward: Math.sign(forward + 0.6), turnLeft, tiltUp, jump: spell % 4 === 3 });
        const centre = game.character.position;
        const { position } = camera.follow(centre, game.gaze.direction(), TICK);
        assert.deepEqual(game.world.overlap({ ...BODY, position: centre }, solids), [], `at ${centre.toArray()}`);
        assert.deepEqual(game.world.overlap({ type: 'sphere', radius: 0.25, position }, solids), [], `at ${position}`);
        closest = Math.min(closest, camera.distance);
      }
    }
  }
  assert.ok(closest < 0.5, 'no wall came between');
});
