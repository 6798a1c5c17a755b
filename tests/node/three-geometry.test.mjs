// The triangles and shapes that are taken from three.js's geometries, however those are stored.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contains, raycast, World } from 'sweepcast';
import { shapeOf, trianglesOf } from 'sweepcast/three';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { near, refused } from '../support/checks.mjs';
import { seeded } from '../support/random.mjs';
import {
  assertPicksAsRaycaster,
  groupOf,
  hitAt,
  MATERIAL,
  meshAt,
  rowOfCubes,
  setUp,
} from '../support/three-scenes.mjs';

/** Within ±1, so that it can be normalised. */
const torus = () => new THREE.TorusGeometry(0.6, 0.3, 6, 10);

function storedAs(position) {
  const geometry = torus();
  const source = geometry.attributes.position;
  const stored = position(source.count);
  for (let at = 0; at < source.count; at++) stored.setXYZ(at, source.getX(at), source.getY(at), source.getZ(at));
  return geometry.setAttribute('position', stored);
}

const interleaved = (List, normalised) => (count) =>
  new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(new List(8 * count), 8), 3, 2, normalised);

function changed(geometry, change) {
  change(geometry);
  return geometry;
}

const GEOMETRIES = {
  'that is indexed': torus,
  'that is unindexed': () => torus().toNonIndexed(),
  'that is interleaved': () => storedAs(interleaved(Float32Array, false)),
  'that is interleaved and normalised': () => storedAs(interleaved(Int16Array, true)),
  'that is normalised to 8 bits': () =>
    storedAs((count) => new THREE.BufferAttribute(new Int8Array(3 * count), 3, true)),
  'of half floats': () => storedAs((count) => new THREE.Float16BufferAttribute(new Uint16Array(3 * count), 3)),
  'that is padded to four numbers': () =>
    storedAs((count) => new THREE.BufferAttribute(new Float32Array(4 * count), 4)),
  'with a draw range': () => changed(torus(), (geometry) => geometry.setDrawRange(90, 180)),
  'that is drawn from a place that is no multiple of three': () => {
    const geometry = torus();
    return changed(geometry.setIndex([0, ...geometry.index.array]), () => geometry.setDrawRange(31, 300));
  },
  'that is unindexed, with a draw range': () =>
    changed(torus().toNonIndexed(), (geometry) => geometry.setDrawRange(60, 9999)),
  'with groups, but one material': () => changed(torus(), (geometry) => geometry.addGroup(0, 30)),
};

for (const [name, make] of Object.entries(GEOMETRIES)) {
  test(`picks are the Raycaster's in a geometry ${name}`, () => assertPicksAsRaycaster(meshAt(0, make())));
}

test('with a list of materials, only the groups within the draw range count', () => {
  const geometry = torus();
  geometry.addGroup(210, Infinity, 1);
  geometry.addGroup(0, 120, 0);
  geometry.setDrawRange(30, 300);
  assertPicksAsRaycaster(groupOf(meshAt(0, geometry, [MATERIAL, MATERIAL]), meshAt(1, geometry)));
  assert.equal(trianglesOf(meshAt(0, geometry, [MATERIAL, MATERIAL])).length, 9 * 70);
  assert.equal(trianglesOf(meshAt(0, geometry, [MATERIAL])).length, 9 * 30);
});

for (const seed of [1, 2, 3]) {
  test(`picks in nested, mirrored and sheared nodes are the Raycaster's (seed ${seed})`, () => {
    const random = seeded(seed);
    const nodes = [new THREE.Group()];
    for (let count = 0; count < 8; count++) {
      const node = count % 4 === 3 ? rowOfCubes(2) : meshAt(0, torus());
      node.position.fromArray(random.vector(-1, 1));
      node.quaternion.fromArray(random.rotation()).normalize();
      node.scale.fromArray(random.vector(0.5, 1.5).map((size) => (random.chance(0.3) ? -size : size)));
      // The Raycaster first tries a bounding sphere, which it makes too small under shear.
      node.boundingSphere = node.geometry.boundingSphere = new THREE.Sphere(undefined, 100);
      random.pick(nodes).add(node);
      nodes.push(node);
    }
    assertPicksAsRaycaster(nodes[0]);
  });
}

test('a mirrored mesh keeps its outside out, as a collider and as bare triangles', () => {
  const { world, colliders } = setUp();
  const mesh = meshAt(0);
  mesh.scale.x = -1;
  colliders.add(mesh);
  const ray = [[0.1, 0.2, 5], [0, 0, -1], { backfaces: false }];
  near(world.raycast(...ray).distance, 4.5);
  near(raycast({ type: 'mesh', vertices: trianglesOf(mesh) }, ...ray).distance, 4.5);
});

test('points, lines, sprites and empty meshes are skipped, but not their children', () => {
  const wide = new LineGeometry().setPositions([0, 0, 0, 1, 1, 1]);
  const others = [THREE.Points, THREE.Line, THREE.LineSegments, THREE.LineLoop].map((Kind) => new Kind(torus()));
  const undrawn = changed(torus(), (geometry) => geometry.setDrawRange(0, 2));
  const cube = meshAt(0);
  const root = groupOf(...others, new Line2(wide).add(cube), new LineSegments2(wide), new THREE.Sprite());
  root.add(new THREE.Mesh(), meshAt(0, undrawn));
  const { colliders } = setUp();
  assert.deepEqual(
    colliders.add(root).map((id) => colliders.resolve(id).object.id),
    [cube.id],
  );
  assert.equal(trianglesOf(root).length, 9 * 12);
});

test('a geometry is built once, for all meshes, instances, worlds and calls', () => {
  const row = rowOfCubes(2);
  const { geometry } = shapeOf(row.geometry);
  for (const { world, colliders } of [setUp(), setUp()]) {
    const ids = colliders.add(groupOf(row, meshAt(9, row.geometry)));
    assert.deepEqual(
      ids.map((id) => world.get(id).geometry === geometry),
      [true, true, true],
    );
  }
  assert.equal(shapeOf(row.geometry, 'convex').geometry, shapeOf(row.geometry, 'convex').geometry);
  assert.notEqual(shapeOf(row.geometry, 'convex').geometry, geometry);
});

const EDITS = {
  moved: (geometry) => geometry.translate(5, 0, 0),
  'given new positions': (geometry) => geometry.setAttribute('position', torus().scale(2, 1, 1).attributes.position),
  'given a new index': (geometry) => geometry.setIndex([0, 1, 20]),
  'given a draw range': (geometry) => geometry.setDrawRange(0, 6),
};

for (const [name, edit] of Object.entries(EDITS)) {
  test(`a geometry is built again once it is ${name}`, () => {
    for (const geometry of [torus(), storedAs(interleaved(Float32Array, false))]) {
      const before = shapeOf(geometry).geometry;
      edit(geometry);
      assert.notEqual(shapeOf(geometry).geometry, before);
    }
  });
}

test('sync follows new vertices and a new geometry, and keeps the other fields', () => {
  const { world, colliders } = setUp();
  const mesh = meshAt(0);
  const [id] = colliders.add(mesh);
  world.set(id, { layers: 4 });
  mesh.geometry.scale(1, 1, 2);
  colliders.sync();
  near(hitAt(world, 0).point.z, 1);
  mesh.geometry = new THREE.BoxGeometry(1, 1, 6);
  colliders.sync();
  near(hitAt(world, 0).point.z, 3);
  assert.equal(world.get(id).layers, 4);
  mesh.geometry = new THREE.BufferGeometry();
  colliders.sync();
  assert.equal(world.size, 0);
});

test('what is done to one result of shapeOf does not reach the next', () => {
  const geometry = new THREE.BoxGeometry();
  shapeOf(geometry).geometry.dispose();
  near(raycast(shapeOf(geometry), [0.1, 0.2, 5], [0, 0, -1]).distance, 4.5);
  shapeOf(geometry, 'box').size[0] = 7;
  assert.deepEqual(shapeOf(geometry, 'box').size, [1, 1, 1]);
});

test('a hull, box or sphere goes round the drawn vertices, and no others', () => {
  const geometry = new THREE.BoxGeometry(2, 4, 4).translate(10, 0, 0).toNonIndexed();
  const unused = [99, 99, 99, NaN, 0, 0, 0, 0, 0];
  geometry.setAttribute(
    'position',
    new THREE.Float32BufferAttribute([...unused, ...geometry.attributes.position.array], 3),
  );
  geometry.setDrawRange(3, Infinity);
  assert.deepEqual(shapeOf(geometry, 'box'), { type: 'box', size: [2, 4, 4], offset: [10, 0, 0] });
  assert.deepEqual(shapeOf(geometry, 'sphere'), { type: 'sphere', radius: 3, offset: [10, 0, 0] });
  const world = new World();
  const { min, max } = world.bounds(world.add(shapeOf(geometry, 'convex')));
  near(min, [9, -2, -2]);
  near(max, [11, 2, 2]);
  assert.deepEqual(
    ['convex', 'mesh'].map((as) => contains(shapeOf(geometry, as), [10, 0, 0])),
    [true, false],
  );
});

test('each mesh of a geometry has its own morph weights, as they were at the last add or sync', () => {
  const geometry = new THREE.BoxGeometry();
  geometry.morphAttributes.position = [new THREE.BoxGeometry(1, 1, 5).attributes.position];
  const [plain, morphed] = [meshAt(0, geometry), meshAt(2, geometry)];
  morphed.morphTargetInfluences[0] = 0.5;
  const root = groupOf(plain, morphed);
  const { world, colliders } = setUp();
  colliders.add(root);
  assertPicksAsRaycaster(root, { world, colliders });
  morphed.morphTargetInfluences[0] = 1;
  near(hitAt(world, 2).point.z, 1.5);
  colliders.sync();
  near(hitAt(world, 2).point.z, 2.5);
});

test('a skin is taken in its pose, though nothing has been rendered', () => {
  const geometry = new THREE.BoxGeometry(1, 2, 1, 1, 4, 1);
  const heights = geometry.attributes.position.array.filter((_, at) => at % 3 === 1);
  const perVertex = (values) => [...heights].flatMap(values);
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      perVertex((y) => [y > 0 ? 1 : 0, 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      perVertex(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const [hip, chest] = [new THREE.Bone(), new THREE.Bone()];
  const skin = new THREE.SkinnedMesh(geometry, MATERIAL);
  const root = groupOf(skin, hip.add(chest));
  skin.bind(new THREE.Skeleton([hip, chest]));
  chest.rotation.z = 0.7;
  root.position.set(3, 1, 0);
  const setup = setUp();
  setup.colliders.add(root);
  assertPicksAsRaycaster(root, setup);
});

test('trianglesOf places every instance in the world', () => {
  const root = groupOf(rowOfCubes(3));
  root.position.y = 10;
  const corners = trianglesOf(root);
  const { min, max } = new THREE.Box3().setFromArray(corners);
  assert.equal(corners.length, 9 * 36);
  near(min, [-0.5, 9.5, -0.5]);
  near(max, [4.5, 10.5, 0.5]);
});

test('a geometry that cannot be used is refused with the reason', () => {
  refused(() => shapeOf(meshAt(0)), 'invalid-argument', /^geometry must be a three.js BufferGeometry/);
  refused(() => shapeOf(torus(), 'hull'), 'invalid-argument', /^as must be one of/);
  refused(() => shapeOf(new THREE.BufferGeometry()), 'invalid-argument', /^geometry has no triangles/);
  refused(() => shapeOf(torus().setIndex([0, 1, 500])), 'invalid-argument', /names vertex 500/);
  refused(() => shapeOf(torus().translate(2e9, 0, 0), 'box'), 'invalid-argument', /^geometry has a vertex at/);
  const uploaded = changed(torus(), ({ attributes }) => Object.assign(attributes.position, { array: null }));
  refused(() => shapeOf(uploaded), 'unsupported', /only on the GPU/);
  refused(() => trianglesOf(torus()), 'invalid-argument', /^root must be a three.js Object3D/);
});
