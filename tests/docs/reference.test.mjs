// The API reference says what the built package's types do.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as core from 'sweepcast';
import * as three from 'sweepcast/three';
import { apiReference, REFERENCE } from '../../scripts/lib/api-reference.mjs';
import { read } from './pages.mjs';

test('the reference is up to date', async () => {
  assert.ok(read(REFERENCE) === (await apiReference()), `${REFERENCE} is stale: run \`npm run api\` and commit it`);
});

test('it has a heading for every export, and for every member of World and SceneColliders', () => {
  const membersOf = (name, { prototype }) => Object.getOwnPropertyNames(prototype).map((key) => `${name}.${key}`);
  const names = [
    ...Object.keys(core),
    ...Object.keys(three).map((name) => `three: ${name}`),
    ...membersOf('World', core.World),
    ...membersOf('three: SceneColliders', three.SceneColliders),
  ];
  const page = read(REFERENCE);
  const missing = names.filter((name) => !page.includes(`# ${name}\n`));
  assert.deepEqual(missing, []);
});
