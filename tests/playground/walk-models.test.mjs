// The levels that the playground's Walk makes of models.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { dataFile, LEVELS, needing, SQUARE_OBJ } from '../support/models.mjs';
import { importPlayground } from '../support/playground-source.mjs';
import { roomObj } from '../support/playground-walk.mjs';

const { readModel, modelLevel, Game, IDLE, BODY, feetUnder, Problem } = await importPlayground(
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
