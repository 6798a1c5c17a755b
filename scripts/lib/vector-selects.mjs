// Keeps `select` on v128 out of the module. On Arm, the JavaScriptCore of Safari 16.4 and 16.5 drops half of the
// result of such a `select` once the code is hot (WebKit bug 257842).

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { optimiseModule } from './module.mjs';
import { Failure, packageCommand, root } from './shell.mjs';

export function checkNoVectorSelects() {
  const { length } = findVectorSelects(join(root, 'dist/sweepcast.wasm'));
  if (length === 0) return;
  const named = join(root, 'target/sweepcast-named.wasm');
  optimiseModule(named, { keepsNames: true });
  const lines = [
    `dist/sweepcast.wasm has ${length} \`select\` on v128, which Safari 16.4 and 16.5 get wrong on Arm. Look in:`,
    ...[...new Set(findVectorSelects(named))].map((name) => `  ${name}`),
    'or in what these functions inline, for an `if` or a `match` that chooses between vectors. Choose by a mask instead,',
    `which compiles to \`v128.bitselect\`. To read the code: npx wasm-opt --print-full ${named}`,
  ];
  throw new Failure(lines.join('\n'));
}

/**
 * The function of each `select` on v128, by its name, or by its index if the module has no names.
 * @param {string} module The path of a .wasm file.
 * @returns {string[]}
 */
export function findVectorSelects(module) {
  return textWithTypes(module)
    .split(/^ \(func \$/m)
    .slice(1)
    .flatMap((text) => {
      const [name] = text.match(/^(?:"[^"]*"|\S+)/) ?? [''];
      return selectTypes(text)
        .filter((type) => type === 'v128')
        .map(() => name);
    });
}

/**
 * Binaryen's text of a module. It infers the type of every expression, and prints it after the closing bracket.
 * @param {string} module
 */
function textWithTypes(module) {
  const args = [packageCommand('binaryen', 'wasm-opt'), module, '--all-features', '--quiet', '--print-full'];
  return execFileSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
}

/**
 * The result type of each `select` in a function. An expression closes on the next line that has its own indentation.
 * @param {string} text
 */
function selectTypes(text) {
  return [...text.matchAll(/^( +)\(select\b/gm)].map(({ 1: indentation, index }) => {
    const closing = text.slice(index).match(new RegExp(`^${indentation}\\)(?: \\(; (.+) ;\\))?`, 'm'));
    if (!closing?.[1]) throw new Failure('Binaryen printed a `select` with no type. Has its text format changed?');
    return closing[1];
  });
}
