// The released package, which the `placement` section measures the current one against.

import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ask, root, run, runNpm, say } from '../scripts/lib/shell.mjs';

const COMMIT = '5df3142';

/** Holds the release's `dist` folder, once that has been built. */
export const BASELINE = join(root, 'target', `baseline-${COMMIT}`);

/** Builds the release from git with its own build script. Does nothing if that has been done, or cannot be. */
export function buildBaseline() {
  if (existsSync(BASELINE)) return;
  if (!ask('git', ['rev-parse', '--verify', '--quiet', `${COMMIT}^{commit}`])) {
    return say(`The release cannot be built, because this copy of the repository lacks its commit, ${COMMIT}`);
  }
  say(`Building the release from commit ${COMMIT}. This is needed only once`);
  const source = `${BASELINE}-source`;
  rmSync(source, { recursive: true, force: true });
  mkdirSync(source, { recursive: true });
  run('git', ['archive', '--output', join(source, 'source.tar'), COMMIT]);
  run('tar', ['-xf', 'source.tar'], { cwd: source });
  runNpm(['run', 'build'], { cwd: source });
  renameSync(join(source, 'dist'), BASELINE);
  rmSync(source, { recursive: true });
}
