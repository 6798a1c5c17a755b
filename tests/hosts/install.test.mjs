// The ways to get the package: as a tarball, from git, and as a clone to work in.

import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ask, root } from '../../scripts/lib/shell.mjs';
import { Project } from '../support/project.mjs';
import { installApp, NODE_PROGRAM, PLAYED } from './app.mjs';

const packed = new Project();
const tarball = packed.pack();
const repository = commitWorkingTree();
after(() => {
  packed.remove();
  repository.remove();
});

/** A repository of the files as they are now, so that changes are tested before they are committed. */
function commitWorkingTree() {
  const copy = new Project();
  const files = ask('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), copy.path(file));
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '--message', 'Test']]) copy.run('git', args);
  return copy;
}

/** What one of this folder's tools says of the tarball. */
const inspect = (...command) =>
  packed.npm(['exec', '--no', '--prefix', join(root, 'tests/hosts'), '--', ...command, tarball]);

const filesOf = (project) => readdirSync(project.path('node_modules/sweepcast'), { recursive: true }).sort();

test('publint finds nothing', () => {
  assert.match(inspect('publint', '--strict'), /All good/);
});

test('Are the Types Wrong finds nothing', () => {
  assert.match(inspect('attw'), /No problems found/);
});

test('an install from git builds the files of the tarball, which step and pick', (t) => {
  const project = installApp(`git+${pathToFileURL(repository.folder)}`);
  t.after(() => project.remove());
  assert.deepEqual(JSON.parse(project.evaluate(NODE_PROGRAM)), PLAYED);
  assert.deepEqual(filesOf(project), filesOf(packed.install(`./${tarball}`)));
});

test('npm ci and npm install in a clone build nothing, so they need no Rust', () => {
  for (const command of ['ci', 'install']) {
    // The tools are left out for speed. A build would fetch them, and leave a `target` folder.
    assert.match(repository.npm([command, '--omit=dev', '--no-audit']), /sweepcast@.* prepare/);
    assert.equal(existsSync(repository.path('target')), false);
  }
});

test('no lock file names a registry', () => {
  const locks = repository.run('git', ['ls-files', '*package-lock.json']).split('\n');
  for (const lock of locks) assert.doesNotMatch(readFileSync(repository.path(lock), 'utf8'), /"resolved": "\w+:\/\//);
});
