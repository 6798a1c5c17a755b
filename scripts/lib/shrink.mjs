// What the compiler and wasm-opt leave in the module that no caller needs. Each figure is in gzipped bytes.

import binaryen from 'binaryen';
import { dataOf } from './dead-data.mjs';
import { dropCallsByValue } from './vtables.mjs';

/** The failures of checks that the compiler, the standard library and wasm-bindgen add by the hundred. */
const IMPLICIT_PANICS = new RegExp(
  [
    ...['panic_(bounds_check|const|already|access|for_)', 'slice_index_fail', 'handle_(alloc_)?error'],
    ...['(assert|expect|unwrap)_failed', 'len_mismatch', 'went_wrong', 'capacity_overflow'],
    'wasm_bindgen::(throw_str|__rt::(throw_null|borrow_fail))|serde_wasm_bindgen::error',
  ].join('|'),
);
/**
 * These outlive the linker only by sitting in a table. The core passes no closure to JavaScript, and no message of a
 * panic prints a single character.
 */
const UNUSED = /wasm_bindgen::convert::closures|js_sys::futures|fmt::Write>::write_char|PodCastError/;
const EXPORT_OR_IMPORT = /(?<=\bwasm\.)\w+|\b__wb\w+(?=: function)/g;
/** The name under which the glue gives the module its imports. */
const IMPORTS = 'a';
const LARGEST_SHARED_COPY = 72;
/**
 * The glue's code for callers other than ours, and what takes its place. It takes 500.
 * @type {[RegExp, string][]}
 */
const SPARE_GLUE = [
  [/console\.warn\('using deprecated.*/g, ''],
  // `init` itself makes sure that the module is loaded once.
  [/__wbg_init as default/, '__wbg_init_once as default'],
  [/"\.\/sweepcast_bg\.js"/, IMPORTS],
  [/__proto__: null,/g, ''],
  [/_assertClass\(\w+, \w+\);|if \(Symbol\.dispose\).*/g, ''],
  [/typeof FinalizationRegistry === 'undefined'/g, 'false'],
  // The quick way to pass long strings. Ours are a few letters of CSS.
  [/realloc === undefined/, 'true'],
  // A view that is kept for speed. Only those strings use it.
  [/cachedDataViewMemory0 === null \|\|.*(?=\) \{)/, 'true'],
];
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** @type {<T>(length: number, item: (index: number) => T) => T[]} */
const list = (length, item) => Array.from({ length }, (_, index) => item(index));

/** @param {binaryen.Module} module */
const functionsOf = (module) =>
  list(module.getNumFunctions(), (index) => binaryen.getFunctionInfo(module.getFunctionByIndex(index)));

/**
 * Takes the output of wasm-bindgen, and returns it ready for wasm-opt. The glue comes back as TypeScript.
 * @param {Uint8Array} bytes
 * @param {string} glue The JavaScript that goes with it.
 */
export function trimmed(bytes, glue) {
  const original = binaryen.readBinary(bytes);
  const module = binaryen.parseText(withSharedCopies(withoutPadding(original.emitStackIR())));
  module.setFeatures(original.getFeatures());
  silenceChecks(module);
  dropCallsByValue(module, dataOf(Buffer.from(bytes)).words);
  const names = shortenNames(module);
  // Keeps the functions' own names, for whoever weighs or profiles them.
  binaryen.setDebugInfo(true);
  const renamed = glue.replace(EXPORT_OR_IMPORT, (name) => names.get(name) ?? name);
  const lean = SPARE_GLUE.reduce((text, [spare, rest]) => text.replace(spare, rest), renamed);
  return { bytes: module.emitBinary(), glue: withInlinedEnums(lean) };
}

/**
 * Turns the glue's frozen objects into TypeScript's enums, whose members the bundler replaces by their numbers.
 * @param {string} glue
 */
function withInlinedEnums(glue) {
  /** @param {string} members */
  const declared = (members) => members.replace(/: (\d+), "\d+": "\w+"/g, ' = $1');
  const frozen = /export const (\w+) = Object\.freeze\((\{.*?\})\);/gs;
  return glue.replace(frozen, (_, name, members) => `export enum ${name} ${declared(members)}`);
}

/**
 * No message of a panic pads its text, so the formatter is told that it never has a width. That code takes 700.
 * @param {string} code
 */
function withoutPadding(code) {
  const padders = /^ \(func .*Formatter.*::pad(_integral)?"? .*\n(?: {2}.*\n)*/gm;
  const [hasWidthOrPrecision, width] = [/i32\.const 402653184\b/, /i32\.load16_u offset=12\b/g];
  return code.replace(padders, (body) =>
    body.replace(hasWidthOrPrecision, 'i32.const 0').replace(width, 'drop i32.const 0'),
  );
}

/**
 * Gives each size of small structure one function that copies it. Loads and stores at every place take 1,500 more, and
 * for `memory.copy` V8 leaves the module.
 * @param {string} code
 */
function withSharedCopies(code) {
  /** @type {Set<number>} */
  const sizes = new Set();
  const text = code.replace(/i32\.const (\d+)\s+memory\.copy/g, (copy, size) => {
    if (size > LARGEST_SHARED_COPY || size % 4 !== 0) return copy;
    sizes.add(Number(size));
    return `call $copy${size}`;
  });
  return text.replace(/\)\s*$/, () => `${[...sizes].map(copier).join('')})`);
}

/**
 * It loads everything before it stores anything, since the two places may overlap.
 * @param {number} size
 */
function copier(size) {
  const words = list(Math.ceil(size / 8), (word) => ({ at: 8 * word, type: 8 * word + 8 <= size ? 'i64' : 'i32' }));
  const loads = words.map(({ at, type }) => `local.get 0 local.get 1 ${type}.load offset=${at}`);
  const stores = words.map(({ at, type }) => `${type}.store offset=${at}`).reverse();
  return `(func $copy${size} (param i32 i32) ${[...loads, ...stores].join(' ')})`;
}

/**
 * A failed check still traps, but without a message. Passing each one its line and operands takes 1,600.
 * @param {binaryen.Module} module
 */
function silenceChecks(module) {
  for (const { name, params, results } of functionsOf(module)) {
    if (!IMPLICIT_PANICS.test(name) && !UNUSED.test(name)) continue;
    module.removeFunction(name);
    module.addFunction(name, params, results, [], module.unreachable());
  }
}

/**
 * Only the glue calls the module's exports and gives it its imports, and it reads none of the globals.
 * Their names and hashes take 1,500.
 * @param {binaryen.Module} module
 */
function shortenNames(module) {
  /** @type {Map<string, string>} */
  const names = new Map();
  /** @param {string} name */
  const shortened = (name) => {
    const short = LETTERS[names.size % LETTERS.length] + '_'.repeat(names.size / LETTERS.length);
    names.set(name, short);
    return short;
  };
  const exported = list(module.getNumExports(), (index) => binaryen.getExportInfo(module.getExportByIndex(index)));
  for (const { name, value, kind } of exported.filter(({ kind }) => kind !== binaryen.ExternalMemory)) {
    module.removeExport(name);
    if (kind === binaryen.ExternalTable) module.addTableExport(value, shortened(name));
    if (kind === binaryen.ExternalFunction) module.addFunctionExport(value, shortened(name));
  }
  for (const { name, module: from, base, params, results } of functionsOf(module)) {
    if (!from || !base) continue;
    module.removeFunction(name);
    module.addFunctionImport(name, IMPORTS, shortened(base), params, results);
  }
  return names;
}
