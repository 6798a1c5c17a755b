// `include`: points, lines and sprites, against three.js's `Raycaster`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project, World } from 'sweepcast';
import { cameraOf, SceneColliders } from 'sweepcast/three';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { near, refused } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';

const VIEWPORT = { width: 400, height: 400 };
const SQUARE = [-2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0];
const geometryOf = (numbers) =>
  new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(numbers, 3));

function stage(object, describe, camera = new THREE.PerspectiveCamera(60, 1, 0.1, 100)) {
  const [world, scene] = [new World(), new THREE.Scene().add(object, camera)];
  camera.position.set(2, 3, 9);
  camera.lookAt(0, 0, 0);
  const colliders = new SceneColliders(world, { include: ['points', 'lines', 'sprites'] });
  colliders.add(scene, describe);
  const view = { ...cameraOf(camera), viewport: VIEWPORT };
  const aimAt = (point) => {
    const { x, y } = project(point, view);
    const hit = world.pick(x + 1, y + 1, view, { radius: 4 });
    return hit && colliders.intersection(hit);
  };
  return { world, scene, colliders, camera, view, aimAt };
}

test('each kind of line has the segments that are drawn, numbered as a Raycaster does', () => {
  const middles = [
    [0, -2, 0],
    [2, 0, 0],
    [0, 2, 0],
    [-2, 0, 0],
  ];
  const cases = [
    [new THREE.Line(geometryOf(SQUARE)), [0, 1, 2, undefined]],
    [new THREE.LineLoop(geometryOf(SQUARE)), [0, 1, 2, 3]],
    [new THREE.LineSegments(geometryOf(SQUARE)), [0, undefined, 2, undefined]],
    [new THREE.LineSegments(geometryOf(SQUARE).setIndex([1, 2, 3, 0])), [undefined, 0, undefined, 2]],
  ];
  for (const [line, indices] of cases) {
    const { aimAt } = stage(line);
    const rays = middles.map(([x, y]) => new THREE.Raycaster(new THREE.Vector3(x, y, 5), new THREE.Vector3(0, 0, -1)));
    assert.deepEqual(
      rays.map((ray) => ray.intersectObject(line)[0]?.index),
      indices,
    );
    assert.deepEqual(
      middles.map((point) => aimAt(point)?.index),
      indices,
    );
  }
  const { aimAt } = stage(new Line2(new LineGeometry().setPositions(SQUARE)));
  assert.deepEqual(
    middles.map((point) => aimAt(point)?.faceIndex),
    [0, 1, 2, undefined],
  );
});

test('points follow their draw range and their edits, and leave out NaN', () => {
  const points = new THREE.Points(geometryOf([NaN, 0, 0, ...SQUARE]));
  const { aimAt, colliders, world } = stage(points);
  assert.equal(aimAt([2, 2, 0]).index, 3);
  points.geometry.setDrawRange(2, 1);
  colliders.sync();
  assert.deepEqual([aimAt([2, -2, 0]).index, aimAt([2, 2, 0])], [2, null]);
  points.geometry.attributes.position.setXYZ(2, 0, 0, 1).needsUpdate = true;
  points.position.x = 1;
  colliders.sync();
  near(aimAt([1, 0, 1]).point, [1, 0, 1]);
  assert.deepEqual([...world.ids()], [1]);
});

test('a sprite faces the camera of each pick, as it does for a Raycaster', () => {
  let hits = 0;
  for (let seed = 1; seed <= 16; seed++) {
    const { between, vector, chance } = seeded(seed);
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ sizeAttenuation: chance(0.5) }));
    const lens = seed % 2 ? undefined : new THREE.OrthographicCamera(-4, 4, 4, -4);
    const { world, scene, colliders, camera, view } = stage(sprite, undefined, lens);
    sprite.position.fromArray(vector(-1, 1));
    sprite.rotation.fromArray(vector(-3, 3));
    sprite.scale.fromArray(vector(1, 4)).multiplyScalar(sprite.material.sizeAttenuation || lens ? 1 : 0.1);
    sprite.center.set(between(0, 1), between(0, 1));
    sprite.material.rotation = between(-3, 3);
    colliders.sync();
    scene.updateMatrixWorld();
    for (let attempt = 0; attempt < 100; attempt++) {
      const [x, y, raycaster] = [between(100, 300), between(100, 300), new THREE.Raycaster()];
      raycaster.setFromCamera(new THREE.Vector2(x / 200 - 1, 1 - y / 200), camera);
      const [[expected], hit] = [raycaster.intersectObject(sprite), world.pick(x, y, view)];
      assert.equal(hit !== null, expected !== undefined, `seed ${seed}`);
      if (hit) near(hit.point, expected.point, 1e-4);
      hits += hit !== null;
    }
  }
  assert.ok(hits > 200);
});

test('they are left out by default, and are pickOnly unless described otherwise', () => {
  const line = () => new THREE.Line(geometryOf(SQUARE));
  assert.deepEqual(new SceneColliders(new World()).add(line()), []);
  assert.deepEqual(new SceneColliders(new World(), { include: ['points'] }).add(line()), []);
  const probe = { type: 'sphere', radius: 9 };
  assert.deepEqual(stage(line(), () => ({ layers: 2 })).world.overlap(probe), []);
  assert.deepEqual(stage(line(), () => ({ pickOnly: false })).world.overlap(probe), [1]);
  refused(() => new SceneColliders(new World(), { include: ['line'] }), 'invalid-argument', /^include/);
});
