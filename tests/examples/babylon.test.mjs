// Sweepcast against Babylon.js's own picking, with the example's meshes and bridge, over a grid of pixels.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { init, World } from '../../dist/index.js';
import { near } from '../support/checks.mjs';

const [WIDTH, HEIGHT, SPACING] = [640, 400, 7];
/** Babylon keeps its matrices as float32, and inverts them so. */
const TOLERANCE = 2e-4;

const { Camera, NullEngine, cameraOf, createScenery, shapeOf } = await importFromExample(`
  import '@babylonjs/core/Culling/ray.js';
  export { Camera } from '@babylonjs/core/Cameras/camera.js';
  export { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
  export * from './bridge.ts';
  export * from './scenery.ts';`);
await init();

async function importFromExample(contents) {
  const outfile = 'target/babylon-example.mjs';
  await build({ stdin: { contents, resolveDir: 'examples/babylon' }, bundle: true, format: 'esm', outfile });
  return import(`../../${outfile}`);
}

const LENSES = {
  perspective: { mode: Camera.PERSPECTIVE_CAMERA },
  orthographic: { mode: Camera.ORTHOGRAPHIC_CAMERA, orthoLeft: -6, orthoRight: 7, orthoTop: 4, orthoBottom: -3.5 },
};

/** The near plane cuts through the knot, so a wrong depth convention would show. */
const CLIPPED = { minZ: 11.6, maxZ: 40 };

function* pixels() {
  for (let y = 0.5; y < HEIGHT; y += SPACING) for (let x = 0.5; x < WIDTH; x += SPACING) yield [x, y];
}

/** `scene.pick`, without the thousandth by which it widens each triangle. */
function babylonPick(scene, x, y) {
  return scene.pickWithRay(Object.assign(scene.createPickingRay(x, y), { epsilon: 0 }));
}

function setUp(t, lens, isNDCHalfZRange) {
  const engine = Object.assign(new NullEngine({ renderWidth: WIDTH, renderHeight: HEIGHT }), { isNDCHalfZRange });
  t.after(() => engine.dispose());
  const { scene, camera, targets } = createScenery(engine);
  assert.equal(scene.useRightHandedSystem, false);
  Object.assign(camera, lens);
  targets[3].scaling.set(-1.2, 1, 0.7);
  const world = new World();
  for (const mesh of targets) world.add({ ...shapeOf(mesh), data: mesh.name });
  return { scene, world, targets, camera: { ...cameraOf(camera), viewport: { width: WIDTH, height: HEIGHT } } };
}

for (const [name, lens] of Object.entries(LENSES)) {
  for (const [depth, isNDCHalfZRange] of Object.entries({ WebGL: false, WebGPU: true })) {
    test(`${name}, with ${depth}'s depth: the same mesh, triangle and point at every pixel`, (t) => {
      const { scene, world, targets, camera } = setUp(t, { ...lens, ...CLIPPED }, isNDCHalfZRange);
      const picked = new Set();
      for (const [x, y] of pixels()) {
        const [ours, theirs] = [world.pick(x, y, camera), babylonPick(scene, x, y)];
        const expected = theirs.hit ? [theirs.pickedMesh.name, theirs.faceId] : null;
        assert.deepEqual(ours && [world.data(ours.id), ours.triangle], expected, `at ${x}, ${y}`);
        if (!ours) continue;
        near(ours.point, theirs.pickedPoint.asArray(), TOLERANCE);
        picked.add(ours.id);
      }
      assert.equal(picked.size, targets.length);
    });
  }
}

test("the outsides of Babylon's meshes are their fronts, mirrored or not", (t) => {
  const { world, camera } = setUp(t, LENSES.perspective, false);
  const picks = (options) => [...pixels()].map(([x, y]) => world.pick(x, y, camera, options));
  const fronts = picks({ backfaces: false });
  assert.ok(fronts.some(Boolean));
  assert.deepEqual(fronts, picks({}));
});
