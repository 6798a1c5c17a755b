// Renumbers the module's locals and reorders its functions, so that gzip finds more repeats. No instruction changes.

import { gzipSync } from 'node:zlib';
import loadWabt from 'wabt';

const FUNCTION = /^ {2}\(func .*\n(?: {4}.*\n)*/gm;
const DECLARATIONS = /^ {4}\(local .*\n/m;
const STACK_FRAME = /i32\.sub\s+local\.tee (\S+)\s+global\.set/;
/**
 * The least number of a local of each type. Like code then names like locals in every function, and these numbers are
 * bytes that are common anyway. The gaps are filled with locals that nothing uses. It saves 1.9 KB.
 * @type {Record<string, number>}
 */
const FIRST_LOCAL = { i64: 0, i32: 11, externref: 11, v128: 32, f64: 54, f32: 54 };
/** Over how many instructions a phrase fades from memory. gzip's window is about 15,000 of them. */
const MEMORIES = [4000, 6000, 9000, 12_000, 15_000, 20_000];
/** How much more a rare phrase counts than a common one, as a power of its rarity. */
const RARITY_POWERS = [0.5, 0.6, 0.7];

/**
 * The orders differ by up to 0.5 KB, mostly by chance, so it tries several and keeps the smallest.
 * @param {Uint8Array} bytes
 */
export async function laidOut(bytes) {
  const wabt = await loadWabt();
  const module = wabt.readWasm(bytes, {});
  module.generateNames();
  module.applyNames();
  const text = module.toText({});
  const { functions, users } = withPhrases((text.match(FUNCTION) ?? []).map(withAlignedLocals));
  /** @param {string[]} order */
  const assembled = (order) => {
    const result = wabt.parseWat(
      'sweepcast.wat',
      text.replace(FUNCTION, () => order.shift() ?? ''),
    );
    result.validate();
    const { buffer } = result.toBinary({});
    result.destroy();
    return { buffer, size: gzipSync(buffer, { level: 9 }).length };
  };
  const tries = RARITY_POWERS.flatMap((power) => {
    const weights = users.map((count) => count ** -power);
    return MEMORIES.map((memory) => assembled(kindredTogether(functions, weights, memory)));
  });
  return tries.reduce((best, other) => (other.size < best.size ? other : best)).buffer;
}

/** @param {string} code A function, in which parameter n is `$pn`. */
function withAlignedLocals(code) {
  const frame = code.match(STACK_FRAME)?.[1];
  const locals = [...code.matchAll(/\(local (\S+) (\w+)\)/g)].sort((a, b) => +(b[1] === frame) - +(a[1] === frame));
  const parameters = code.match(/\(param \$p/g)?.length ?? 0;
  /** @type {string[]} */
  const types = [];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  for (const [type, first] of Object.entries(FIRST_LOCAL)) {
    for (const [, name] of locals.filter((local) => local[2] === type)) {
      while (parameters + types.length < first) types.push(types.at(-1) ?? type);
      numbers.set(name, parameters + types.push(type) - 1);
    }
  }
  // A local of any other type keeps its name, which the parser then refuses.
  return code
    .replace(DECLARATIONS, `    (local ${types.join(' ')})\n`)
    .replace(/(?<=local\.\w+ )\$(\w)(\d+)/g, (name, kind, number) =>
      kind === 'p' ? number : `${numbers.get(name) ?? name}`,
    );
}

/**
 * Numbers the phrases, and counts the functions that use each.
 * @param {string[]} codes
 */
function withPhrases(codes) {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {number[]} */
  const users = [];
  /** @param {string} phrase */
  const numbered = (phrase) => {
    const number = numbers.get(phrase) ?? users.push(0) - 1;
    numbers.set(phrase, number);
    users[number]++;
    return number;
  };
  const functions = codes.map((code) => ({
    code,
    length: code.split('\n').length,
    phrases: [...phrasesOf(code)].map(numbered),
  }));
  return { functions, users };
}

/**
 * Takes next whichever function's phrases have been seen most lately. It saves 2.8 KB.
 * @param {ReturnType<typeof withPhrases>['functions']} functions
 * @param {number[]} weights Of each phrase.
 * @param {number} memory
 */
function kindredTogether(functions, weights, memory) {
  const [waiting, freshness] = [[...functions], new Float64Array(weights.length)];
  return functions.map(() => {
    const scores = waiting.map(
      ({ phrases }) => phrases.reduce((sum, phrase) => sum + freshness[phrase], 0) / phrases.length,
    );
    const [{ code, length, phrases }] = waiting.splice(scores.indexOf(Math.max(...scores)), 1);
    for (let phrase = 0; phrase < freshness.length; phrase++) freshness[phrase] *= memory / (memory + length);
    for (const phrase of phrases) freshness[phrase] = weights[phrase];
    return code;
  });
}

/**
 * Each instruction, and each two in a row, without their labels and comments.
 * @param {string} code
 */
function phrasesOf(code) {
  const lines = code
    .replace(/;;.*|\(;.*|\$[BIL]\d+/g, '')
    .split(/\s*\n\s*/)
    .slice(1);
  return new Set(lines.map((line, index) => `${line} ${lines[index + 1]}`).concat(lines));
}
