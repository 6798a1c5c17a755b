// The quick loop: builds the package, and runs the engine's tests in Rust and in Node. `npm test` runs every check.

import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { buildPackage } from './lib/package.mjs';
import { need } from './lib/setup.mjs';
import { Failure, main, root, run, say } from './lib/shell.mjs';
import { testFiles } from './lib/stages.mjs';

/** This file takes as long as all the others together. */
const TOO_SLOW = 'walking-levels.test.mjs';

/**
 * Starts the Rust tests in the background. Their output is held back, so that it does not mix with the build's.
 * @returns {Promise<{ passed: boolean, output: string }>}
 */
function startRustTests() {
  const args = ['test', '--locked', '--workspace', '--quiet'];
  return new Promise((resolve) => {
    execFile('cargo', args, { cwd: root, maxBuffer: 2 ** 30 }, (error, stdout, stderr) =>
      resolve({ passed: !error, output: stdout + stderr }),
    );
  });
}

async function checkPackage() {
  await buildPackage();
  say('Running the Node tests');
  const files = testFiles('tests/node').filter((file) => basename(file) !== TOO_SLOW);
  // By default Node leaves one core idle.
  const flags = ['--test', '--test-reporter=dot', `--test-concurrency=${availableParallelism()}`];
  try {
    run(process.execPath, [...flags, ...files]);
  } catch {
    throw new Failure('The Node tests failed');
  }
}

await main(async () => {
  need('Rust');
  const rustTests = startRustTests();
  await main(checkPackage);
  say('Waiting for the Rust tests');
  const { passed, output } = await rustTests;
  console.log(output.trim());
  if (!passed) throw new Failure('The Rust tests failed');
  if (process.exitCode) throw new Failure('The Rust tests passed, but the build or the Node tests failed: see above');
  say("The engine's tests passed");
});
