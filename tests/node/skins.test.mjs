// The `skin` shape, against a plain mesh of the same posed vertices. And meshes whose vertices are moved by `set`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGeometry, raycast } from 'sweepcast';
import { CylinderGeometry, Matrix4, PlaneGeometry, Quaternion, Vector3 } from 'three';
import { perspective } from '../support/cameras.mjs';
import { worldOf } from '../support/cases.mjs';
import { box, near, refused, sphere, xyz } from '../support/checks.mjs';
import { meshOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

const IDENTITY = new Matrix4().elements;
const shifted = (x, y = 0, z = 0) => new Matrix4().makeTranslation(x, y, z).elements;

/** One triangle in the plane z = 0. Bone 0 has its first corner, and bone 2 the others. */
const FLAG = {
  type: 'skin',
  vertices: [0, 0, 0, 4, 0, 0, 0, 4, 0],
  joints: [0, 0, 0, 0, 2, 9999999, 0, 0, 1, 2, 0, 0],
  weights: [1, 0, 0, 0, 1, 0, 0, 0, 0.25, 0.75, 0, 0],
  morphs: [[0, 0, 1, 0, 0, 1, 0, 0, 1]],
};
const depthAt = (world, x = 1, y = 1) => world.raycast([x, y, 50], [0, 0, -1])?.point.z;

/** A tube with six bones along it and two morph targets. With `isUneven`, its weights do not sum to 1. */
function tube({ vector, between, chance }, isUneven) {
  const { vertices, indices } = meshOf(new CylinderGeometry(0.4, 0.4, 3, 12, 20));
  const heights = [...vertices].filter((_, at) => at % 3 === 1).map((y) => (y + 1.5) * 1.66);
  const weights = heights.flatMap((y) => [1 - (y % 1), y % 1, isUneven && chance(0.1) ? between(0, 0.3) : 0, 0]);
  const morphs = [
    [...vertices].map((value) => value / 4),
    heights.flatMap((y) => (y > 4 ? vector(-0.2, 0.2) : [0, 0, 0])),
  ];
  return {
    type: 'skin',
    vertices,
    indices,
    joints: heights.flatMap((y) => [Math.floor(y), Math.floor(y) + 1, 3, 0]),
    weights,
    morphs,
  };
}

/** Some bones are mirrored, flattened or scaled to nothing. */
function randomPose({ vector, between, rotation, pick }) {
  const bone = () => {
    const scale = pick([[1, 1, 1], [1, 1, 1], vector(0.5, 1.5), [-1, 1, 1], [1, 0, 1], [0, 0, 0]]);
    return new Matrix4().compose(
      new Vector3(...vector(-0.5, 0.5)),
      new Quaternion(...rotation()).normalize(),
      new Vector3(...scale),
    );
  };
  return {
    bones: Array.from({ length: 6 }, bone).flatMap(({ elements }) => elements),
    morphs: [between(-1, 2), pick([0, 1])],
  };
}

function posedMesh({ vertices, indices, joints, weights, morphs }, pose) {
  const posed = Array.from({ length: vertices.length / 3 }, (_, vertex) => {
    const [point, sum] = [new Vector3().fromArray(vertices, 3 * vertex), new Vector3()];
    for (const [i, target] of morphs.entries())
      point.addScaledVector(new Vector3().fromArray(target, 3 * vertex), pose.morphs[i]);
    for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
      sum.addScaledVector(
        point.clone().applyMatrix4(new Matrix4().fromArray(pose.bones, 16 * joints[at])),
        weights[at],
      );
    }
    return xyz(sum);
  });
  return { type: 'mesh', vertices: posed.flat(), indices };
}

/** What each kind of query finds at the collider with the id 1. */
function answers(world, { vector, rotation, between }) {
  const [point, direction] = [vector(-3, 3), vector(-1, 1)];
  const towards = direction.map((value, axis) => value - point[axis]);
  const shape = box(vector(0.1, 1), vector(-1.5, 1.5), { rotation: rotation() });
  const other = world.add(sphere(between(0.05, 0.4), vector(-1.5, 1.5)));
  const [pairs, contact] = [world.step().pairs.length, world.contact(1, other)];
  world.remove(other);
  const camera = perspective({ view: shifted(0, 0, -5) });
  const [x, y] = [between(50, 150), between(50, 150)];
  return {
    distances: [
      world.raycast(point, towards),
      world.raycast(point, towards, { backfaces: false }),
      world.nearest(point),
      world.shapecast(sphere(0.1, point), towards),
      world.pick(x, y, camera),
    ].map((hit) => hit?.distance ?? -1),
    counts: [
      world.overlap(shape).length,
      pairs,
      +(contact !== null),
      world.pickRect(x, y, x + 9, y + 9, camera).length,
    ],
    bounds: Object.values(world.bounds(1)).flatMap(xyz),
    contact,
  };
}

test('every query meets the same triangles as in a plain mesh of the posed vertices', () => {
  const [random, found] = [seeded(1), [0, 0, 0, 0]];
  for (let round = 0; round < 60; round++) {
    const [skin, pose] = [tube(random, round % 3 === 0), randomPose(random)];
    const place = {
      position: random.vector(-0.3, 0.3),
      rotation: random.rotation(),
      scale: random.pick([1, [1, -0.7, 1.2]]),
      clockwise: round % 2 === 0,
    };
    const [posed, plain] = [worldOf({ ...skin, ...place }), worldOf({ ...posedMesh(skin, pose), ...place })];
    posed.setSkinPose(1, pose);
    for (let query = 0; query < 25; query++) {
      const [actual, expected] = [posed, plain].map((world) => answers(world, seeded(1000 * round + query)));
      near([...actual.distances, ...actual.bounds], [...expected.distances, ...expected.bounds], 1e-3);
      assert.deepEqual(actual.counts, expected.counts);
      for (const [at, count] of actual.counts.entries()) found[at] += Math.min(count, 1);
    }
    assert.equal(posed.debugLines().length, plain.debugLines().length);
  }
  assert.ok(
    found.every((count) => count > 100),
    `${found}`,
  );
});

test('a character stands on a skin, rises with it, and has the contact that a mesh gives', () => {
  const world = worldOf({ ...FLAG, rotation: [-1, 0, 0, 1] }, sphere(0.3, [0.5, 2, -0.5]));
  assert.equal(world.move(2, [0, -5, 0]).ground.bone, 0);
  world.setSkinPose(1, { morphs: [0.2] });
  near([world.contact(1, 2).depth, ...xyz(world.contact(1, 2).normal)], [0.19, 0, 1, 0]);
  near(world.move(2, [0, -0.1, 0]).position, [0.5, 0.51, -0.5]);
});

test('a hit names the bone with the most weight at its point, and a skin with no joints names none', () => {
  const world = worldOf(FLAG, { type: 'skin', vertices: FLAG.vertices, morphs: FLAG.morphs, position: [9, 0, 0] });
  const [down, out] = [[0, 0, -1], world.raycast([1, 1, 5], [0, 0, -1])];
  const bones = [
    [0.5, 0.5],
    [3, 0.5],
    [0.1, 2.1],
    [0.1, 2.4],
  ].map((at) => world.raycast([...at, 5], down).bone);
  assert.deepEqual(bones, [0, 2, 0, 2]);
  const others = [
    world.raycastAll([3, 0.5, 5], down)[0],
    world.nearest([3, 0.5, 1]),
    world.shapecast(sphere(0.1, [3, 0.5, 5]), down),
    raycast(FLAG, [3, 0.5, 5], down),
  ];
  assert.deepEqual(
    others.map(({ bone }) => bone),
    [2, 2, 2, 2],
  );
  assert.equal(world.raycast([10, 1, 5], down, {}, out).bone, undefined);
});

test('a pose keeps what is left out, changes one copy only, and is seen by the next step', () => {
  const geometry = createGeometry(FLAG);
  const world = worldOf(
    ...[0, 9].map((x) => ({ type: 'geometry', geometry, position: [x, 0, 0], static: true })),
    sphere(0.1, [1, 1, 3]),
  );
  assert.equal(world.step().pairs.length, 0);
  world.setSkinPose(1, { bones: [0, 1, 2, 3].flatMap(() => shifted(0, 0, 2)) });
  world.setSkinPose(1, { morphs: [1, 7] });
  world.setSkinPose(1, {});
  assert.deepEqual([...world.step().began], [1, 3]);
  world.remove(3);
  near([depthAt(world), depthAt(world, 10), depthAt(worldOf(world.get(1)))], [3, 0, 3]);
  world.set(1, { vertices: FLAG.vertices.map((value) => 2 * value) });
  world.setSkinPose(1, { morphs: [0.5] });
  near(depthAt(world, 1, 6), 0.5);
});

test('a saved pose comes back with the same bits', () => {
  const random = seeded(2);
  const world = worldOf(tube(random));
  const saves = Array.from({ length: 5 }, () => {
    world.setSkinPose(1, randomPose(random));
    return [world.save(), Array.from({ length: 20 }, (_, seed) => answers(world, seeded(seed)))];
  });
  for (const [state, expected] of saves) {
    const other = worldOf();
    other.load(state);
    assert.deepEqual(
      expected.map((_, seed) => answers(other, seeded(seed))),
      expected,
    );
  }
});

test('a triangle that a pose flattens touches nothing, and one that it opens is hit', () => {
  const world = worldOf({ type: 'skin', vertices: Array(9).fill(0), morphs: [FLAG.vertices] });
  const touches = () => [world.overlap(sphere(1)).length, depthAt(world), world.nearest([0, 0, 1])?.distance];
  assert.deepEqual(touches(), [0, undefined, undefined]);
  world.setSkinPose(1, { morphs: [1] });
  assert.deepEqual(touches(), [1, 0, 1]);
});

test('a bad skin or pose is refused by name, and changes nothing', () => {
  const world = worldOf(FLAG, sphere(1, [20, 0, 0]));
  const bad = (key, at, value) => ({ [key]: FLAG[key].with(at, value) });
  for (const [changes, message] of [
    [bad('weights', 4, -0.5), /^weights at index 4 must not be negative/],
    [bad('weights', 4, Number.NaN), /^weights at index 4/],
    [bad('joints', 4, 65536), /^joints at index 4 must be less than 65536/],
    [bad('joints', 4, 0.5), /^joints at index 4/],
    [{ joints: FLAG.joints.slice(4) }, /^joints must have 4 numbers for each vertex/],
    [{ weights: undefined }, /^weights must be given/],
    [{ morphs: FLAG.morphs[0] }, /^morphs\[0\] must be a list of 9/],
    [{ morphs: [FLAG.morphs[0].with(1, null)] }, /^morphs at index 1/],
    [{ swept: true }, /^swept/],
  ]) {
    refused(() => world.add({ ...FLAG, ...changes }), 'invalid-argument', message);
  }
  const bones = [...IDENTITY, ...IDENTITY, ...IDENTITY];
  for (const [pose, message] of [
    [{ bones: bones.slice(16) }, /^bones must have a matrix for each of the 3 bones/],
    [{ bones: bones.with(20, Number.NaN), morphs: [1] }, /^bones at index 1/],
    [{ bones, morphs: [] }, /^morphs must have at least 1/],
    [{ bones: bones.with(10, 1e9), morphs: [1e9] }, /^pose must keep the posed vertices/],
    [{ weights: [1] }, /weights/],
  ]) {
    refused(() => world.setSkinPose(1, pose), 'invalid-argument', message);
  }
  refused(() => world.setSkinPose(2, {}), 'invalid-argument', /must be a skin/);
  refused(() => world.setSkinPose(9, {}), 'unknown-collider');
  assert.deepEqual([world.size, depthAt(world)], [2, 0]);
});

test('a mesh whose vertices are set gives the bits of one that is built from them', () => {
  const [random, sheet] = [seeded(3), meshOf(new PlaneGeometry(3, 3, 12, 12))];
  const deformations = [
    (value, at, time) => (at % 3 === 2 ? Math.sin(at / 50 + time) / 3 : value),
    (value, at) => (at % 3 === 2 ? 0 : value),
    (value) => Math.max(value, -0.5),
    () => random.between(-2, 2),
    () => 0,
  ];
  const world = worldOf(sheet);
  for (let time = 0; time < 60; time++) {
    const deform = deformations[random.pick([0, 0, 0, 1, 1, 2, 3, 4])];
    const vertices = sheet.vertices.map((value, at) => deform(value, at, time));
    const [before, state] = [answers(world, seeded(time)), world.save()];
    world.set(1, time % 2 ? { vertices } : { ...sheet, vertices });
    const built = worldOf({ ...sheet, vertices });
    for (let query = 0; query < 10; query++)
      assert.deepEqual(answers(world, seeded(query)), answers(built, seeded(query)));
    const walk = (where) => {
      const id = where.add(box([0.4, 0.4, 0.4], [0.1, 0.2, 3]));
      const { position, hits } = where.move(id, [0.5, 0.3, -5], { up: [0, 0, 1] });
      where.remove(id);
      return [position, hits];
    };
    assert.deepEqual(walk(world), walk(built));
    built.load(state);
    assert.deepEqual(answers(built, seeded(time)), before);
  }
});

test('setting the vertices of one copy of a shared mesh leaves the others', () => {
  const geometry = createGeometry({ type: 'mesh', vertices: FLAG.vertices });
  const world = worldOf(...[0, 9].map((x) => ({ type: 'geometry', geometry, position: [x, 0, 0] })));
  world.set(1, { vertices: [0, 0, 1, 4, 0, 1, 0, 4, 1] });
  refused(
    () => world.set(1, { vertices: [0, 0, 2, 4, 0, 2, 0, 4, Number.NaN] }),
    'invalid-argument',
    /^vertices at index 8/,
  );
  near([depthAt(world), depthAt(world, 10)], [1, 0]);
});
