// The check that `npm test` makes of the public types, run on a copy of the source that has broken a promise.

import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/shell.mjs';

/** Builds the types of a copy in which `text` is replaced, and returns that copy's check. */
async function checkOfCopy(t, file, text, replacement) {
  const copy = mkdtempSync(join(tmpdir(), 'sweepcast-api-'));
  t.after(() => rmSync(copy, { recursive: true }));
  for (const path of ['api', 'js', 'package.json', 'scripts', 'target/bindings'])
    cpSync(join(root, path), join(copy, path), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const source = readFileSync(join(copy, file), 'utf8');
  assert.ok(source.includes(text));
  writeFileSync(join(copy, file), source.replace(text, replacement));
  const script = (name) => import(pathToFileURL(join(copy, 'scripts/lib', name)));
  await (await script('declarations.mjs')).writeDeclarations();
  return (await script('api-report.mjs')).checkApiReport;
}

test('a change to what is private passes', async (t) => {
  assert.doesNotThrow(await checkOfCopy(t, 'js/world.ts', '2 ** 23', '8_388_608'));
});

const BREAKS = [
  ['a function is removed', 'js/slim.ts', '  unproject,\n', '', /^- export function unproject/m],
  ['a method is renamed', 'js/world.ts', '  teleport(', '  warp(', /^- +teleport\(/m],
  ['an option is removed', 'js/types.ts', '  backfaces?: boolean;\n', '', /^- +backfaces\?/m],
  [
    'a name leaves sweepcast/three',
    'js/three/index.ts',
    'export { cameraOf }',
    'export {}',
    /^- export function cameraOf/m,
  ],
];

for (const [what, file, text, replacement, message] of BREAKS) {
  test(`it fails, and shows the line, when ${what}`, async (t) => {
    assert.throws(await checkOfCopy(t, file, text, replacement), { message });
  });
}
