// Gets the tools that a command lacks. What is already installed comes first; the rest goes in one cache for each user.

import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ask, Failure, isWindows, putFirstOnPath, readJson, root, run, runNpm, say, which } from './shell.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';
/** conda-forge builds the wasm target for some versions of Rust only, so this may differ from rust-toolchain.toml. */
const CONDA_RUST = '1.96.0';
/** rustup waits for ever on a network that drops its requests. */
const RUSTUP_SECONDS = { component: 45, toolchain: 600 };

const userCache = process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? join(homedir(), '.cache');
const cache = process.env.SWEEPCAST_CACHE ?? join(userCache, 'sweepcast');
/** The command must have the very version of the crate. */
const bindgenVersion = readFileSync(join(root, 'Cargo.lock'), 'utf8').match(/"wasm-bindgen"\s+version = "(.+)"/)?.[1];

/**
 * @typedef {object} Tool
 * @property {() => unknown} find Truthy once the tool can be used.
 * @property {string} [home] Its folder in the cache, which joins the PATH if the tool is not found without it.
 * @property {Installer[]} installers Tried in order.
 * @property {string} hint What to do if none of them works.
 *
 * @typedef {{ name: string, possible: () => unknown, install: (home: string) => void }} Installer
 */

/** @satisfies {Record<string, Tool>} */
const TOOLS = {
  'npm packages': npmPackages('.'),
  "the benchmark's peers": npmPackages('bench'),
  "the examples' packages": npmPackages('examples'),
  'the hosts under test': npmPackages('tests/hosts'),
  Rust: {
    // Left to itself, rustup would download the pinned toolchain here, with no output and no time limit.
    find: () => ask('cargo', ['--version'], { env: { ...process.env, RUSTUP_AUTO_INSTALL: '0' } }),
    home: `rust-${CONDA_RUST}`,
    // With no name given, rustup installs what rust-toolchain.toml asks for.
    installers: [rustup(RUSTUP_SECONDS.toolchain, 'toolchain', 'install', '--no-self-update'), condaRust()],
    hint: `install rustup, then run \`rustup toolchain install\` in ${root}`,
  },
  'rustfmt and clippy': {
    find: () => ask('cargo', ['fmt', '--version']) && ask('cargo', ['clippy', '--version']),
    installers: [rustup(RUSTUP_SECONDS.component, 'component', 'add', 'rustfmt', 'clippy')],
    hint: 'run `rustup component add rustfmt clippy`',
  },
  'the wasm target': {
    find: () => existsSync(ask('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET])),
    home: `rust-${CONDA_RUST}`,
    installers: [rustup(RUSTUP_SECONDS.component, 'target', 'add', WASM_TARGET), condaRust()],
    hint: `run \`rustup target add ${WASM_TARGET}\``,
  },
  'wasm-bindgen': {
    find: () => ask('wasm-bindgen', ['--version']).split(' ')[1] === bindgenVersion,
    home: `wasm-bindgen-${bindgenVersion}`,
    installers: [cargo('wasm-bindgen-cli', '--version', `${bindgenVersion}`, '--no-default-features')],
    hint: `run \`cargo install wasm-bindgen-cli --version ${bindgenVersion}\``,
  },
  'wasm-pack': rustProgram('wasm-pack'),
  geckodriver: rustProgram('geckodriver'),
  'cargo-fuzz': {
    find: () => which('cargo-fuzz'),
    home: 'cargo-fuzz',
    // conda-forge lacks it, and the newest of its dependencies may need a newer Rust.
    installers: [cargo('cargo-fuzz', '--locked')],
    hint: 'run `cargo install cargo-fuzz --locked`',
  },
  Chrome: {
    find: findChrome,
    installers: [apt('chromium')],
    hint: 'run `sudo apt-get install chromium`, or install Chrome; CHROME may name its program',
  },
  chromedriver: {
    find: () => which('chromedriver'),
    installers: [apt('chromium-driver')],
    hint: 'run `sudo apt-get install chromium-driver`, `brew install chromedriver` or `winget install Chromium.ChromeDriver`',
  },
  Firefox: {
    find: findFirefox,
    // With no GPU, it draws WebGL through Mesa.
    installers: [apt('firefox-esr', 'libegl1', 'libgl1-mesa-dri')],
    hint: 'run `sudo apt-get install firefox-esr libegl1 libgl1-mesa-dri`, `brew install firefox` or `winget install Mozilla.Firefox`',
  },
};

/** @param {(keyof typeof TOOLS)[]} names */
export function need(...names) {
  for (const name of names) get(name, TOOLS[name]);
}

export function findChrome() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome', 'chrome'];
  const usual = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:/Program Files/Google/Chrome/Application/chrome',
  ];
  return process.env.CHROME ?? which(...onPath, ...usual);
}

export function findFirefox() {
  const usual = ['/Applications/Firefox.app/Contents/MacOS/firefox', 'C:/Program Files/Mozilla Firefox/firefox'];
  return which('firefox', 'firefox-esr', ...usual);
}

/**
 * @param {string} name
 * @param {Tool} tool
 */
function get(name, { find, home, installers, hint }) {
  if (find()) return;
  const folder = join(cache, home ?? '');
  if (home) putFirstOnPath(join(folder, 'bin'));
  if (home && isWindows) putFirstOnPath(join(folder, 'Library', 'bin'));
  if (find()) return;
  for (const installer of installers.filter(({ possible }) => possible())) {
    say(`Installing ${name} with ${installer.name}`);
    try {
      installer.install(folder);
    } catch (error) {
      say(/** @type {Error} */ (error).message);
    }
    if (find()) return;
  }
  throw new Failure(`Could not get ${name}. Please ${hint}.`);
}

/**
 * @param {string} folder
 * @returns {Tool}
 */
function npmPackages(folder) {
  const cwd = join(root, folder);
  const find = () => {
    const { packages } = readJson(join(cwd, 'package-lock.json'));
    const { dependencies, devDependencies } = packages[''];
    return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
      const installed = join(cwd, 'node_modules', name, 'package.json');
      const { link, version } = packages[`node_modules/${name}`];
      return existsSync(installed) && (link || readJson(installed).version === version);
    });
  };
  // The last flag undoes one that `npm pack --dry-run` would hand down.
  const install = () => runNpm(['ci', '--include=dev', '--ignore-scripts', '--dry-run=false'], { cwd });
  return { find, installers: [{ name: 'npm', possible: () => true, install }], hint: `run \`npm ci\` in ${cwd}` };
}

/**
 * @param {string} name
 * @returns {Tool}
 */
function rustProgram(name) {
  return {
    find: () => which(name),
    home: name,
    installers: [conda(name), cargo(name)],
    hint: `run \`cargo install ${name}\``,
  };
}

/**
 * @param {number} seconds
 * @param {string[]} args
 * @returns {Installer}
 */
function rustup(seconds, ...args) {
  const install = () => run('rustup', args, { timeout: 1000 * seconds });
  return { name: `rustup, for ${seconds} s at most`, possible: () => which('rustup'), install };
}

/** A whole toolchain with the wasm target, for a machine on which rustup is missing or cannot download. */
function condaRust() {
  return conda(`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`);
}

/**
 * @param {string[]} packages
 * @returns {Installer}
 */
function conda(...packages) {
  return {
    name: 'micromamba',
    possible: () => which('micromamba'),
    install: (home) =>
      run('micromamba', ['create', '--yes', '--quiet', '--prefix', home, '--channel', 'conda-forge', ...packages]),
  };
}

/**
 * @param {string[]} args
 * @returns {Installer}
 */
function cargo(...args) {
  return {
    name: 'cargo, which takes a few minutes',
    possible: () => true,
    install: (home) => run('cargo', ['install', '--root', home, ...args]),
  };
}

/**
 * @param {string[]} names
 * @returns {Installer}
 */
function apt(...names) {
  const install = () => {
    const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
    run('apt-get', ['update', '-qq'], options);
    run('apt-get', ['install', '--yes', '-qq', ...names], options);
  };
  return { name: 'apt', possible: () => process.getuid?.() === 0 && which('apt-get'), install };
}
