// The repository's Markdown pages: their code blocks, links and anchors.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

const DOCS = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
export const PAGES = ['README.md', 'CHANGELOG.md', 'examples/README.md', ...DOCS.map((name) => `docs/${name}`)];

const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;

export const read = (page) => readFileSync(join(root, page), 'utf8').replaceAll('\r\n', '\n');
const proseOf = (page) => read(page).replace(FENCED, '');

/** `line` is that of the opening fence. */
export function blocksOf(page) {
  const text = read(page);
  return [...text.matchAll(FENCED)].map(({ 1: language, 2: source, index }) => {
    return { page, line: text.slice(0, index).split('\n').length, language, source };
  });
}

/** The manual's one block of CommonJS, which tests/hosts/jest.test.mjs runs. */
export const isJestSetUp = ({ page, language }) => page === 'docs/loading.md' && language === 'cjs';

/** The targets of its links and pictures, but for those on other sites. */
export function linksOf(page) {
  const targets = [...proseOf(page).matchAll(/\]\(([^)\s]+)\)/g)].map(([, target]) => target);
  return targets.filter((target) => !/^https?:/.test(target));
}

/** As GitHub makes them from headings, but with no number added to one that repeats. */
export function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
