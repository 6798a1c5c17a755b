// What the words on the command line ask for.

import { Failure } from '../scripts/lib/shell.mjs';
import { CHART_SIZE } from './chart.mjs';
import { worldNames } from './hard-worlds.mjs';
import { RAY_LEVELS } from './levels.mjs';
import { sectionNames } from './run.mjs';
import { sceneNames } from './scenes.mjs';

const [SMALLEST, LARGEST] = [100, 1_000_000];
const NEEDS_NODE = ['game', 'placement', 'levels', 'walking', 'hulls', 'memory', 'growth'];
const VOCABULARY = {
  Sections: [...sectionNames, 'all'],
  Scenes: sceneNames,
  Worlds: worldNames,
  Levels: RAY_LEVELS,
  Options: ['chromium', 'chart'],
};

/** @param {string} word */
const isSize = (word) => /^\d+$/.test(word) && Number(word) >= SMALLEST && Number(word) <= LARGEST;

/** @param {string[]} words */
function checkKnown(words) {
  const unknown = words.find((word) => !isSize(word) && !Object.values(VOCABULARY).flat().includes(word));
  if (unknown === undefined) return;
  const lists = Object.entries(VOCABULARY).map(([kind, names]) => `  ${kind}: ${names.join(', ')}`);
  const sizes = `  Sizes: whole numbers from ${SMALLEST} to ${LARGEST}`;
  throw new Failure([`The benchmark does not know "${unknown}". It knows:`, ...lists, sizes].join('\n'));
}

/**
 * The sections that are named, and those that the other words need. Sizes alone mean frames.
 * @param {string[]} words
 */
function askedSections(words) {
  const hasAny = (/** @type {string[]} */ names) => names.some((name) => words.includes(name));
  const asked = new Set(words.includes('all') ? sectionNames : words.filter((word) => sectionNames.includes(word)));
  if (hasAny(sceneNames) && !asked.has('rays') && !asked.has('rollback')) asked.add('frames');
  if (hasAny(worldNames)) asked.add('worlds');
  if (hasAny(RAY_LEVELS) && !asked.has('walking')) asked.add('levels');
  if (words.includes('chart') || (asked.size === 0 && words.some(isSize))) asked.add('frames');
  return sectionNames.filter((name) => asked.size === 0 || asked.has(name));
}

/**
 * @param {string[]} words
 * @param {string[]} sections
 */
function askedSizes(words, sections) {
  const sizes = words.filter(isSize).map(Number);
  const keepsUsualSizes = sizes.length === 0 && (sections.length > 1 || words.includes('frames'));
  if (words.includes('chart') && !keepsUsualSizes) sizes.push(CHART_SIZE);
  return [...new Set(sizes)].sort((a, b) => a - b);
}

/**
 * @param {string[]} words
 * @returns {import('./run.mjs').Choice & { chromium: boolean, chart: boolean }}
 */
export function parseWords(words) {
  checkKnown(words);
  const among = (/** @type {string[]} */ names) => names.filter((name) => words.includes(name));
  const chromium = words.includes('chromium');
  const sections = askedSections(words).filter((name) => !(chromium && NEEDS_NODE.includes(name)));
  if (sections.length === 0) throw new Failure(`These sections run only in Node: ${NEEDS_NODE.join(', ')}.`);
  return {
    sections,
    scenes: among(sceneNames),
    worlds: among(worldNames),
    levels: among(RAY_LEVELS),
    sizes: askedSizes(words, sections),
    chromium,
    chart: words.includes('chart'),
  };
}
