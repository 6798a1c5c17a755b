// The packed package outside a browser: in Node, and during server rendering.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { installApp, NODE_PROGRAM, PLAYED, SHARED } from './app.mjs';

const project = installApp();
const withThree = installApp().borrow('three');
after(() => {
  project.remove();
  withThree.remove();
});

const assertPlayed = (printed) => assert.deepEqual(JSON.parse(printed), PLAYED);

test('an ES module steps and picks, with no three installed', () => {
  assert.equal(existsSync(project.path('node_modules/three')), false);
  assertPlayed(project.evaluate(NODE_PROGRAM));
});

test('CommonJS steps and picks through import(), even where it cannot require an ES module', () => {
  const program = `Promise.all([import('sweepcast'), import('./play.js')]).then(async ([{ init, World }, { play }]) => {
      await init();
      console.log(JSON.stringify(play(World)));
    });`;
  assertPlayed(project.write({ 'main.cjs': program }).node('--no-experimental-require-module', 'main.cjs'));
});

test('require gives the same module as import, for every entry', () => {
  const program = `const { init, World } = require('sweepcast');
    init().then(async () => {
      for (const entry of ['sweepcast', 'sweepcast/slim', 'sweepcast/three']) {
        require('node:assert').deepStrictEqual({ ...require(entry) }, { ...(await import(entry)) });
      }
      console.log(JSON.stringify(require('./play.js').play(World)));
    });`;
  assertPlayed(withThree.write({ 'main.cjs': program }).node('main.cjs'));
});

test('where Node cannot require an ES module, require gives entries with the same names and one World', () => {
  const program = `const { init, World } = require('sweepcast');
    init().then(async () => {
      for (const entry of ['sweepcast', 'sweepcast/slim', 'sweepcast/three']) {
        require('node:assert').deepStrictEqual(Object.keys(require(entry)).sort(), Object.keys(await import(entry)));
      }
      const { BoxGeometry, Mesh } = await import('three');
      const colliders = new (require('sweepcast/three').SceneColliders)(new World());
      const [id] = colliders.add(Object.assign(new Mesh(new BoxGeometry()), { name: 'crate' }));
      const isOneWorld = World === require('sweepcast/slim').World;
      console.log(JSON.stringify({ isOneWorld, picked: colliders.resolve(id).object.name }));
    });`;
  const printed = withThree.write({ 'main.cjs': program }).node('--no-experimental-require-module', 'main.cjs');
  assert.deepEqual(JSON.parse(printed), SHARED);
});

/** Each bundles mixed.js into the folder `outDir`, under the same name. */
const BUNDLERS = {
  esbuild: (outDir) =>
    esbuild.build({ absWorkingDir: project.folder, entryPoints: ['mixed.js'], bundle: true, outdir: outDir }),
  Vite: (outDir) => {
    const rolldownOptions = { input: project.path('mixed.js'), output: { entryFileNames: 'mixed.js' } };
    return vite.build({ root: project.folder, logLevel: 'warn', build: { outDir, rolldownOptions } });
  },
  webpack: (outDir) =>
    promisify(webpack)({
      context: project.folder,
      mode: 'none',
      entry: { mixed: './mixed.js' },
      output: { path: outDir },
    }),
};

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`a bundle by ${name} that both requires and imports the package has one copy of it`, async () => {
    project.write({
      'required.cjs': "module.exports = require('sweepcast').init;",
      'mixed.js': `import { World } from 'sweepcast';
        import init from './required.cjs';
        import { play } from './play.js';
        init().then(() => console.log(JSON.stringify(play(World))));`,
    });
    await bundle(project.path(name));
    assertPlayed(project.node(`${name}/mixed.js`));
  });
}

test('a worker thread steps and picks', () => {
  project.write({ 'thread.js': NODE_PROGRAM });
  assertPlayed(project.evaluate("import { Worker } from 'node:worker_threads'; new Worker('./thread.js');"));
});

test('importing every entry touches no page, loads nothing, starts nothing and adds no global', () => {
  const program = `import 'three';
    const touched = [];
    const page = ['window', 'self', 'document', 'navigator', 'location'];
    const work = ['WebAssembly', 'fetch', 'atob', 'Worker', 'setTimeout', 'setInterval', 'console'];
    for (const name of [...page, ...work]) {
      Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    }
    const before = Reflect.ownKeys(globalThis);
    for (const entry of ['sweepcast', 'sweepcast/slim', 'sweepcast/three']) await import(entry);
    const added = Reflect.ownKeys(globalThis).filter((name) => !before.includes(name));
    process.stdout.write(JSON.stringify({ touched, added }));`;
  assert.deepEqual(JSON.parse(withThree.evaluate(program)), { touched: [], added: [] });
});

test("Vite's server rendering, with the package bundled in, steps and picks", async () => {
  project.write({ 'render.js': NODE_PROGRAM });
  await vite.build({ root: project.folder, logLevel: 'warn', build: { ssr: 'render.js' }, ssr: { noExternal: true } });
  assertPlayed(project.node('dist/render.js'));
});

// V8 has no SIMD on an x86 processor that lacks SSE4.1.
test('a processor without SIMD is told what it needs', { skip: process.arch !== 'x64' && 'needs x86' }, () => {
  const program = `import { init } from 'sweepcast';
    await init().catch(({ code, message }) => console.log(code, message));`;
  assert.match(project.evaluate(program, '--no-enable-sse4-1'), /^unsupported .*SIMD.*Chrome.*\d+/);
});
