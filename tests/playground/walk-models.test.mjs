// The levels that the playground's Walk makes of models.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { dataFile, LEVELS, needing, SQUARE_OBJ } from '../support/models.mjs';
import { importPlayground } from '../support/playground-source.mjs';
import { boxesObj, house, roomObj, slab } from '../support/playground-walk.mjs';

const { readModel, modelLevel, startingAt, Game, IDLE, BODY, feetUnder, Problem } = await importPlayground(
  '/src/model-file/read.ts',
  '/src/scene-file/problem.ts',
  ...['levels/model-level', 'game/game', 'game/tick', 'game/character'].map((name) => `/src/walk/${name}.ts`),
);

const levelOf = async (text) => modelLevel(await readModel(new File([text], 'level.obj'), []));

function assertPlayable(level) {
  const game = new Game(level);
  const { character, world } = game;
  const rest = () => {
    for (let tick = 0; tick < 30; tick++) game.tick(IDLE);
    assert.equal(character.ground?.piece.entry.name, 'Model');
    assert.deepEqual(world.overlap({ ...BODY, position: character.position }, { mask: 1 }), []);
  };
  rest();
  near(feetUnder(character.position), level.start.feet, 0.1);
  assert.equal(game.score, 0);
  assert.ok(game.all('gem').length >= 5 && game.all('target').length >= 2);
  for (const gem of game.all('gem')) {
    character.teleport(gem.position.clone().sub(new Vector3(0, 0.9, 0)));
    rest();
    assert.ok(gem.isOn);
  }
}

for (const [name] of LEVELS) {
  test(`${name} keeps its scale, and has a start and gems on its floors`, needing(name), async () => {
    const level = modelLevel(await readModel(dataFile(name), []));
    assert.equal(level.scale, 1);
    assertPlayable(level);
  });
}

for (const [units, unit, scale] of [
  ['metres', 1, 1],
  ['centimetres', 100, 0.02],
  ['kilometres', 0.001, 2000],
]) {
  test(`a room in ${units}, far from the origin, is walked on its floor and not its roof`, async () => {
    const level = await levelOf(roomObj({ unit, away: 5000 }));
    near(level.scale / scale, 1, 0.001);
    assert.ok(level.start.feet[1] < 0);
    assertPlayable(level);
  });
}

test('a room that is too low for the character is enlarged', async () => {
  const level = await levelOf(roomObj({ height: 1.2 }));
  assert.equal(level.scale, 2);
  assertPlayable(level);
});

/** How far the ceiling is over the start, if there is one. */
function headroom(level) {
  const { world, character } = new Game(level);
  return world.raycast(feetUnder(character.position).addScalar(0.05), [0, 1, 0], { mask: 1 })?.distance;
}

const CHIMNEY = [
  [0, 4.5, 0],
  [1, 9, 1],
];
const SHELL = [
  [-10, 0, -10],
  [10, 4, 10],
];
const CRATE = [
  [5, 0, 5],
  [7, 3, 7],
];

for (const [name, boxes] of Object.entries({
  'a house of slabs': [slab(20, 0.5), ...house()],
  'a house with a chimney': [slab(20, 0.5), ...house(), CHIMNEY],
  'a house in a yard': [slab(34), ...house()],
  'a house on a plane': [slab(250), ...house()],
  'a single box that faces outwards': [SHELL, CRATE],
})) {
  test(`${name} starts under its ceiling`, async () => {
    const level = await levelOf(boxesObj(boxes));
    assert.equal(level.scale, 1);
    near(headroom(level), 4, 0.1);
    assertPlayable(level);
  });
}

test('a house that is too low for the character is enlarged, although its roof has room', async () => {
  const level = await levelOf(boxesObj([slab(20, 0.5), ...house(1.2)]));
  near(headroom(level), 2.4, 0.1);
});

test('a thick floor is walked on, and not in', async () => {
  for (const boxes of [[slab(20, 1)], [slab(20, 5), CRATE]]) {
    const level = await levelOf(boxesObj(boxes));
    assert.deepEqual([level.scale, headroom(level)], [1, undefined]);
  }
});

test('a level can start on any of its floors, and its prizes follow', async () => {
  const inside = await levelOf(boxesObj([slab(20, 0.5), ...house()]));
  const onRoof = startingAt(inside, inside.starts[1]);
  near(onRoof.start.feet[1] - inside.start.feet[1], 4.5, 0.02);
  for (const { entry } of onRoof.pieces.slice(1)) assert.ok(entry.position[1] > onRoof.start.feet[1]);
  assertPlayable(onRoof);
});

test('a start with no room round it is refused', async () => {
  const level = await levelOf(boxesObj([slab(20), CRATE]));
  assert.throws(() => startingAt(level, new Vector3(6, 1.5, 6)), /too little room/);
});

for (const [ground, boxes, unit, scale] of [
  ['a quad of 1 km', [slab(1000)], 1, 1],
  ['a quad of 100 km', [slab(100_000)], 1, 1],
  ['a slab of 2 km', [slab(2000, 10)], 1, 1],
  ['a quad of 1 km, in centimetres', [slab(1000)], 100, 0.02],
  ['a quad of 1 km, in kilometres', [slab(1000)], 0.001, 2000],
]) {
  test(`a level on ${ground} is sized and laid out by what stands on that`, async () => {
    const level = await levelOf(boxesObj([...boxes, ...house().slice(0, 2), CRATE], unit));
    near(level.scale / scale, 1, 0.001);
    const reach = 10 * unit * scale + 5;
    for (const { entry } of level.pieces) near([entry.position[0], 0, entry.position[2]], [0, 0, 0], reach);
    assertPlayable(level);
  });
}

test('a floor in metres is not enlarged for the one crate on it', async () => {
  assert.equal((await levelOf(boxesObj([slab(40), CRATE]))).scale, 1);
});

test('a floor that faces down is still a floor', async () => {
  assertPlayable(await levelOf('v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 2 3 4'));
});

test('a wall alone, or a point, is refused', async () => {
  for (const text of [SQUARE_OBJ, 'v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3'])
    await assert.rejects(levelOf(text), (error) => error instanceof Problem && /no floor/.test(error.message));
});

test('a size at which the character is lost in the model, or cannot fit, is refused', async () => {
  const { mesh } = await levelOf(roomObj());
  assert.throws(() => modelLevel(mesh, 1000), /too small for it/);
  assert.throws(() => modelLevel(mesh, 0.1), /no floor with room/);
});
