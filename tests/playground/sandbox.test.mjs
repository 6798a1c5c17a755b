// The rules of the playground's sandbox, played without a page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Box3, Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { importPlayground } from '../support/playground-source.mjs';
import { seeded } from '../support/random.mjs';

const { Sandbox, MOST_UNDOS, BLOCK, CELLS, HALF, START, IDLE, TICK, BODY, LAYERS, feetUnder } = await importPlayground(
  ...['game/sandbox', 'land/blocks', 'land/grid', 'land/island'].map((name) => `/src/sandbox/${name}.ts`),
  ...['game/tick', 'game/character', 'levels/level'].map((name) => `/src/walk/${name}.ts`),
);

const DIG = { fire: true };
const BUILD = { altFire: true };
const SOLIDS = { mask: LAYERS.solid };
const feet = (sandbox) => feetUnder(sandbox.character.position);
const blockAt = ({ land }, cell) => land.blocks.at(...cell);

function play(sandbox, seconds, intent) {
  for (let tick = 0; tick < Math.round(seconds / TICK); tick++) sandbox.tick({ ...IDLE, ...intent });
}

function tap(sandbox, intent) {
  play(sandbox, TICK, intent);
  play(sandbox, TICK);
}

/** `refusals` collects the reasons that it gives. */
function newSandbox(pitch = -0.6) {
  const sandbox = Object.assign(new Sandbox(), { refusals: [] });
  sandbox.addEventListener('refused', ({ reason }) => sandbox.refusals.push(reason));
  sandbox.gaze.pitch = pitch;
  return sandbox;
}

/** The copies that the picture is drawn from. */
const drawn = ({ land }) => [land.terrain.save(), land.blocks.save()];

/** The colliders are what is drawn, and no earth lies over a gap in the rock's top layer. */
function assertConsistent({ world, land: { terrain, blocks } }, random) {
  const isTerrain = (id) => id === terrain.id;
  const isChunk = (id) => world.data(id) === 'Blocks';
  for (let z = -HALF; z < HALF; z++) {
    for (let x = -HALF; x < HALF; x++) {
      const [across, along] = [x + 0.05 + 0.9 * random.unit(), z + 0.05 + 0.9 * random.unit()];
      const hit = world.raycast([across, 30, along], [0, -1, 0], { where: isTerrain });
      assert.equal(!hit, terrain.isHole(x, z), `the hole at ${x}, ${z}`);
      if (hit) near(hit.point.y, terrain.heightAt(across, along), 1e-3);
      if (hit) assert.notEqual(blocks.at(x, -1, z), BLOCK.air, `the rock at ${x}, ${z}`);
      const y = Math.floor(-8 + 16 * random.unit());
      const found = world.overlap(
        { type: 'sphere', radius: 0.01, position: [across, y + 0.5, along] },
        { where: isChunk },
      );
      assert.equal(found.length > 0, blocks.at(x, y, z) !== BLOCK.air, `the block at ${x}, ${y}, ${z}`);
    }
  }
}

test('digging lowers the earth, opens a hole to the rock, and goes on through blocks to the bedrock', () => {
  const sandbox = newSandbox(-1.25);
  const { point } = sandbox.aim;
  tap(sandbox, DIG);
  near(sandbox.land.terrain.heightAt(point.x, point.z), point.y - 0.57, 0.05);
  play(sandbox, 30, { ...DIG, turnLeft: 0.6, forward: 0.05 });
  assert.deepEqual([sandbox.character.ground, sandbox.refusals.at(-1)], ['Blocks', 'Bedrock cannot be dug.']);
  near(feet(sandbox).y, CELLS.min.y + 1, 0.02);
  assertConsistent(sandbox, seeded(1));
});

test('a block goes on the terrain or against the face that is aimed at, and can be dug again', () => {
  const sandbox = newSandbox();
  const first = sandbox.aim.vacancy;
  tap(sandbox, BUILD);
  assert.equal(blockAt(sandbox, first), BLOCK.brick);
  const { cell, vacancy } = sandbox.aim;
  assert.deepEqual([cell, vacancy.distanceTo(cell)], [first, 1]);
  tap(sandbox, BUILD);
  assert.equal(blockAt(sandbox, vacancy), BLOCK.brick);
  tap(sandbox, DIG);
  assert.deepEqual([blockAt(sandbox, first), blockAt(sandbox, vacancy)], [BLOCK.brick, BLOCK.air]);
});

test('earth that is heaped underfoot lifts the character, until a roof is in the way', () => {
  const sandbox = Object.assign(newSandbox(-1.25), { material: 'earth' });
  const start = feet(sandbox);
  const roof = Math.ceil(start.y) + 4;
  const slab = new Box3(new Vector3(-8, roof, 10), new Vector3(8, roof, 25));
  sandbox.land.blocks.edit(slab, () => BLOCK.brick);
  play(sandbox, 3, BUILD);
  assert.ok(feet(sandbox).y > start.y + 2 && feet(sandbox).y < roof - 1.39, `${feet(sandbox).y}`);
  assert.equal(sandbox.refusals.at(-1), 'That would leave you no room.');
  assertConsistent(sandbox, seeded(2));
});

for (const quarter of [0, 1, 2, 3]) {
  test(`a cave that is opened towards quarter ${quarter} can be walked into, dug, and left again`, () => {
    const sandbox = newSandbox();
    const { character, gaze, land, world } = sandbox;
    character.teleport({ x: 4.5, y: land.terrain.heightAt(4.5, 9.5) + 0.2, z: 9.5 });
    play(sandbox, 0.3);
    gaze.yaw = (quarter * Math.PI) / 2;
    sandbox.openCave();
    play(sandbox, 3.2, { forward: 1 });
    play(sandbox, 0.3);
    near(feet(sandbox).y, -6, 0.02);
    assert.equal(world.data(world.raycast(character.position, [0, 1, 0], SOLIDS).id), 'Blocks');

    sandbox.openCave();
    assert.match(sandbox.refusals.at(-1), /out of doors/);
    const { cell } = sandbox.aim;
    tap(sandbox, DIG);
    assert.equal(blockAt(sandbox, cell), BLOCK.air);
    play(sandbox, 6, { forward: -1, jump: true });
    play(sandbox, 1);
    assert.ok(feet(sandbox).y >= 0);
  });
}

test('undo takes back one press at a time, with the colliders, the drawn copies and the player', () => {
  const sandbox = newSandbox();
  const moment = () => [drawn(sandbox), sandbox.aim?.cell, sandbox.gaze.yaw];
  const moments = [];
  for (const act of [
    () => play(sandbox, 1, DIG),
    () => tap(sandbox, BUILD),
    () => sandbox.openCave(),
    () => sandbox.reset(),
  ]) {
    play(sandbox, 0.2, { right: 1, turnLeft: 0.3 });
    play(sandbox, 1);
    moments.push([moment(), feet(sandbox)]);
    act();
    assert.notDeepEqual(drawn(sandbox), moments.at(-1)[0][0]);
  }
  assert.deepEqual(drawn(sandbox), moments[0][0][0]);
  for (const [expected, place] of moments.reverse()) {
    sandbox.undo();
    assert.deepEqual(moment(), expected);
    near(feet(sandbox), place, 0.001);
    assertConsistent(sandbox, seeded(3));
  }
  assert.equal(sandbox.undoCount, 0);
});

test('an edit that changes nothing is not kept, and only the latest edits are', () => {
  const sandbox = newSandbox(0.9);
  tap(sandbox, DIG);
  assert.deepEqual([sandbox.undoCount, sandbox.refusals.length], [0, 1]);
  sandbox.gaze.pitch = -0.6;
  for (let edit = 0; edit < MOST_UNDOS + 4; edit++) tap(sandbox, edit % 2 ? DIG : BUILD);
  assert.equal(sandbox.undoCount, MOST_UNDOS);
});

test('a character that falls off, or is put under the terrain, comes back on top of the start', () => {
  const sandbox = newSandbox();
  sandbox.land.blocks.edit(new Box3(new Vector3(-1, 0, 16), new Vector3(1, 8, 18)), () => BLOCK.brick);
  for (const place of [new Vector3(40, 0, 0), new Vector3(-5, 0, -11)]) {
    sandbox.character.teleport(place);
    play(sandbox, 2);
    near(feet(sandbox), [START.x, 9, START.z], 0.02);
  }
});

for (const seed of [1, 2, 3]) {
  test(`in wild play from seed ${seed}, the land stays sealed, and the character stays out of it`, () => {
    const random = seeded(seed);
    const sandbox = newSandbox();
    const { world, character, land } = sandbox;
    const goHome = sandbox.goHome.bind(sandbox);
    sandbox.goHome = () => {
      assert.ok(character.position.y < CELLS.min.y, `buried at ${character.position.toArray()}`);
      goHome();
    };
    for (let spell = 0; spell < 150; spell++) {
      const [forward, right, turnLeft] = random.vector(-1, 1);
      sandbox.gaze.pitch = Math.max(-1.25, 0.9 - 3 * random.unit());
      sandbox.material = random.unit() < 0.5 ? 'earth' : 'blocks';
      if (random.unit() < 0.05) sandbox.openCave();
      if (random.unit() < 0.05) sandbox.undo();
      const intent = { forward, right, turnLeft, jump: random.unit() < 0.3, ...(random.unit() < 0.5 ? DIG : BUILD) };
      for (let tick = 0; tick < 40; tick++) {
        play(sandbox, TICK, intent);
        const { position } = character;
        const core = { ...BODY, radius: BODY.radius - 0.01, position };
        assert.deepEqual(world.overlap(core, SOLIDS), [], `spell ${spell}, at ${position.toArray()}`);
        assert.ok(position.y < 0 || position.y > land.terrain.heightAt(position.x, position.z));
      }
      play(sandbox, TICK);
    }
    assertConsistent(sandbox, random);
  });
}
