// The packed package in Cloudflare's workerd, which compiles no WebAssembly while it runs.

import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import * as esbuild from 'esbuild';
import workerd from 'workerd';
import { installApp, PLAYED, SHARED } from './app.mjs';

const project = installApp().borrow('three');
after(() => project.remove());

/** What a module prints from its `test` handler. */
async function runInWorkerd(compatibilityDate, source) {
  project.write({
    'edge.js': source,
    'edge.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [(name = "edge", worker = (
        compatibilityDate = "${compatibilityDate}",
        modules = [
          (name = "edge.js", esModule = embed "edge/edge.js"),
          (name = "sweepcast/sweepcast.wasm", wasm = embed "node_modules/sweepcast/dist/sweepcast.wasm"),
        ],
      ))]);`,
  });
  const bundling = { bundle: true, format: 'esm', external: ['*.wasm'], outdir: 'edge' };
  await esbuild.build({ absWorkingDir: project.folder, entryPoints: ['edge.js'], ...bundling });
  return project.run(workerd.default, ['test', 'edge.capnp']);
}

/** The value of an expression, in a worker that has imported every entry and given the slim one a compiled module. */
async function evaluate(compatibilityDate, expression) {
  const source = `import * as main from 'sweepcast';
    import * as slim from 'sweepcast/slim';
    import compiled from 'sweepcast/sweepcast.wasm';
    import { play } from './play.js';
    import { pickMesh } from './play-three.js';
    import { rollBackScene, shareGeometry } from './roll-back.js';
    await slim.init(compiled);
    export default { test: () => console.log(JSON.stringify(${expression})) };`;
  return JSON.parse(await runInWorkerd(compatibilityDate, source));
}

/** What `typeof` says of WeakRef and FinalizationRegistry at each date. workerd has had them since 2025-05-05. */
const DATES = { '2025-05-04': 'undefined', [workerd.compatibilityDate]: 'function' };

for (const [date, weakType] of Object.entries(DATES)) {
  describe(`with the compatibility date ${date}`, () => {
    const assertGives = async (expression, expected) => assert.deepEqual(await evaluate(date, expression), expected);

    test(`every entry can be imported, and the type of WeakRef and FinalizationRegistry is ${weakType}`, () =>
      assertGives('[typeof WeakRef, typeof FinalizationRegistry]', [weakType, weakType]));

    test('the slim entry steps and picks', () => assertGives('play(slim.World)', PLAYED));

    test('all three entries have one module', () =>
      assertGives('{ isOneWorld: main.World === slim.World, picked: pickMesh(main.World) }', SHARED));

    test('shared geometry is given back by get, and outlives its handle in a saved state', () =>
      assertGives('shareGeometry(slim)', { isSameHandle: true, removed: null, loaded: 3, copied: 3 }));

    test('a SceneColliders rolls back with its world', () =>
      assertGives('rollBackScene(slim)', { restored: 'crate', barrels: 0, distance: 1.5 }));

    test("the main entry's built-in module is refused, and the error asks for a compiled one", async () => {
      const source = `import { init } from 'sweepcast';
        export default { test: () => init().catch(({ code, message }) => console.log(code, message)) };`;
      assert.match(await runInWorkerd(date, source), /^unsupported .*compiled module/);
    });
  });
}
