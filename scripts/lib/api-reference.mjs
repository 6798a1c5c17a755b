// Lays the public types and their comments out as one page of the manual.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { declarationsOf } from './api-model.mjs';
import { ADAPTERS } from './declarations.mjs';
import { root } from './shell.mjs';

/**
 * @typedef {import('./api-model.mjs').Declaration} Declaration
 * @typedef {{ title: string, declarations: Declaration[], prefix?: string }} Section
 */

export const REFERENCE = 'docs/api.md';

const INTRODUCTION = `# API reference

<!-- Made by \`npm run api\` from the comments in js/. Change those, and not this file. -->

\`sweepcast\` and \`sweepcast/slim\` export the same names. New to them? Start with the [guide](guide.md).

- Lengths are in world units, and angles in radians. Inputs are copied.
- Where a call takes \`out\`, it fills and returns that object, so that a frame need allocate nothing.
- A refused call throws a \`SweepcastError\` and changes nothing: see [Errors](limits.md#errors).`;

export async function updateApiReference() {
  writeFileSync(join(root, REFERENCE), await apiReference());
}

/** The page, for the package as it was last built. */
export async function apiReference() {
  const [core, ...adapters] = await Promise.all(['slim', ...ADAPTERS].map(declarationsOf));
  const ofKind = (/** @type {string[]} */ ...kinds) => core.filter(({ kind }) => kinds.includes(kind));
  /** @type {Section[]} */
  const sections = [
    // The class with the most to it comes first.
    { title: 'Classes', declarations: ofKind('Class').sort((a, b) => b.members.length - a.members.length) },
    { title: 'Functions', declarations: ofKind('Function') },
    { title: 'Types', declarations: ofKind('Interface', 'TypeAlias') },
    // The entries have names in common, and each heading must be unique.
    ...ADAPTERS.map((entry, at) => ({ title: `sweepcast/${entry}`, declarations: adapters[at], prefix: `${entry}: ` })),
  ];
  const exported = new Set(core.map(({ name }) => name));
  const bodies = sections.flatMap(({ title, declarations, prefix = '' }) => [
    `## ${title}`,
    ...declarations.flatMap((declaration) => entryFor(declaration, exported, prefix)),
  ]);
  return `${[INTRODUCTION, contents(sections), ...bodies].filter(Boolean).join('\n\n')}\n`;
}

/** @param {Section[]} sections */
function contents(sections) {
  const rows = sections.map(({ title, declarations, prefix = '' }) => [
    title,
    declarations.map(({ name }) => link(name, prefix + name)).join(', '),
  ]);
  return table(['Section', 'Names'], rows);
}

/**
 * @param {Declaration} declaration
 * @param {Set<string>} exported
 * @param {string} prefix
 * @returns {string[]} Paragraphs.
 */
function entryFor(declaration, exported, prefix) {
  const { kind, signature, comment, members } = declaration;
  const name = prefix + declaration.name;
  const opening = [`### ${name}`, code(signature), comment];
  if (kind === 'Interface') return [...opening, fieldTable(members), seeAlso([declaration, ...members], exported)];
  if (kind !== 'Class') return [...opening, seeAlso([declaration], exported)];
  return [
    ...opening,
    members.map((member) => link(member.name, `${name}.${member.name}`)).join(' · '),
    ...members.flatMap((member) => [
      `#### ${name}.${member.name}`,
      code(member.signature),
      member.comment,
      seeAlso([member], exported),
    ]),
  ];
}

/** @param {Declaration[]} fields */
function fieldTable(fields) {
  const rows = fields.map(({ signature, comment }) => [`\`${signature}\``, comment]);
  return rows.some(([, comment]) => comment)
    ? table(['Field', 'Meaning'], rows)
    : rows.map(([field]) => field).join(', ');
}

/**
 * A code block cannot hold links, so they follow it.
 * @param {Declaration[]} declarations
 * @param {Set<string>} exported
 */
function seeAlso(declarations, exported) {
  const names = [...new Set(declarations.flatMap(({ mentions }) => mentions))].filter((name) => exported.has(name));
  return names.length > 0 ? `Types: ${names.map((name) => link(name)).join(', ')}` : '';
}

/**
 * @param {string} text
 * @param {string} heading
 */
function link(text, heading = text) {
  return `[${text}](#${heading.toLowerCase().replace(/[.:]/g, '').replace(' ', '-')})`;
}

/** @param {string} source */
function code(source) {
  return `\`\`\`ts\n${source}\n\`\`\``;
}

/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
function table(header, rows) {
  const cell = (/** @type {string} */ text) => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}
