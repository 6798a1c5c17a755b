// Builds the package when another project installs it from git or from a folder, where npm does not run `prepack`.
// npm also runs this for `npm ci` in a clone, which should need no Rust and not wait for a build.

import { relative } from 'node:path';
import { root } from './lib/shell.mjs';

const installingProject = process.env.npm_config_local_prefix;
const isOwnInstall = installingProject !== undefined && relative(root, installingProject) === '';

if (!isOwnInstall) await import('./build.mjs');
