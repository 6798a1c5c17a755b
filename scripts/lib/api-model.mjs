// Reads an entry's public types, as API Extractor has modelled them, into plain records.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

/**
 * @typedef {import('@microsoft/api-extractor-model').ApiDeclaredItem} Item
 *
 * @typedef {object} Declaration
 * @property {string} kind API Extractor's name for it, such as `Class` or `Method`.
 * @property {string} name
 * @property {string} signature
 * @property {string} comment As Markdown.
 * @property {string[]} mentions The types of this package that its signature names.
 * @property {Declaration[]} members
 */

const LINE_WIDTH = 110;

/**
 * @param {string} entry
 * @returns {Promise<Declaration[]>}
 */
export async function declarationsOf(entry) {
  // Imported late, as the command may have had to install it.
  const { ApiModel } = await import('@microsoft/api-extractor-model');
  const [{ members }] = new ApiModel().loadPackage(join(root, `target/api/${entry}.api.json`)).entryPoints;
  const source = readFileSync(join(root, `dist/${entry}.d.ts`), 'utf8');
  return members.map((item) => declarationOf(/** @type {Item} */ (item), source));
}

/**
 * @param {Item} item
 * @param {string} source
 * @returns {Declaration}
 */
function declarationOf(item, source) {
  return {
    kind: item.kind,
    name: nameOf(item),
    signature: signatureOf(item),
    comment: commentOf(item),
    mentions: mentionsOf(item),
    members: membersAsWritten(item, source).map((member) => declarationOf(member, source)),
  };
}

/** @param {Item} item */
function nameOf(item) {
  return item.kind === 'Constructor' ? 'constructor' : item.displayName;
}

/**
 * The model sorts members by name, which parts those that belong together.
 * @param {Item} item
 * @param {string} source
 */
function membersAsWritten(item, source) {
  const body = source.slice(source.search(new RegExp(`declare (class|interface) ${item.displayName}\\b`)));
  const placeOf = (/** @type {Item} */ member) =>
    body.search(new RegExp(`^ {4}(readonly |get )?${nameOf(member)}[?:(<]`, 'm'));
  return /** @type {Item[]} */ ([...item.members]).sort((a, b) => placeOf(a) - placeOf(b));
}

/** @param {Item} item */
function signatureOf(item) {
  const written = item.excerpt.text
    .replace(/^export (declare )?/, '')
    .replace(/;?\s*$/, '')
    .replace(/^(get .*?);\s*set [^;]*$/s, '$1')
    // API Extractor numbers a name that two packages share.
    .replace(/_\d+\b/g, '');
  const line = written.replace(/\s+/g, ' ').replaceAll('; }', ' }');
  if (line.length <= LINE_WIDTH) return line;
  if (item.kind !== 'TypeAlias') return withParametersApart(line);
  return line.includes('} | {') ? line.replace(/ (=) | \| (?=\{)/g, (_, is) => `${is ? ' =' : ''}\n  | `) : written;
}

/**
 * One parameter on each line. A comma that is followed by a name and a colon can only lie between two of them.
 * @param {string} line
 */
function withParametersApart(line) {
  const [opening, closing] = [line.indexOf('(') + 1, line.lastIndexOf('):')];
  if (closing < 0) return line;
  const parameters = line.slice(opening, closing).split(/, (?=\w+\??:)/);
  return [line.slice(0, opening), ...parameters.map((parameter) => `  ${parameter},`), line.slice(closing)].join('\n');
}

/** @param {Item} item */
function commentOf(item) {
  const text = (item.tsdocComment?.emitAsTsdoc() ?? '')
    .replace(/^\/\*\*|\*\/\s*$/g, '')
    .replace(/^ \* ?/gm, '')
    .replace(/^@(public|constructor)$/gm, '')
    .replace(/^@param (\w+) - /gm, '`$1`: ')
    .trim();
  // API Extractor makes up a sentence for a constructor that has none.
  return text.startsWith('Constructs a new instance of') ? '' : text;
}

/** @param {Item} item */
function mentionsOf(item) {
  const own = item.excerptTokens.filter((token) => token.canonicalReference?.toString().startsWith('sweepcast!'));
  return [...new Set(own.map((token) => token.text.replace(/_\d+$/, '')))];
}
