// Heightfields, meshes and selection by rectangle, against what three.js makes of the same input.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closestPoint } from 'sweepcast';
import {
  BackSide,
  DoubleSide,
  FrontSide,
  Frustum,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Quaternion,
  Raycaster,
  Sphere,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { DEPTHS, orthographic, perspective } from '../support/cameras.mjs';
import { worldOf } from '../support/cases.mjs';
import { near, sphere } from '../support/checks.mjs';
import { CUBE, matricesFrom, meshOf, trianglesOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

function terrain(rows, columns) {
  const random = seeded(41);
  const [heights, size] = [Array.from({ length: rows * columns }, () => random.between(-1, 2)), [5, 0.4, 3]];
  const geometry = new PlaneGeometry(size[0], size[2], columns - 1, rows - 1).rotateX(-Math.PI / 2);
  for (const [i, height] of heights.entries()) geometry.attributes.position.setY(i, height * size[1]);
  return { geometry, shape: { type: 'heightfield', heights, rows, columns, size }, front: FrontSide };
}

const knot = new TorusKnotGeometry(1, 0.4, 32, 6);
const SURFACES = {
  'a heightfield': terrain(7, 12),
  'a heightfield of one cell': terrain(2, 2),
  'a mesh': { geometry: knot, shape: meshOf(knot), front: FrontSide },
  'a clockwise mesh': { geometry: knot, shape: { ...meshOf(knot), clockwise: true }, front: BackSide },
};

for (const [name, { geometry, shape, front }] of Object.entries(SURFACES)) {
  test(`rays hit ${name} where a Raycaster's do, under every kind of matrix, with and without back faces`, () => {
    const random = seeded(42);
    for (const [kind, matrix] of Object.entries(matricesFrom(random))) {
      const [world, triangles] = [worldOf({ ...shape, matrix }), trianglesOf(meshOf(geometry), matrix)];
      const within = (reach) => new Vector3(...random.vector(-reach, reach)).applyMatrix4(matrix);
      for (const backfaces of [true, false]) {
        const mesh = new Mesh(geometry, new MeshBasicMaterial({ side: backfaces ? DoubleSide : front }));
        mesh.matrixWorld.copy(matrix);
        let hits = 0;
        for (let round = 0; round < 200; round++) {
          const origin = within(3);
          const direction = within(1).sub(origin).normalize();
          const [expected] = new Raycaster(origin, direction).intersectObject(mesh);
          const hit = world.raycast(origin, direction, { backfaces });
          assert.equal(hit?.triangle, expected?.faceIndex, `${kind}, ray ${round}, backfaces ${backfaces}`);
          if (!hit) continue;
          const normal = triangles[hit.triangle].getNormal(new Vector3());
          near(hit.distance, expected.distance, 1e-4);
          near(hit.point, expected.point, 1e-4);
          near(hit.normal, normal.dot(direction) > 0 ? normal.negate() : normal);
          hits++;
        }
        assert.ok(hits > 20 && hits < 200, `${hits} rays hit`);
      }
    }
  });

  test(`the nearest point of ${name} is the nearest of its triangles' closest points`, () => {
    const random = seeded(43);
    for (const matrix of Object.values(matricesFrom(random))) {
      const [world, triangles] = [worldOf({ ...shape, matrix }), trianglesOf(meshOf(geometry), matrix)];
      for (let round = 0; round < 60; round++) {
        const from = new Vector3(...random.vector(-3, 3)).applyMatrix4(matrix);
        const points = triangles.map((triangle) => triangle.closestPointToPoint(from, new Vector3()));
        const least = Math.min(...points.map((point) => point.distanceTo(from)));
        const hit = world.nearest(from);
        near(hit.distance, least);
        near(hit.point, points[hit.triangle]);
        near(new Vector3().copy(hit.point).addScaledVector(hit.normal, least), from);
        near(closestPoint({ ...shape, matrix }, from), hit.point);
        assert.equal(world.nearest(from, { maxDistance: least * 0.99 }), null);
        const ball = (radius) => world.overlap(sphere(radius, from));
        assert.deepEqual([ball(least * 0.99), ball(least * 1.01)], [[], [1]]);
      }
    }
  });
}

/** The part of a view that lies behind a rectangle of its 200 pixels. The camera has WebGL's depth. */
function frustumBehind([x0, y0, x1, y1], { view, projection }) {
  const clip = (pixel) => Math.min(Math.max(pixel / 100 - 1, -1), 1);
  const [left, right] = [Math.min(x0, x1), Math.max(x0, x1)].map(clip);
  const [top, bottom] = [Math.min(y0, y1), Math.max(y0, y1)].map((y) => -clip(y));
  const crop = new Matrix4().makeOrthographic(left, right, top, bottom, 1, -1);
  return new Frustum().setFromProjectionMatrix(
    crop.multiply(new Matrix4().fromArray(projection)).multiply(new Matrix4().fromArray(view)),
  );
}

/** Whether anything is left of a triangle once each plane has cut it. */
function reachesInto(frustum, { a, b, c }) {
  const cut = (corners, plane) =>
    corners.flatMap((corner, i) => {
      const next = corners[(i + 1) % corners.length];
      const [here, there] = [plane.distanceToPoint(corner), plane.distanceToPoint(next)];
      const crossing = here * there < 0 ? [corner.clone().lerp(next, here / (here - there))] : [];
      return here >= 0 ? [corner, ...crossing] : crossing;
    });
  return frustum.planes.reduce(cut, [a, b, c]).length > 0;
}

/** Boxes, hulls and meshes, each with the triangles of its surface. */
function scattered(random) {
  const cubes = [{ type: 'box', size: [2, 2, 2] }, { type: 'convex', points: CUBE.vertices }, CUBE];
  return Array.from({ length: 120 }, (_, i) => {
    const matrix = random.pick(Object.values(matricesFrom(random))).setPosition(...random.vector(-12, 12));
    const loose = { type: 'mesh', vertices: Array.from({ length: 27 }, () => random.between(-2, 2)) };
    const triangles = trianglesOf(cubes[i % 4] ? CUBE : loose, matrix);
    return { collider: { ...(cubes[i % 4] ?? loose), matrix }, triangles };
  });
}

/** Random rectangles, some past the viewport, each with its frustum and its camera in every depth convention. */
function* selections(random, lens) {
  for (let round = 0; round < 30; round++) {
    const turn = new Quaternion(...random.rotation()).normalize();
    const view = new Matrix4().makeRotationFromQuaternion(turn).setPosition(0, 0, -14).elements;
    const corners = round === 0 ? [0, 0, 200, 200] : [0, 1, 2, 3].map(() => random.between(-1, 1) * 120 + 100);
    const isOutside = [0, 1].some((at) =>
      [0, 200].some((edge) => beyond(corners[at], edge) && beyond(corners[at + 2], edge)),
    );
    const cameras = Object.keys(DEPTHS).map((depth) => lens({ near: 4, far: 22, depth, view }));
    if (!isOutside) yield { corners, cameras, frustum: frustumBehind(corners, cameras[0]) };
  }
}

const beyond = (pixel, edge) => (edge === 0 ? pixel < 0 : pixel > edge);
const idsWhere = (items, passes) => items.flatMap((item, i) => (passes(item) ? [i + 1] : []));

for (const lens of [perspective, orthographic]) {
  test(`a rectangle selects the boxes, hulls and meshes in its Frustum, in any ${lens.name} view`, () => {
    const random = seeded(44);
    const items = scattered(random);
    const world = worldOf(...items.map(({ collider }) => collider));
    const counts = { touch: 0, contain: 0 };
    for (const { corners, cameras, frustum } of selections(random, lens)) {
      const holds = ({ a, b, c }) => [a, b, c].every((corner) => frustum.containsPoint(corner));
      const expected = {
        touch: idsWhere(items, ({ triangles }) => triangles.some((triangle) => reachesInto(frustum, triangle))),
        contain: idsWhere(items, ({ triangles }) => triangles.every(holds)),
      };
      for (const [mode, ids] of Object.entries(expected)) {
        for (const camera of cameras)
          assert.deepEqual(world.pickRect(...corners, camera, { mode }), ids, `${mode} ${corners} ${camera.depth}`);
        counts[mode] += ids.length;
      }
    }
    assert.ok(counts.contain > 50 && counts.touch > 2 * counts.contain, JSON.stringify(counts));
  });

  test(`a rectangle selects the spheres in its Frustum and not those off its edges, in any ${lens.name} view`, () => {
    const random = seeded(45);
    const balls = Array.from({ length: 200 }, () => new Sphere(new Vector3(...random.vector(-12, 12)), 1.5));
    const world = worldOf(...balls.map(({ center, radius }) => sphere(radius, center)));
    let offEdges = 0;
    for (const { corners, cameras, frustum } of selections(random, lens)) {
      const faces = facesOf(frustum);
      const touches = ({ center, radius }) =>
        frustum.containsPoint(center) ||
        faces.some((face) => face.closestPointToPoint(center, new Vector3()).distanceTo(center) <= radius);
      const isWithin = ({ center, radius }) => frustum.planes.every((plane) => plane.distanceToPoint(center) >= radius);
      const [touched, within] = [idsWhere(balls, touches), idsWhere(balls, isWithin)];
      for (const camera of cameras) {
        assert.deepEqual(world.pickRect(...corners, camera), touched);
        assert.deepEqual(world.pickRect(...corners, camera, { mode: 'contain' }), within);
      }
      offEdges += balls.filter((ball) => frustum.intersectsSphere(ball)).length - touched.length;
    }
    assert.ok(offEdges > 0, 'some spheres pass a test of the planes alone');
  });
}

/** Its planes come in opposite pairs, and a corner is where one of each pair meet. */
function facesOf({ planes }) {
  const corner = (bits) => {
    const [a, b, c] = [0, 1, 2].map((pair) => planes[2 * pair + ((bits >> pair) & 1)]);
    const rows = new Matrix4().makeBasis(a.normal, b.normal, c.normal).transpose();
    return [...new Vector3(-a.constant, -b.constant, -c.constant).applyMatrix4(rows.invert())];
  };
  return trianglesOf({ ...CUBE, vertices: [0, 1, 2, 3, 4, 5, 6, 7].flatMap(corner) });
}
