// The manual's code, against the packed package. A block must print exactly what its `// →` comments say, in order.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { after, test } from 'node:test';
import { transformSync } from 'esbuild';
import { REFERENCE } from '../../scripts/lib/api-reference.mjs';
import { packageCommand } from '../../scripts/lib/shell.mjs';
import { Project } from '../support/project.mjs';
import { blocksOf, isJestSetUp, PAGES } from './pages.mjs';

/** Its blocks need a bundler, a worker or a web server, which the tests of the hosts have. */
const ONLY_TYPE_CHECKED = 'docs/loading.md';
const OTHER_LANGUAGES = ['', 'text', 'sh', 'html', 'json', 'rust', 'toml'];

const ENGINES = ['three', '@types/three', 'react', '@types/react', '@react-three/fiber', '@babylonjs/core'];

const allBlocks = PAGES.filter((page) => page !== REFERENCE).flatMap(blocksOf);
const blocks = allBlocks.filter((block) => !OTHER_LANGUAGES.includes(block.language) && !isJestSetUp(block));

const placeOf = ({ page, line }) => `${page}:${line}`;
const fileOf = ({ page, line, language }) => `${page}.${line}.${language}`;
const isWhole = ({ source, language }) => language === 'jsx' || /\binit\(/.test(source);
const claimedOutput = ({ source }) => [...source.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line).join('\n');

const project = new Project()
  .install()
  .borrow(...ENGINES)
  .copy('tests/docs/reader');
after(() => project.remove());
// Blank lines first, so that an error has the line number of the page.
project.write(Object.fromEntries(blocks.map((block) => [fileOf(block), '\n'.repeat(block.line) + block.source])));

function typeErrors(files) {
  // Plain JavaScript does not give its parameters types.
  const checks = { strict: true, noImplicitAny: false, checkJs: true, noEmit: true, skipLibCheck: true };
  const compilerOptions = { ...checks, module: 'nodenext', jsx: 'react-jsx', lib: ['esnext', 'dom'], types: [] };
  project.write({ 'tsconfig.json': JSON.stringify({ compilerOptions, files }) });
  return project.node(packageCommand('typescript', 'tsc'));
}

function outputOf(block) {
  if (block.language === 'jsx') return outputOfComponent(block);
  if (isWhole(block)) return project.node(fileOf(block));
  const setUp = block.source.includes('new SceneColliders') ? '' : 'addScene();';
  return project.evaluate(`import { addScene } from './game.js'; ${setUp} await import('./${fileOf(block)}');`);
}

/** Mounts the block's default export in a canvas that has no renderer. */
function outputOfComponent(block) {
  const { code } = transformSync(block.source, { loader: 'jsx', jsx: 'automatic' });
  cpSync('bench/fiber.mjs', project.path('fiber.mjs'));
  return project.write({ 'component.js': code }).node('mount.js');
}

test('every script is marked as js or jsx, so that none escapes these tests', () => {
  assert.deepEqual(blocks.filter(({ language }) => !/^jsx?$/.test(language)).map(placeOf), []);
  for (const page of ['README.md', 'docs/guide.md']) assert.ok(blocks.some((block) => block.page === page));
});

test('the whole programs type-check on their own', () => {
  assert.equal(typeErrors(blocks.filter(isWhole).map(fileOf)), '');
});

test("the other blocks type-check beside the reader's game", () => {
  assert.equal(typeErrors(['globals.d.ts', ...blocks.filter((block) => !isWhole(block)).map(fileOf)]), '');
});

for (const block of blocks.filter(({ page }) => page !== ONLY_TYPE_CHECKED)) {
  test(`the block at ${placeOf(block)} prints what it says`, () => {
    assert.equal(outputOf(block), claimedOutput(block));
  });
}
