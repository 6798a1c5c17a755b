// Renumbers the module's locals and reorders its functions, so that gzip finds more repeats. No instruction changes.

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
/** How much a function's likeness still counts after each one that follows it. */
const FADING = 0.9;

/** @param {Uint8Array} bytes */
export async function laidOut(bytes) {
  const wabt = await loadWabt();
  const module = wabt.readWasm(bytes, {});
  module.generateNames();
  module.applyNames();
  const text = module.toText({});
  const functions = kindredTogether((text.match(FUNCTION) ?? []).map(withAlignedLocals));
  const result = wabt.parseWat(
    'sweepcast.wat',
    text.replace(FUNCTION, () => functions.shift() ?? ''),
  );
  result.validate();
  return result.toBinary({}).buffer;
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
 * Takes next whichever function shares the most rare phrases with the last few. It saves 1.6 KB.
 * @param {string[]} functions
 */
function kindredTogether(functions) {
  const waiting = functions.map((code) => ({ code, phrases: phrasesOf(code), likeness: 0 }));
  /** @type {Map<string, typeof waiting>} */
  const users = new Map();
  for (const user of waiting) {
    for (const phrase of user.phrases) users.set(phrase, [...(users.get(phrase) ?? []), user]);
  }
  return functions.map(() => {
    const next = waiting.reduce((best, other) => (other.likeness > best.likeness ? other : best));
    waiting.splice(waiting.indexOf(next), 1);
    for (const other of waiting) other.likeness *= FADING;
    for (const phrase of next.phrases) {
      const all = users.get(phrase) ?? [];
      for (const other of all) other.likeness += 1 / Math.sqrt(all.length * other.phrases.size * next.phrases.size);
    }
    return next.code;
  });
}

/**
 * Each two instructions in a row, without their labels and comments.
 * @param {string} code
 */
function phrasesOf(code) {
  const lines = code
    .replace(/;;.*|\(;.*|\$[BIL]\d+/g, '')
    .split(/\s*\n\s*/)
    .slice(1);
  return new Set(lines.map((line, index) => `${line} ${lines[index + 1]}`));
}
