// Every link between pages leads somewhere.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { anchorsOf, linksOf, PAGES } from './pages.mjs';

const fileOf = (page, path) => (path ? posix.join(posix.dirname(page), path) : page);

/** An anchor that two headings share would lead to the first, whichever was meant. */
function resolves(page, link) {
  const [path, anchor] = link.split('#');
  const file = fileOf(page, path);
  if (!existsSync(join(root, file))) return false;
  return anchor === undefined || anchorsOf(file).filter((each) => each === anchor).length === 1;
}

for (const page of PAGES) {
  test(`the links of ${page} resolve`, () => {
    const broken = linksOf(page).filter((link) => !resolves(page, link));
    assert.deepEqual(broken, []);
  });
}

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md')];
  const unlisted = PAGES.filter((page) => !linked.includes(page));
  assert.deepEqual(unlisted, []);
});
