// Builds the package into dist/: the module, then the typed layer and its declarations.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { ADAPTERS, writeDeclarations } from './declarations.mjs';
import { compileModule, GENERATED, generateMessages, optimiseModule } from './module.mjs';
import { need } from './setup.mjs';
import { readJson, root, say } from './shell.mjs';

const INPUTS = [
  '.cargo',
  'bindings',
  'Cargo.lock',
  'Cargo.toml',
  'js',
  'package-lock.json',
  'rust-toolchain.toml',
  'scripts/lib',
  'src',
];
const OUTPUTS = ['index', 'slim', ...ADAPTERS].flatMap((entry) =>
  ['js', 'cjs', 'd.ts'].map((extension) => `dist/${entry}.${extension}`),
);

const keepsNames = Boolean(process.env.SWEEPCAST_NAMES);
const stamp = join(root, 'target/built-from');
const wasm = join(root, 'dist/sweepcast.wasm');

/** Does nothing if no input has changed since the last build. */
export async function buildPackage() {
  need('npm packages');
  const inputs = hashOfInputs();
  const isWhole = [stamp, wasm, ...OUTPUTS.map((path) => join(root, path))].every((path) => existsSync(path));
  if (isWhole && readFileSync(stamp, 'utf8') === inputs) return say('The package is up to date');

  need('Rust', 'the wasm target', 'wasm-bindgen');
  for (const stale of [stamp, join(root, 'dist'), join(root, 'target/types')])
    rmSync(stale, { recursive: true, force: true });
  mkdirSync(join(root, 'dist'));
  compileModule();
  optimiseModule(wasm, { keepsNames });
  generateMessages();
  say('Building the typed layer');
  await bundleEntries('esm', '.js');
  // Only for hosts that cannot `require` an ES module, such as Jest. The export conditions `module-sync` (Node) and
  // `module` (bundlers) in package.json lead every other `require` to the ES module, so that it is loaded once.
  await bundleEntries('cjs', '.cjs');
  await writeDeclarations();
  writeFileSync(stamp, inputs);
}

/** What a user of `sweepcast/slim` downloads, in gzipped bytes. */
export function downloadSize() {
  const [script, module] = ['slim.js', 'sweepcast.wasm'].map(
    (name) => gzipSync(readFileSync(join(root, 'dist', name)), { level: 9 }).length,
  );
  return { script, module };
}

/** @param {number} bytes */
export const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

export function printSize() {
  const { script, module } = downloadSize();
  say(
    `sweepcast/slim with its .wasm: ${kilobytes(script + module)} gzipped (${kilobytes(script)} + ${kilobytes(module)})`,
  );
}

/**
 * The other entries import the slim one, so a program that uses several has one module and one `World`.
 * @param {'esm' | 'cjs'} format
 * @param {string} extension
 */
async function bundleEntries(format, extension) {
  const { build } = await import('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const common = {
    absWorkingDir: root,
    outdir: 'dist',
    outExtension: { '.js': extension },
    bundle: true,
    format,
    target: 'es2022',
    minify: true,
  };
  await build({ ...common, entryPoints: ['js/slim.ts'] });
  /** @type {import('esbuild').Plugin} */
  const link = {
    name: 'link',
    setup(plugin) {
      plugin.onResolve({ filter: /^#core\.wasm$/ }, () => ({ path: wasm }));
      plugin.onLoad({ filter: /\.wasm$/ }, () => ({
        contents: deflateRawSync(readFileSync(wasm), { level: 9 }),
        loader: 'base64',
      }));
      // By a relative path, which a page with no bundler needs no import map for.
      plugin.onResolve({ filter: /^(sweepcast(\/\w+)?|\.\/slim\.js)$/ }, ({ path }) => ({
        path: `./${path.match(/\/(\w+)/)?.[1] ?? 'index'}${extension}`,
        external: true,
      }));
    },
  };
  await build({
    ...common,
    entryPoints: { index: 'js/index.ts', ...Object.fromEntries(ADAPTERS.map((name) => [name, `js/${name}/index.ts`])) },
    external: Object.keys(readJson(join(root, 'package.json')).peerDependencies),
    plugins: [link],
  });
}

function hashOfInputs() {
  const hash = createHash('sha256').update(`names: ${keepsNames}`);
  /** @param {string} path */
  const add = (path) => {
    if (path === GENERATED) return;
    const full = join(root, path);
    if (statSync(full).isFile()) hash.update(path).update(readFileSync(full));
    else for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
  };
  INPUTS.forEach(add);
  return hash.digest('hex');
}
