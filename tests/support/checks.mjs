import assert from 'node:assert/strict';
import { init, SweepcastError } from 'sweepcast';

await init();

export const xyz = (vector) => (vector.x === undefined ? [...vector] : [vector.x, vector.y, vector.z]);

/** Compares numbers or vectors. */
export function near(actual, expected, tolerance = 1e-5) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : xyz(value)));
  const agree = got.every((value, i) => value === wanted[i] || Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(agree && got.length === wanted.length, `${got} is not within ${tolerance} of ${wanted}`);
}

export function refused(call, code, message = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof SweepcastError, `${error}`);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** Flat pairs as "a-b" strings. */
export const pairNames = (flat) =>
  Array.from({ length: flat.length / 2 }, (_, i) => `${flat[2 * i]}-${flat[2 * i + 1]}`);

export const sphere = (radius, position = [0, 0, 0], rest = {}) => ({ type: 'sphere', radius, position, ...rest });
export const box = (size, position = [0, 0, 0], rest = {}) => ({ type: 'box', size, position, ...rest });

/** The three ways to turn the axes into one another, so that a case is tried along each. */
export const AXIS_TURNS = [0, 1, 2].map((turn) => (vector) => [0, 1, 2].map((axis) => vector[(axis + 3 - turn) % 3]));
