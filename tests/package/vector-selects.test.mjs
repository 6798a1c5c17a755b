// The search for `select` on v128. The modules are written as bytes, since Binaryen assembles only the untyped form.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { findVectorSelects } from '../../scripts/lib/vector-selects.mjs';
import { Project } from '../support/project.mjs';

const project = new Project();
after(() => project.remove());

const [I32, V128] = [0x7f, 0x7b];
/** Each reads one parameter. */
const [A, B, FLAG] = [0, 1, 2].map((index) => [0x20, index]);
const SELECT = 0x1b;
const typedSelect = (type) => [0x1c, 1, type];
const [SPLAT, ANY_TRUE, XOR, BITSELECT] = [0x11, 0x53, 0x51, 0x52].map((code) => [0xfd, code]);

const sized = (...bytes) => [bytes.length, ...bytes];

/** A module with one function, `choose(a: v128, b: v128, flag: i32): v128`. */
function moduleOf(instructions) {
  const name = (text) => sized(...Buffer.from(text));
  const header = [0, ...Buffer.from('asm'), 1, 0, 0, 0];
  const types = [1, ...sized(1, 0x60, ...sized(V128, V128, I32), ...sized(V128))];
  const functions = [3, ...sized(1, 0)];
  const code = [10, ...sized(1, ...sized(0, ...instructions.flat(), 0x0b))];
  const names = [0, ...sized(...name('name'), 1, ...sized(1, 0, ...name('choose')))];
  return Uint8Array.from([header, types, functions, code, names].flat());
}

const CASES = [
  ['an untyped select', 1, [A, B, FLAG, SELECT]],
  ['a typed select', 1, [A, B, FLAG, typedSelect(V128)]],
  ['a select of computed operands', 1, [A, B, XOR, FLAG, SPLAT, A, ANY_TRUE, SELECT]],
  ['a select inside a select', 2, [A, B, FLAG, SELECT, B, FLAG, SELECT]],
  ['a select inside a scalar select', 1, [A, B, FLAG, SELECT, ANY_TRUE, FLAG, FLAG, SELECT, SPLAT]],
  ['a scalar select of values taken from vectors', 0, [A, ANY_TRUE, B, ANY_TRUE, FLAG, SELECT, SPLAT]],
  ['a typed scalar select', 0, [FLAG, FLAG, FLAG, typedSelect(I32), SPLAT]],
  ['a bitselect', 0, [A, B, FLAG, SPLAT, BITSELECT]],
];

for (const [what, count, instructions] of CASES) {
  test(`${what} counts as ${count}`, () => {
    const bytes = moduleOf(instructions);
    assert.ok(WebAssembly.validate(bytes));
    project.write({ 'case.wasm': bytes });
    assert.deepEqual(findVectorSelects(project.path('case.wasm')), Array(count).fill('choose'));
  });
}
