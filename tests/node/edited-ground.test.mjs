// Characters and contacts among terrain and blocks that are edited round them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { worldOf } from '../support/cases.mjs';
import { near } from '../support/checks.mjs';
import { DOWN, voxelsOf } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { BODIES, SKIN } from '../support/walking.mjs';

const FALL = [0, -0.05, 0];
const TALL = { type: 'capsule', radius: 0.3, length: 1.2, offset: [0, 0.9, 0] };
const field = (heights, solid) => ({ type: 'heightfield', heights, rows: 17, columns: 17, size: [16, 1, 16], solid });

test('terrain that is dug and heaped round a character always has it on top, where it stood', () => {
  for (let seed = 1; seed <= 120; seed++) {
    const { between, chance, pick } = seeded(seed);
    const heights = new Float32Array(17 * 17);
    const world = worldOf(field(heights, chance(0.5)), { ...pick(Object.values(BODIES)), position: [0, SKIN, 0] });
    let { position } = world.move(2, FALL);
    for (let edit = 0; edit < 4; edit++) {
      const [x, z, rise] = [position.x + between(-1.5, 1.5), position.z + between(-1.5, 1.5), pick([-2, 2, 3])];
      heights.forEach((_, at) => {
        heights[at] += rise * Math.max(0, 1 - Math.hypot((at % 17) - 8 - x, Math.floor(at / 17) - 8 - z) ** 2 / 4);
      });
      world.setHeights(1, { row: 0, column: 0, rows: 17, columns: 17, heights });
      const lifted = world.move(2, [0, 0, 0]);
      assert.equal(lifted.crushed, false, `seed ${seed}`);
      assert.ok(Math.hypot(lifted.position.x - position.x, lifted.position.z - position.z) < 0.05, `seed ${seed}`);
      for (let frame = 0; frame < 20; frame++) ({ position } = world.move(2, [0, -0.1, 0]));
      const ground = world.raycast([position.x, 50, position.z], DOWN, { exclude: 2 });
      assert.ok(position.y > ground.point.y, `seed ${seed}`);
    }
  }
});

test('closing a hole in solid terrain lifts what is in it', () => {
  const world = worldOf(field(new Float32Array(17 * 17), true), { ...TALL, position: [0.5, SKIN, 0.5] });
  const hole = (holes) => world.setHeights(1, { row: 8, column: 8, rows: 2, columns: 2, holes });
  hole([1]);
  near(world.move(2, [0, -3, 0]).position.y, SKIN - 3);
  hole([0]);
  near(world.move(2, FALL).position, [0.5, SKIN, 0.5], 1e-3);
});

test('an edit at the far end of a fast ship leaves its rider where it is', () => {
  const deck = voxelsOf([8, 4, 8], (x, y, z) => y === 0 || x % 7 === 0 || z % 7 === 0);
  const world = worldOf(deck, { ...TALL, position: [6.69, 1 + SKIN, 4] });
  world.move(2, FALL);
  for (let frame = 1; frame <= 6; frame++) {
    world.setTransform(1, [frame / 2, 0, 0]);
    world.setCells(1, { from: [0, 3, 0], cells: frame % 2 });
    near(world.move(2, FALL).position, [6.69 + frame / 2, 1 + SKIN, 4], 1e-3);
  }
});

test('a new block pushes a character through neither the floor nor the roof of its own chunk', () => {
  const room = (isFilled) => {
    const world = worldOf(voxelsOf([9, 6, 9], isFilled), { ...TALL, position: [4.5, 1 + SKIN, 4.5] });
    world.move(2, FALL);
    return (y) => {
      world.setCells(1, { from: [4, y, 4], cells: 1 });
      return [1, 2, 3].map(() => world.move(2, FALL)).at(-1);
    };
  };
  const aside = room((_, y) => y === 0)(2);
  near([Math.hypot(aside.position.x - 4.5, aside.position.z - 4.5), aside.position.y], [0.8 + SKIN, 1 + SKIN], 1e-3);
  const underRoof = room((_, y) => y === 0 || y === 3)(1);
  near(underRoof.position, [4.5, 1.2 - SKIN, 4.5], 1e-3);
  const walledIn = room((x, y, z) => y === 0 || (y < 4 && Math.max(Math.abs(x - 4), Math.abs(z - 4)) === 1))(2);
  assert.ok(Math.abs(walledIn.position.x - 4.5) < 0.2 && Math.abs(walledIn.position.z - 4.5) < 0.2);
  assert.ok(walledIn.position.y > 1);
  assert.deepEqual([aside.crushed, underRoof.crushed], [false, true]);
});

test('a contact leads out from between two blocks', () => {
  const blocks = voxelsOf([3, 3, 3], (x, y, z) => ['111', '002', '022'].includes(`${x}${y}${z}`));
  const world = worldOf(blocks, { type: 'capsule', radius: 0.3, length: 1.2, position: [0.5, 1.5, 2.2] });
  const { normal, depth } = world.contact(1, 2);
  near(normal, [0, 0, -1]);
  near(depth, 0.5);
});
