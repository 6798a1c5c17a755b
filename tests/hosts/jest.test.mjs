// The packed package under Jest, with no flags for Node and no transform of node_modules.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { root } from '../../scripts/lib/shell.mjs';
import { blocksOf, isJestSetUp } from '../docs/pages.mjs';
import { Project } from '../support/project.mjs';

const JEST = fileURLToPath(import.meta.resolve('jest/bin/jest'));

const project = new Project().install().copy('tests/hosts/jest');
after(() => project.remove());

// Jest cannot require today's three.js, which is an ES module only. This stands in for a release with a CommonJS build.
const three = { entryPoints: ['three'], outfile: project.path('node_modules/three/index.js') };
await esbuild.build({ absWorkingDir: root, bundle: true, format: 'cjs', ...three });

function assertPasses(config) {
  project.write({ 'jest.config.json': JSON.stringify(config) });
  const { numPassedTests, numTotalTests } = JSON.parse(project.node(JEST, '--json', '--no-cache'));
  assert.ok(numTotalTests > 0);
  assert.equal(numPassedTests, numTotalTests);
}

test("Jest's node environment needs no configuration", () => assertPasses({}));

test("Jest's jsdom environment needs only the manual's line of set-up", () => {
  const blocks = blocksOf('docs/loading.md').filter(isJestSetUp);
  assert.equal(blocks.length, 1);
  assert.match(blocks[0].source, /^.+\n$/);
  project.write({ 'jest.setup.cjs': blocks[0].source });
  assertPasses({ testEnvironment: 'jsdom', setupFiles: ['./jest.setup.cjs'] });
});
