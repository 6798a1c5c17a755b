// Writes each entry's types to dist/, and a report and a model of them to target/api/.

import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, root, runPackage } from './shell.mjs';

/** The entries for engines. Each may import the slim entry, and those before it. */
export const ADAPTERS = ['three', 'react', 'babylon'];

/** API Extractor copies in whatever it does not find under `node_modules`. */
const AS_A_PACKAGE = join(root, 'target/types/node_modules/sweepcast');

/** Only the slim entry declares `World`, since TypeScript would not take one declaration of it for another. */
export async function writeDeclarations() {
  runPackage('typescript', 'tsc', ['--project', 'js']);
  mkdirSync(join(root, 'target/api'), { recursive: true });
  // Without the DOM library, as a server's project would compile them.
  for (const entry of ['index', 'slim']) await rollUp(entry, `target/types/${entry}.d.ts`, { lib: ['es2022'] });
  cpSync(join(root, 'target/types/index.d.ts'), join(root, 'dist/index.d.ts'));
  const paths = { 'sweepcast/*': [join(AS_A_PACKAGE, '*.d.ts')] };
  const addToPackage = (/** @type {string} */ entry) =>
    cpSync(join(root, `dist/${entry}.d.ts`), join(AS_A_PACKAGE, `${entry}.d.ts`));
  addToPackage('slim');
  for (const entry of ADAPTERS) {
    await rollUp(entry, `target/types/${entry}/index.d.ts`, { lib: ['es2022', 'dom'], skipLibCheck: true, paths });
    addToPackage(entry);
  }
}

/**
 * @param {string} entry
 * @param {string} main
 * @param {object} options For the compiler.
 */
async function rollUp(entry, main, options) {
  const { Extractor, ExtractorConfig, ExtractorLogLevel } = await import('@microsoft/api-extractor');
  const silent = { logLevel: ExtractorLogLevel.None };
  const compilerOptions = { strict: true, types: [], module: 'esnext', moduleResolution: 'bundler', ...options };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      newlineKind: 'lf',
      mainEntryPointFilePath: main,
      compiler: { overrideTsconfig: { compilerOptions, files: [main] } },
      dtsRollup: { enabled: true, untrimmedFilePath: `dist/${entry}.d.ts` },
      docModel: { enabled: true, apiJsonFilePath: `target/api/${entry}.api.json` },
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

/** @param {import('@microsoft/api-extractor').ExtractorMessage} message */
function showOnlyErrors(message) {
  message.handled = message.logLevel !== 'error';
}
