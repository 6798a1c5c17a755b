// Geometries and states as bytes. `src/fuzz/bytes.rs` damages them in many more ways.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { createGeometry, geometryFromBytes, stateFromBytes, World } from 'sweepcast';
import { TorusKnotGeometry } from 'three';
import { busyWorld, EVERY_SHAPE, playTick, SKIN } from '../support/busy-game.mjs';
import { worldOf } from '../support/cases.mjs';
import { near, refused, sphere } from '../support/checks.mjs';
import { meshOf } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

function loaded(bytes, options) {
  const world = new World();
  world.load(stateFromBytes(bytes, options));
  return world;
}

test('every kind of geometry opens as it was', () => {
  const shapes = [...Object.values(EVERY_SHAPE), meshOf(new TorusKnotGeometry()), { type: 'mesh', vertices: [] }];
  for (const shape of shapes) {
    const bytes = createGeometry(shape).toBytes();
    const [built, opened] = [shape, { type: 'geometry', geometry: geometryFromBytes(bytes.buffer) }].map((one) =>
      worldOf(one),
    );
    assert.deepEqual(opened.debugLines(), built.debugLines());
    assert.equal(opened.save().hash(), built.save().hash());
    const { vector } = seeded(1);
    for (let attempt = 0; attempt < 50; attempt++) {
      const [from, way] = [vector(-2, 2), vector(-1, 1)];
      assert.deepEqual(opened.raycast(from, way), built.raycast(from, way));
      assert.deepEqual(opened.nearest(from), built.nearest(from));
    }
  }
});

test('a world that joins at any tick plays on with the same bits', () => {
  const { world, geometries } = busyWorld();
  const twins = geometries.map((geometry) => geometryFromBytes(geometry.toBytes())).reverse();
  const joiners = [];
  for (let tick = 0; tick < 60; tick++) {
    // A state may be saved in the middle of a tick too.
    if (tick % 3 === 1) for (const one of [world, ...joiners]) one.setTransform(12, [tick / 8, 1, 0]);
    const state = world.save();
    if (tick % 4 === 0)
      joiners.push(loaded(state.toBytes()), loaded(state.toBytes({ omit: geometries }), { geometries: twins }));
    for (const joiner of joiners) assert.equal(joiner.save().hash(), state.hash());
    const expected = playTick(world);
    for (const joiner of joiners) assert.deepEqual(playTick(joiner), expected, `tick ${tick}`);
  }
  assert.deepEqual(joiners.at(-1).debugLines(), world.debugLines());
});

test('a state has the clock and the ids, and gets its data from the caller', () => {
  const world = new World({ tickRate: 8 });
  for (let at = 0; at < 5; at++) world.add(sphere(1, [at, 0, 0], { data: 'mine' }));
  world.remove(5);
  world.update(0.2);
  const joiner = loaded(world.save().toBytes(), { data: (id) => `crate ${id}` });
  assert.deepEqual(
    [joiner.tickRate, joiner.tick, joiner.data(2), joiner.add(sphere(0, [9, 9, 9]))],
    [8, 1, 'crate 2', 6],
  );
  assert.equal(joiner.update(0.04), null);
  assert.equal(joiner.update(0.02).began.length, 0);
});

test('a hash tells any difference but data, and not how a state came about', () => {
  const changes = [
    () => {},
    (world) => world.setTransform(1, [1e-30, 0, 0]),
    (world) => world.set(5, { mask: 1 }),
    (world) => world.setSkinPose(SKIN, { morphs: [0.5] }),
    (world) => world.setCells(2, { from: [0, 0, 0], cells: 1 }),
    (world) => world.remove(world.add(sphere(1))),
    (world) => world.update(0.001),
    (world) => world.step(),
  ];
  const hashAfter = (change) => {
    const { world } = busyWorld();
    change(world);
    return world.save().hash();
  };
  assert.equal(new Set(changes.map(hashAfter)).size, changes.length);
  const detour = (world) => {
    world.set(4, { data: 'other', ...EVERY_SHAPE.mesh });
    for (const cells of [1, 0]) world.setCells(2, { from: [0, 0, 0], cells });
  };
  assert.equal(hashAfter(detour), hashAfter(changes[0]));
});

test('equal geometries are written once, and one that is left out must be given', () => {
  const knot = meshOf(new TorusKnotGeometry());
  const [geometry, state] = [createGeometry(knot), worldOf(knot, knot, { type: 'compound', parts: [knot] }).save()];
  assert.ok(state.toBytes().length < geometry.toBytes().length + 600);
  const bytes = state.toBytes({ omit: [geometry] });
  assert.ok(bytes.length < 600);
  refused(() => stateFromBytes(bytes), 'invalid-argument', /^geometries must have each geometry/);
  assert.equal(stateFromBytes(bytes, { geometries: [createGeometry(knot)] }).hash(), state.hash());
});

test('bytes that are damaged, cut short, newer or of another kind are refused with the cause', () => {
  const { world, geometries } = busyWorld();
  const kinds = [
    [geometryFromBytes, geometries[3].toBytes(), world.save().toBytes()],
    [stateFromBytes, world.save().toBytes(), geometries[3].toBytes()],
  ];
  for (const [open, bytes, other] of kinds) {
    for (const length of [0, 3, 23, bytes.length - 1])
      refused(() => open(bytes.subarray(0, length)), 'invalid-argument', /cut short/);
    refused(() => open(bytes.with(40, bytes[40] ^ 1)), 'invalid-argument', /damaged/);
    refused(() => open(bytes.with(4, 2)), 'unsupported', /version 2.*upgrade/);
    refused(() => open(Uint8Array.of(...bytes, 0)), 'invalid-argument', /past their end/);
    refused(() => open(other), 'invalid-argument', /, not of a /);
    refused(() => open(gzipSync(bytes)), 'invalid-argument', /gzip/);
    refused(() => open(Buffer.from('<!doctype html><title>404</title>')), 'invalid-argument', /are not those of/);
    refused(() => open([...bytes]), 'invalid-argument', /^bytes must be a Uint8Array/);
    assert.equal(open(Buffer.concat([Buffer.of(1), bytes]).subarray(1)).toBytes().length, bytes.length);
  }
  for (const value of [world.save(), world.get(4)]) refused(() => JSON.stringify(value), 'unsupported', /toBytes/);
});

test('the samples of version 1 open whole', () => {
  const [state, geometry] = ['state', 'geometry'].map((kind) => readFileSync(`tests/bytes/${kind}-1.bin`));
  const world = loaded(state);
  assert.equal(world.save().hash(), '838f6d4d9e879709');
  assert.deepEqual([world.tick, world.size, world.get(4).pickRanges], [12, 28, [{ start: 2, count: 3, side: 'back' }]]);
  assert.equal(playTick(world).moves.length, 4);
  const compound = worldOf({ type: 'geometry', geometry: geometryFromBytes(geometry) });
  near(
    [0.25, 1.5].map((x) => compound.raycast([x, -1, 0.75], [0, 1, 0]).part),
    [0, 1],
  );
});

test("a joiner's end event has the data of a collider that was removed just before the save", () => {
  const server = worldOf(...['a', 'b', 'c'].map((data) => sphere(1, [0, 0, 0], { data })));
  server.step();
  server.remove(1);
  const joiner = new World();
  joiner.load(stateFromBytes(server.save().toBytes(), { data: (id) => server.data(id) }));
  for (const world of [server, joiner]) {
    const ended = [];
    world.on('end', (a, b) => ended.push(world.data(a) + world.data(b)));
    world.step();
    assert.deepEqual([ended, world.data(1)], [['ab', 'ac'], 'a']);
    world.step();
    assert.equal(world.data(1), undefined);
  }
});

test('bytes in the place of a state or a geometry are told how to be opened', () => {
  const world = new World();
  refused(() => world.load(world.save().toBytes()), 'invalid-argument', /open them with stateFromBytes$/);
  refused(
    () => world.add({ type: 'geometry', geometry: new ArrayBuffer(8) }),
    'invalid-argument',
    /geometryFromBytes$/,
  );
});
