// Builds the package into dist/: the module, then the typed layer and its declarations.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildModule } from './module.mjs';
import { need } from './setup.mjs';
import { Failure, root, runPackage, say } from './shell.mjs';

const INPUTS = ['.cargo', 'Cargo.lock', 'Cargo.toml', 'js', 'package-lock.json', 'scripts/lib', 'src'];
const OUTPUTS = ['dist/index.js', 'dist/index.d.ts', 'dist/slim.js', 'dist/slim.d.ts', 'dist/sweepcast.wasm'];
const MAX_GZIPPED_BYTES = 100_000;

const stamp = join(root, 'target/built-from');
const wasm = join(root, 'dist/sweepcast.wasm');

/** Does nothing if no input has changed since the last build. */
export async function buildPackage() {
  need('npm packages');
  const inputs = hashOfInputs();
  const isWhole = [stamp, ...OUTPUTS.map((path) => join(root, path))].every((path) => existsSync(path));
  if (isWhole && readFileSync(stamp, 'utf8') === inputs) return say('The package is up to date');

  need('Rust', 'the wasm target', 'wasm-bindgen');
  for (const stale of [stamp, join(root, 'dist'), join(root, 'target/types')])
    rmSync(stale, { recursive: true, force: true });
  mkdirSync(join(root, 'dist'));
  await buildModule(wasm);
  say('Building the typed layer');
  await bundleEntries();
  await rollUpTypes();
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

/** Prints the size of the download, and throws if that is over the limit. */
export function checkSize() {
  const { script, module } = downloadSize();
  say(
    `sweepcast/slim with its .wasm: ${kilobytes(script + module)} gzipped (${kilobytes(script)} + ${kilobytes(module)})`,
  );
  if (script + module > MAX_GZIPPED_BYTES)
    throw new Failure(`That is over the limit of ${kilobytes(MAX_GZIPPED_BYTES)}.`);
}

/** The default entry imports the slim one, so a program that uses both has one module and one `World`. */
async function bundleEntries() {
  const { build } = await import('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const common = { absWorkingDir: root, outdir: 'dist', bundle: true, format: 'esm', target: 'es2022', minify: true };
  await build({ ...common, entryPoints: ['js/slim.ts'], loader: { '.js': 'ts' } });
  /** @type {import('esbuild').Plugin} */
  const embedModule = {
    name: 'embed',
    setup: (plugin) => plugin.onResolve({ filter: /^#core\.wasm$/ }, () => ({ path: wasm })),
  };
  await build({
    ...common,
    entryPoints: ['js/index.ts'],
    external: ['./slim.js'],
    loader: { '.wasm': 'base64' },
    plugins: [embedModule],
  });
}

/** Also writes a report of each entry's public types to target/api/. */
async function rollUpTypes() {
  runPackage('typescript', 'tsc', ['--project', 'js']);
  const { Extractor, ExtractorConfig, ExtractorLogLevel } = await import('@microsoft/api-extractor');
  const silent = { logLevel: ExtractorLogLevel.None };
  mkdirSync(join(root, 'target/api'), { recursive: true });
  for (const entry of ['index', 'slim']) {
    const config = ExtractorConfig.prepare({
      configObjectFullPath: undefined,
      packageJsonFullPath: join(root, 'package.json'),
      configObject: {
        projectFolder: root,
        newlineKind: 'lf',
        mainEntryPointFilePath: `target/types/${entry}.d.ts`,
        // Without the DOM library, as a server's project would compile them.
        compiler: {
          overrideTsconfig: {
            compilerOptions: { strict: true, lib: ['es2022'], types: [] },
            files: [`target/types/${entry}.d.ts`],
          },
        },
        dtsRollup: { enabled: true, untrimmedFilePath: `dist/${entry}.d.ts` },
        apiReport: {
          enabled: true,
          includeForgottenExports: true,
          reportFileName: entry,
          reportFolder: 'target/api',
          reportTempFolder: 'target/api/new',
        },
        messages: {
          compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
          extractorMessageReporting: { 'ae-forgotten-export': silent, default: silent },
        },
      },
    });
    const { succeeded } = Extractor.invoke(config, { localBuild: true, messageCallback: showOnlyErrors });
    if (!succeeded) throw new Failure(`The public types of ${entry} have errors.`);
  }
}

/** @param {import('@microsoft/api-extractor').ExtractorMessage} message */
function showOnlyErrors(message) {
  message.handled = message.logLevel !== 'error';
}

function hashOfInputs() {
  const hash = createHash('sha256');
  /** @param {string} path */
  const add = (path) => {
    const full = join(root, path);
    if (statSync(full).isFile()) hash.update(path).update(readFileSync(full));
    else for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
  };
  INPUTS.forEach(add);
  return hash.digest('hex');
}
