// Frames in a row, where the step reuses its work, and the quick ways in which transforms and rays reach the module.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, World } from 'sweepcast';
import { scene, sceneNames } from '../../bench/scenes.mjs';
import { sweepcast, sweepcastOneByOne } from '../../bench/sweepcast.mjs';

await init();

const ball = (position, more) => ({ type: 'sphere', radius: 0.5, position, ...more });
const xyz = ({ x, y, z }) => [x, y, z];

for (const name of sceneNames) {
  test(`${name}: each of 60 frames has the pairs and hits of a world made just then`, () => {
    const stage = scene(name, 600, 7);
    const [lasting, oneByOne] = [sweepcast(stage), sweepcastOneByOne(stage)];
    const rays = stage.rays(60);
    for (let frame = 0; frame < 60; frame++) {
      stage.advance();
      const fresh = sweepcast(stage);
      lasting.world.setTransforms(lasting.ids, stage.positions, stage.rotations);
      const { pairs } = fresh.world.step();
      assert.deepEqual(lasting.world.step().pairs, pairs, `frame ${frame}`);
      assert.equal(oneByOne.frame(), pairs.length / 2);
      // One ray scans the bounds, and a batch searches a tree.
      const hit = lasting.world.raycast(rays.subarray(6 * frame), rays.subarray(6 * frame + 3));
      assert.equal(hit?.id ?? 0, fresh.world.raycastMany(rays).ids[frame]);
      fresh.free();
    }
  });
}

test('a resting collider meets a static that is added, moved or removed many steps later', () => {
  const world = new World();
  const resting = world.add(ball([0, 0, 0]));
  const pairsAfterSteps = () => Array.from({ length: 5 }, () => [...world.step().pairs]);
  assert.deepEqual(pairsAfterSteps(), Array(5).fill([]));
  const wall = world.add(ball([1, 0, 0], { static: true }));
  assert.deepEqual(pairsAfterSteps(), Array(5).fill([resting, wall]));
  world.setTransform(wall, [9, 0, 0]);
  assert.deepEqual(pairsAfterSteps(), Array(5).fill([]));
  world.clear();
  const again = [world.add(ball([0, 0, 0], { static: true })), world.add(ball([0, 0, 0]))];
  assert.deepEqual(pairsAfterSteps(), Array(5).fill(again));
});

test('the last row for an id wins, also when a scale of zero hides it or another brings it back', () => {
  for (const List of [Array, Float32Array]) {
    const world = new World();
    const id = world.add(ball([0, 0, 0]));
    const move = (positions, scales) =>
      world.setTransforms(Uint32Array.of(id, id), List.from(positions), undefined, List.from(scales));
    move([1, 0, 0, 2, 0, 0], [1, 1, 1, 0, 0, 0]);
    assert.deepEqual([xyz(world.getPosition(id)), world.nearest([0, 0, 0])], [[2, 0, 0], null]);
    move([3, 0, 0, 4, 0, 0], [0, 0, 0, 2, 2, 2]);
    assert.deepEqual([xyz(world.get(id).scale), world.raycast([0, 0, 0], [1, 0, 0]).distance], [[2, 2, 2], 3]);
  }
});

test('a getter in a later argument may move a collider or cast a ray, and spoils no earlier argument', () => {
  const world = new World();
  const [near, far] = [world.add(ball([0, 0, 0])), world.add(ball([0, 9, 0]))];
  const meddling = (fields, key, value) =>
    Object.defineProperty(fields, key, {
      get() {
        world.setTransform(far, [0, 20, 0], [0, 1, 0, 0], 3);
        world.raycast([7, 7, 7], [0, 0, 1], { mask: 2 });
        return value;
      },
    });
  world.setTransform(near, [5, 0, 0], meddling({ x: 0, y: 0, z: 0 }, 'w', 1), meddling({ x: 2, y: 2 }, 'z', 2));
  const hit = world.raycast([0, 0, 0], meddling({ x: 1, y: 0 }, 'z', 0), meddling({}, 'mask', 1));
  assert.deepEqual([hit.id, hit.distance], [near, 4]);
});

test('the axis in the stats follows a crowd that stretches smoothly, in every step', () => {
  const world = new World();
  const ids = Array.from({ length: 40 }, () => world.add(ball([0, 0, 0])));
  for (let step = 0; step < 40; step++) {
    for (const [i, id] of ids.entries()) world.setTransform(id, [2.025 * i, (1 + step / 20) * i, 0]);
    world.step();
    assert.equal(world.stats.axis, step > 20 ? 1 : 0, `step ${step}`);
  }
});

// Safari 16.4 and 16.5 on Arm dropped half of a vector `select` in hot code. The package stage checks that there is
// none.
test('setTransform keeps all four numbers of a rotation, however often it is called', () => {
  const [world, rotation] = [new World(), { x: 0.5, y: 0.5, z: 0.5, w: 0.5 }];
  const id = world.add({ type: 'box', size: [1, 2, 3] });
  for (let call = 0; call < 200_000; call++) world.setTransform(id, [0, 0, 0], call % 2 ? rotation : undefined);
  assert.deepEqual(world.get(id).rotation, rotation);
  assert.equal(world.raycast([9, 0, 0], [-1, 0, 0]).distance, 7.5);
});
