// A user's project in a temporary folder, with the package installed as a user gets it.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isWindows, root } from '../../scripts/lib/shell.mjs';

export class Project {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'sweepcast-')));

  path(...names) {
    return join(this.folder, ...names);
  }

  /** Takes each file's text by its path. */
  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), text);
    }
    return this;
  }

  /** Copies in what a folder of this repository holds. */
  copy(folder) {
    cpSync(join(root, folder), this.folder, { recursive: true });
    return this;
  }

  /** Lends it packages that this repository has installed, which is quicker than installing them. */
  borrow(...names) {
    for (const name of names) this.lend('.', name);
    return this;
  }

  /** Lends it one package from the `node_modules` of a folder of this repository. */
  lend(folder, name) {
    const link = this.path('node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, folder, 'node_modules', name), link, 'junction');
  }

  /** Packs this repository into the folder, and returns the tarball's name. */
  pack() {
    return JSON.parse(this.npm(['pack', '--json', root]))[0].filename;
  }

  install(source = `./${this.pack()}`) {
    this.write({ 'package.json': '{ "type": "module" }' });
    this.npm(['install', '--prefer-offline', '--no-audit', source]);
    return this;
  }

  /** What a program prints. It must succeed. */
  run(program, args, options) {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: this.folder,
      encoding: 'utf8',
      ...options,
    });
    assert.equal(status, 0, `${program} ${args.join(' ')} failed:\n${error ?? stdout + stderr}`);
    return stdout.trim();
  }

  npm(args) {
    // On Windows npm is a batch file, which only a shell can start.
    return this.run('npm', args, { shell: isWindows });
  }

  node(...args) {
    return this.run(process.execPath, args);
  }

  /** What an ES module prints in Node. */
  evaluate(source, ...flags) {
    return this.write({ 'evaluated.mjs': source }).node(...flags, 'evaluated.mjs');
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}
