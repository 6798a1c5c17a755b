// The manual's code, against the packed package. A block must print exactly what its `// →` comments say, in order.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { REFERENCE } from '../../scripts/lib/api-reference.mjs';
import { packageCommand } from '../../scripts/lib/shell.mjs';
import { Project } from '../support/project.mjs';
import { blocksOf, isJestSetUp, PAGES } from './pages.mjs';

/** Its blocks need a bundler, a worker or a web server, which the tests of the hosts have. */
const ONLY_TYPE_CHECKED = 'docs/loading.md';
const OTHER_LANGUAGES = ['', 'text', 'sh', 'html', 'json', 'rust', 'toml'];

const allBlocks = PAGES.filter((page) => page !== REFERENCE).flatMap(blocksOf);
const blocks = allBlocks.filter((block) => !OTHER_LANGUAGES.includes(block.language) && !isJestSetUp(block));

const placeOf = ({ page, line }) => `${page}:${line}`;
const fileOf = ({ page, line }) => `${page}.${line}.js`;
const isWhole = ({ source }) => /\binit\(/.test(source);
const claimedOutput = ({ source }) => [...source.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line).join('\n');

const project = new Project().install().borrow('three', '@types/three').copy('tests/docs/reader');
after(() => project.remove());
// Blank lines first, so that an error has the line number of the page.
project.write(Object.fromEntries(blocks.map((block) => [fileOf(block), '\n'.repeat(block.line) + block.source])));

function typeErrors(files) {
  // Plain JavaScript does not give its parameters types.
  const checks = { strict: true, noImplicitAny: false, checkJs: true, noEmit: true, skipLibCheck: true };
  const compilerOptions = { ...checks, module: 'nodenext', lib: ['esnext', 'dom'], types: [] };
  project.write({ 'tsconfig.json': JSON.stringify({ compilerOptions, files }) });
  return project.node(packageCommand('typescript', 'tsc'));
}

function outputOf(block) {
  if (isWhole(block)) return project.node(fileOf(block));
  const setUp = block.source.includes('new SceneColliders') ? '' : 'addScene();';
  return project.evaluate(`import { addScene } from './game.js'; ${setUp} await import('./${fileOf(block)}');`);
}

test('every script is marked as js, so that none escapes these tests', () => {
  assert.deepEqual(blocks.filter(({ language }) => language !== 'js').map(placeOf), []);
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
