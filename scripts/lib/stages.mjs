// What `npm test`, `npm run check` and `npm run stress` share.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, root, run, say } from './shell.mjs';

/** @typedef {Record<string, () => Promise<void> | void>} Stages */

/** In milliseconds. A cap on time is there to end a hang, and says nothing of speed. */
export const MINUTE = 60_000;

/**
 * Runs the stages that the command line names, or else all.
 * @param {Stages} stages
 */
export async function runStages(stages) {
  const all = Object.keys(stages);
  const asked = process.argv.slice(2);
  const unknown = asked.find((stage) => !all.includes(stage));
  if (unknown) throw new Failure(`There is no stage "${unknown}". The stages are ${all.join(', ')}.`);
  for (const stage of all.filter((name) => asked.length === 0 || asked.includes(name))) {
    say(`Stage: ${stage}`);
    await stages[stage]();
  }
  say('Every stage passed');
}

/**
 * @param {string} path A folder of tests, or one file.
 * @param {string[]} [flags] For Node.
 */
export function runNodeTests(path, flags = []) {
  run(process.execPath, ['--test', '--test-reporter=spec', ...flags, ...testFiles(path)]);
}

/** @param {string} path A folder of tests, or one file. */
export function testFiles(path) {
  const paths = isTest(path) ? [path] : readdirSync(join(root, path)).map((name) => join(path, name));
  return paths.filter(isTest);
}

/** @param {string} path */
const isTest = (path) => path.endsWith('.test.mjs');
