// Builds the WebAssembly module (cargo, then wasm-bindgen, then wasm-opt), and the TypeScript side of its messages.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { WASM_TARGET } from './setup.mjs';
import { root, run, runPackage, say } from './shell.mjs';

export const GENERATED = 'js/generated';

const PACKAGE = ['--locked', '--package', 'sweepcast-bindings', '--target-dir', 'target'];
const glue = join(root, 'target/bindings');

export function compileModule() {
  say('Compiling the core to WebAssembly');
  run('cargo', ['fetch', '--locked', '--target', WASM_TARGET]);
  run('cargo', ['build', ...PACKAGE, '--lib', '--release', '--target', WASM_TARGET, ...withoutLocalPaths()]);
  const compiled = join(root, 'target', WASM_TARGET, 'release/sweepcast_bindings.wasm');
  const output = ['--out-dir', glue, '--out-name', 'sweepcast'];
  run('wasm-bindgen', [compiled, '--target', 'web', '--omit-default-module-path', ...output]);
}

/**
 * Optimises the module that was compiled last.
 * @param {string} output
 * @param {{ keepsNames: boolean }} options Function names are for profilers, and for messages about the module's code.
 */
export function optimiseModule(output, { keepsNames }) {
  say('Optimising the module');
  const flags = keepsNames ? ['-O3', '-g'] : ['-O3'];
  runPackage('binaryen', 'wasm-opt', [join(glue, 'sweepcast_bg.wasm'), ...flags, '-o', output]);
}

export function generateMessages() {
  say('Generating the TypeScript side of the messages');
  const args = ['run', '--quiet', ...PACKAGE, '--bin', 'typescript'];
  const source = execFileSync('cargo', args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  mkdirSync(join(root, GENERATED), { recursive: true });
  writeFileSync(join(root, GENERATED, 'messages.ts'), source);
}

/** Panic messages name source files, and must not give away the folders of whoever built the module. */
function withoutLocalPaths() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  const flags = (existsSync(sources) ? readdirSync(sources) : []).map(
    (name) => `--remap-path-prefix=${join(sources, name)}=crates`,
  );
  return ['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}
