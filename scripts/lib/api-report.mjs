// The checked-in report of the public types. A change to them must show in it, where a reviewer can see a break.

import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, root } from './shell.mjs';

const report = join(root, 'api/sweepcast.api.md');
const built = (/** @type {string} */ entry) => join(root, `target/api/${entry}.api.md`);
const linesOf = (/** @type {string} */ path) => readFileSync(path, 'utf8').split(/\r?\n/);

export function updateApiReport() {
  copyFileSync(built('index'), report);
}

/** Both entries must have exactly the reported types. */
export function checkApiReport() {
  const promised = linesOf(report);
  for (const entry of ['index', 'slim']) {
    const actual = linesOf(built(entry));
    if (actual.join('\n') === promised.join('\n')) continue;
    const gone = promised.filter((line) => !actual.includes(line)).map((line) => `- ${line}`);
    const added = actual.filter((line) => !promised.includes(line)).map((line) => `+ ${line}`);
    const advice = 'If every existing program still works, run `npm run api` and commit the report.';
    throw new Failure([`The public types of ${entry} differ from the report:`, ...gone, ...added, advice].join('\n'));
  }
}
