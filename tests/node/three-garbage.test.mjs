// A sync makes no garbage unless colliders come, go or change shape. Garbage is measured as heap growth in warm code.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BatchedMesh, BoxGeometry } from 'three';
import { garbageOf } from '../../bench/garbage.mjs';
import { groupOf, MATERIAL, meshAt, rowOfCubes, setUp, shifted } from '../support/three-scenes.mjs';

const COUNT = 200;
/** One measurement covers this many syncs, so that one small object in each stands out from the measuring's noise. */
const SYNCS = 100;
/** V8 optimises in the background, so on a busy machine it may take many attempts before the code is warm. */
const ATTEMPTS = 100;
const CUBE = new BoxGeometry();

const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));
const cubes = (count) => listOf(count, (index) => meshAt(index + 0.1, CUBE));

function batchWithGaps() {
  const batch = new BatchedMesh(COUNT, 100, 100, MATERIAL);
  const cube = batch.addGeometry(CUBE);
  for (let index = 0; index < COUNT; index++) batch.setMatrixAt(batch.addInstance(cube), shifted(index + 0.1));
  return batch.deleteInstance(3).setVisibleAt(5, false);
}

const SCENES = {
  'plain meshes': () => cubes(COUNT),
  'nested groups': () => listOf(COUNT / 4, () => groupOf(groupOf(...cubes(2)), meshAt(0.5, CUBE).add(...cubes(1)))),
  'an InstancedMesh': () => [rowOfCubes(COUNT)],
  'a BatchedMesh': () => [batchWithGaps()],
};

/** The bytes of garbage in one call, rounded down, once the code is warm. */
function warmGarbageOf(work, allowance = 0) {
  const repeated = () => {
    for (let sync = 0; sync < SYNCS; sync++) work();
  };
  let bytes = Number.POSITIVE_INFINITY;
  for (let attempt = 0; attempt < ATTEMPTS && !(bytes <= allowance); attempt++) {
    bytes = Math.floor(garbageOf(repeated, 5) / SYNCS);
  }
  return bytes;
}

function setUpScene(makeChildren) {
  const root = groupOf(...makeChildren());
  root.rotation.set(0.1, 0.2, 0.3);
  const { world, colliders } = setUp({ followVisibility: true });
  colliders.add(root, () => ({ type: 'box', static: false }));
  return { world, colliders, root };
}

test('the measurement sees one small object in a call', () => {
  const kept = [];
  const bytes = warmGarbageOf(() => {
    kept[0] = { kept };
  });
  assert.ok(bytes >= 12, `${bytes} bytes`);
});

for (const [name, makeChildren] of Object.entries(SCENES)) {
  test(`a sync of ${name} in which nothing has changed makes no garbage, with or without a root`, () => {
    const { colliders, root } = setUpScene(makeChildren);
    for (const argument of [undefined, root])
      assert.equal(
        warmGarbageOf(() => colliders.sync(argument)),
        0,
      );
  });

  test(`a sync of ${name} in which everything moves makes no garbage for each collider`, () => {
    const { colliders, root } = setUpScene(makeChildren);
    // A view or two of a typed array is allowed, and that is far less than the smallest object for each collider.
    const allowance = 2 * COUNT;
    const bytes = warmGarbageOf(() => {
      root.position.x += 0.5;
      colliders.sync();
    }, allowance);
    assert.ok(bytes <= allowance, `${bytes} bytes`);
  });
}
