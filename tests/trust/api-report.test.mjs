// The check that `npm test` makes of the public types, run on a copy of the source that has broken a promise.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/shell.mjs';
import { Project } from '../support/project.mjs';

/** Builds the types of a copy in which `text` is replaced, and returns that copy's check. */
async function checkOfCopy(t, file, text, replacement) {
  const copy = new Project();
  t.after(() => copy.remove());
  for (const path of ['api', 'js', 'package.json', 'scripts', 'target/bindings'])
    cpSync(join(root, path), copy.path(path), { recursive: true });
  symlinkSync(join(root, 'node_modules'), copy.path('node_modules'), 'junction');
  const source = readFileSync(copy.path(file), 'utf8');
  assert.ok(source.includes(text));
  copy.write({ [file]: source.replace(text, replacement) });
  const script = (name) => import(pathToFileURL(copy.path('scripts/lib', name)));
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
