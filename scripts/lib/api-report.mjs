// The checked-in reports of the public types. A change to them must show there, where a reviewer can see a break.

import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADAPTERS } from './declarations.mjs';
import { Failure, root } from './shell.mjs';

/** The default entry and the slim one have the same types. */
const REPORTS = {
  index: 'api/sweepcast.api.md',
  slim: 'api/sweepcast.api.md',
  ...Object.fromEntries(ADAPTERS.map((entry) => [entry, `api/${entry}.api.md`])),
};

const built = (/** @type {string} */ entry) => join(root, `target/api/${entry}.api.md`);
const linesOf = (/** @type {string} */ path) => readFileSync(path, 'utf8').split(/\r?\n/);

export function updateApiReport() {
  for (const [entry, report] of Object.entries(REPORTS)) copyFileSync(built(entry), join(root, report));
}

/** Each entry must have exactly the reported types. */
export function checkApiReport() {
  for (const [entry, report] of Object.entries(REPORTS)) {
    const [promised, actual] = [join(root, report), built(entry)].map(linesOf);
    if (actual.join('\n') === promised.join('\n')) continue;
    const gone = promised.filter((line) => !actual.includes(line)).map((line) => `- ${line}`);
    const added = actual.filter((line) => !promised.includes(line)).map((line) => `+ ${line}`);
    const advice = 'If every existing program still works, run `npm run api` and commit the report.';
    throw new Failure([`The public types of ${entry} differ from the report:`, ...gone, ...added, advice].join('\n'));
  }
}
