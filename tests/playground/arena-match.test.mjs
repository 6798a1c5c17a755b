// The arena's rules: its crowd, its shots, and the models that it fits.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Box3, Matrix4, Ray, Vector3 } from 'three';
import { near } from '../support/checks.mjs';
import { dataFile, GltfBuilder, needing, TRIANGLE, wavingGltf } from '../support/models.mjs';
import { importPlayground } from '../support/playground-source.mjs';

const playground = await importPlayground(
  '/src/arena/match.ts',
  '/src/arena/humanoid.ts',
  '/src/arena/fitting.ts',
  '/src/arena/level.ts',
  '/src/colliders/skin-data.ts',
  '/src/model-file/read.ts',
);
const { Match, MOST_LATENCY, MOST_MARKS, WALL, fitted, humanoid, mostCopiesOf } = playground;
const { poseAt, posedVertices, problemOfSkin, readModel } = playground;

const HUMANOID = humanoid();
const SIGHT = new Ray(new Vector3(0, 8, 20)).lookAt(new Vector3(0, 1, 7));

const boundsAt = (skin, seconds) => new Box3().setFromArray(posedVertices(skin, poseAt(skin, seconds)));
const fittedFile = async (...files) => fitted(await readModel(files[0], files, { animated: true }));
const boneOf = ({ hit }) => HUMANOID.boneNames[hit?.bone];

/** From one side of the only character, as it is drawn, at a point of its own space. */
function rayAt({ server, seenTick }, y, z, side = 1) {
  const matrix = server.recording.matrixOf(0, seenTick, new Matrix4());
  return new Ray(new Vector3(0.6 * side, y, z), new Vector3(-side, 0, 0)).applyMatrix4(matrix);
}

test('the humanoid is a valid skin that keeps a foot on the ground, and each bone moves some of it', () => {
  assert.equal(problemOfSkin(HUMANOID), undefined);
  assert.equal(new Set(HUMANOID.joints).size, 17);
  for (let seconds = 0; seconds < 1; seconds += 0.07) {
    const { min, max } = boundsAt(HUMANOID, seconds);
    near(min.y, 0, 0.01);
    near(max.y, 1.77, 0.06);
  }
});

test('the largest crowd keeps moving, climbs the steps, and stays in the level', () => {
  const { server } = new Match(HUMANOID, 600, 0);
  const positionOf = (index) => server.recording.positionOf(index, server.world.tick, new Vector3());
  const everyone = () => Array.from({ length: server.count }, (_, index) => positionOf(index));
  for (let round = 0; round < 4; round++) {
    const before = everyone();
    for (let tick = 0; tick < 150; tick++) server.tick();
    const after = everyone();
    for (const [index, position] of after.entries()) {
      assert.ok(position.distanceTo(before[index]) > 3, `character ${index} is held up at ${[...position]}`);
      assert.ok(Math.hypot(position.x, position.z) < WALL.inner && position.y > 0);
    }
    near(Math.max(...after.map(({ y }) => y)), 0.61, 0.01);
  }
});

test('a shot names the bone, and passes through the capsule where there is no body', () => {
  const match = new Match(HUMANOID, 1, 0);
  match.fire(rayAt(match, 1.66, 0.05));
  assert.deepEqual([boneOf(match.shot.seen), boneOf(match.shot.present)], ['Head', 'Head']);
  for (const side of [1, -1]) {
    match.fire(rayAt(match, 1.36, 0.03, side));
    assert.equal(boneOf(match.shot.seen), side > 0 ? 'Left upper arm' : 'Right upper arm');
  }
  match.fire(rayAt(match, 1.5, -0.2));
  assert.notEqual(match.shot.seen.hit?.target, 0);
});

test('latency changes only the verdict in the present, and only of a shot that is still on screen', () => {
  const match = new Match(HUMANOID, 1, 0);
  match.advance(0.25);
  match.fire(rayAt(match, 1.66, 0.05));
  const { seen } = match.shot;
  match.latency = 9999;
  assert.deepEqual([match.latency, match.shot.present.tick], [MOST_LATENCY, seen.tick + 15]);
  assert.equal(boneOf(match.shot.present), undefined);
  assert.deepEqual(match.server.judge(match.shot.ray, match.seenTick), seen);
  match.latency = -1;
  assert.deepEqual(match.shot.present, seen);

  match.advance(5);
  match.latency = 300;
  assert.deepEqual(match.shot.present, seen);
});

const MODELS = [
  ['the humanoid', {}, () => HUMANOID],
  ['a model with morph targets', {}, () => fittedFile(wavingGltf().file())],
  ['CesiumMan', needing('animated/CesiumMan.glb'), () => fittedFile(dataFile('animated/CesiumMan.glb'))],
];

for (const [name, options, skinOf] of MODELS) {
  test(`on ${name}, a mark is drawn where the shot hit, and stays on its triangle`, options, async () => {
    const match = new Match(await skinOf(), 30, MOST_LATENCY);
    for (let shot = 0; shot < MOST_MARKS + 5; shot++) {
      // Between ticks, where the picture and the world's history must blend alike.
      match.advance(0.047);
      match.fire(match.aimNear(SIGHT));
      const { mark, seen } = match.shot;
      assert.equal(typeof seen.hit.target, 'number');
      near(mark.pointAt(match.seenTick), seen.hit.point, 1e-3);

      const later = mark.pointAt(match.presentTick);
      const filter = { at: match.presentTick, where: (id) => id === seen.hit.id };
      assert.ok(later.distanceTo(seen.hit.point) > 0.1);
      assert.ok(match.server.world.nearest(later, filter).distance < 1e-3);
    }
    assert.equal(match.marks.length, MOST_MARKS);
  });
}

test('a shot at the level marks the level, and one at the sky marks nothing', () => {
  const match = new Match(HUMANOID, 1, 0);
  match.fire(new Ray(new Vector3(0, 9, 0), new Vector3(0, -1, 0)));
  match.advance(1);
  assert.equal(match.shot.seen.hit.target, 'Monument');
  near(match.shot.mark.pointAt(match.seenTick), [0, 3.8, 0]);
  match.fire(new Ray(new Vector3(0, 9, 0), new Vector3(0, 1, 0)));
  assert.deepEqual([match.shot.seen.hit, match.marks.length], [undefined, 1]);
});

function striding(scale, travel) {
  const gltf = new GltfBuilder();
  const node = gltf.root({ mesh: gltf.mesh({ POSITION: gltf.accessor('VEC3', TRIANGLE) }), scale });
  gltf.clip('Walk', [0, 1], [[node, 'translation', [7, 5, 0, 7, 5, travel]]]);
  return gltf.file();
}

test('a model of any size is fitted by its height or its length, and walks on the spot', async () => {
  const [tall, long] = [await fittedFile(striding([50, 180, 1], 300)), await fittedFile(striding([0.4, 0.1, 1], 2))];
  for (const seconds of [0, 0.5, 0.9]) {
    const numbersOf = ({ min, max }) => [...min, ...max];
    near(numbersOf(boundsAt(tall, seconds)), [-0.25, 0, 0, 0.25, 1.8, 0], 1e-4);
    near(numbersOf(boundsAt(long, seconds)), [-0.8, 0, 0, 0.8, 0.4, 0], 1e-4);
  }
  await assert.rejects(fittedFile(striding([0, 0, 0], 1)), /too small to see/);
});

test('a heavy model makes a smaller crowd', () => {
  const withTriangles = (triangles) => mostCopiesOf({ ...HUMANOID, indices: { length: 3 * triangles } });
  assert.ok(mostCopiesOf(HUMANOID) >= 600);
  assert.deepEqual([withTriangles(20_000), withTriangles(1_000_000)], [50, 1]);
  assert.equal(mostCopiesOf({ ...HUMANOID, poses: { length: 16_000 * HUMANOID.frames } }), 25);
});
