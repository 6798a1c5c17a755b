// The package as a user gets it: packed, and installed in an empty folder.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { Project } from '../support/project.mjs';

const project = new Project().install();
after(() => project.remove());

const installed = (file, encoding) => readFileSync(project.path('node_modules/sweepcast', file), encoding);

test('it has no dependency, no import from Node, and no path of the machine that built it', () => {
  assert.equal(JSON.parse(installed('package.json', 'utf8')).dependencies, undefined);
  const scripts = ['index', 'slim', 'three', 'react', 'babylon'].flatMap((entry) => [`${entry}.js`, `${entry}.cjs`]);
  for (const file of [...scripts, 'sweepcast.wasm']) {
    assert.doesNotMatch(installed(`dist/${file}`, 'latin1'), /["']node:|import\.meta|\.cargo[\\/]/);
  }
});

test('no engine is installed with it, and the main entry needs none', () => {
  assert.deepEqual(
    readdirSync(project.path('node_modules')).filter((name) => !name.startsWith('.')),
    ['sweepcast'],
  );
  assert.equal(project.evaluate("import { World } from 'sweepcast'; console.log(typeof World);"), 'function');
});

const SOURCES = {
  bytes: 'bytes',
  'a compiled module': 'new WebAssembly.Module(bytes)',
  'a Response': "new Response(bytes, { headers: { 'content-type': 'application/wasm' } })",
  'a URL': "new URL('data:application/wasm;base64,' + bytes.toString('base64'))",
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`sweepcast/slim loads from ${name}`, () => {
    const program = `import { readFileSync } from 'node:fs';
      import { init, World } from 'sweepcast/slim';
      const bytes = readFileSync(new URL(import.meta.resolve('sweepcast/sweepcast.wasm')));
      await init(${source});
      console.log(new World().add({ type: 'sphere', radius: 1 }));`;
    assert.equal(project.evaluate(program), '1');
  });
}

test('init is needed first, can be retried after a failure, and serves both entries', () => {
  const program = `import * as full from 'sweepcast';
    import * as slim from 'sweepcast/slim';
    const report = (error) => console.log(error instanceof full.SweepcastError, error.code, /init/.test(error.message));
    for (const call of [() => new full.World(), () => slim.contains({ type: 'sphere', radius: 1 }, [0, 0, 0])]) {
      try { call(); } catch (error) { report(error); }
    }
    await slim.init().catch(report);
    await full.init(new Uint8Array(8)).catch(report);
    const loading = full.init();
    console.log(loading === full.init() && loading === slim.init(), await loading, new slim.World() instanceof full.World);`;
  const expected = ['invalid-state', 'invalid-state', 'invalid-argument', 'invalid-argument'].map(
    (code) => `true ${code} true`,
  );
  assert.deepEqual(project.evaluate(program).split('\n'), [...expected, 'true undefined true']);
});
