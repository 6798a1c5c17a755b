// Running other programs, the same way on Linux, macOS and Windows.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const isWindows = process.platform === 'win32';

/** An error whose message is all that the user needs. */
export class Failure extends Error {}

/** @param {string} message */
export function say(message) {
  console.log(`» ${message}`);
}

/**
 * Runs a program in the project's folder, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) throw new Failure(`\`${[program, ...args].join(' ')}\` failed${error ? `: ${error.message}` : ''}`);
}

/**
 * What a program prints, or nothing if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function ask(program, args, options = {}) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, ...options, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : '';
}

/**
 * The script behind a command of an installed npm package.
 * @param {string} packageName
 * @param {string} command
 */
export function packageCommand(packageName, command) {
  const folder = join(root, 'node_modules', packageName);
  return join(folder, readJson(join(folder, 'package.json')).bin[command]);
}

/**
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 */
export function runPackage(packageName, command, args) {
  run(process.execPath, [packageCommand(packageName, command), ...args]);
}

/**
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function runNpm(args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  run('npm', args, { shell: isWindows, ...options });
}

/**
 * The first of these programs that is on the PATH, or that exists if it is given by its full path.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = ['', ...(process.env.PATH ?? '').split(delimiter)];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name + (isWindows ? '.exe' : ''))));
  return paths.find((path) => /[\\/]/.test(path) && existsSync(path));
}

/** @param {string} folder */
export function putFirstOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/** @param {string} path */
export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/**
 * Runs a script's body, and reports an expected failure without a stack.
 * @param {() => Promise<void> | void} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Failure ? `\n✗ ${error.message}` : error);
    process.exitCode = 1;
  }
}
