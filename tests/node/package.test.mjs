// The package as a user gets it: packed, and installed in an empty folder.

import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, test } from 'node:test';

const folder = mkdtempSync(join(tmpdir(), 'sweepcast-'));

before(() => {
  const [{ filename }] = JSON.parse(execSync(`npm pack --json --pack-destination "${folder}"`, { stdio: 'pipe' }));
  writeFileSync(join(folder, 'package.json'), '{}');
  execSync(`npm install --offline ./${filename}`, { cwd: folder, stdio: 'pipe' });
});
after(() => rmSync(folder, { recursive: true }));

function runProgram(source) {
  writeFileSync(join(folder, 'main.mjs'), source);
  return execFileSync(process.execPath, ['main.mjs'], { cwd: folder, encoding: 'utf8' }).trim();
}

const readmeExample = () => readFileSync('README.md', 'utf8').match(/```js\n(.*?)```/s)[1];

test("the README's first example prints what its comments say", () => {
  const promised = [...readmeExample().matchAll(/\/\/ → (.*)/g)].map((match) => match[1]);
  assert.ok(promised.length > 0);
  assert.equal(runProgram(readmeExample()), promised.join('\n'));
});

test('its types compile strictly, for both entries and without the DOM library', () => {
  const program = `import { World, type Hit } from 'sweepcast';
    import { init } from 'sweepcast/slim';
    await init(new Uint8Array());
    const world = new World<string>();
    const name: string | undefined = world.data(world.add({ type: 'sphere', radius: 1, data: 'ball' }));
    const hit: Hit | null = world.raycast([0, 0, 0], { x: 0, y: 1, z: 0 });
    // @ts-expect-error A box has no radius.
    world.add({ type: 'box', radius: 1 });`;
  writeFileSync(join(folder, 'main.mts'), program);
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--lib', 'es2022', 'main.mts'];
  assert.equal(
    execFileSync(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...flags], {
      cwd: folder,
      encoding: 'utf8',
    }),
    '',
  );
});

test('it has no dependency, no import from Node, and no path of the machine that built it', () => {
  const installed = join(folder, 'node_modules/sweepcast');
  assert.equal(JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')).dependencies, undefined);
  for (const file of ['index.js', 'slim.js', 'sweepcast.wasm']) {
    assert.doesNotMatch(readFileSync(join(installed, 'dist', file), 'latin1'), /["']node:|import\.meta|\.cargo[\\/]/);
  }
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
    assert.equal(runProgram(program), '1');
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
  assert.deepEqual(runProgram(program).split('\n'), [...expected, 'true undefined true']);
});
