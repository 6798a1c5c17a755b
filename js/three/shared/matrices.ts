// Arithmetic on 4 × 4 matrices in column-major order, stored one after another in flat arrays.
// Indices and counts are in matrices, not in numbers.

/** From this many matrices up, a bulk copy is faster than a loop, even though it has to create a view. */
const BULK_COPY_LENGTH = 8;

export function isIdentity(matrix: readonly number[]): boolean {
  for (let at = 0; at < 16; at++) if (matrix[at] !== (at % 5 === 0 ? 1 : 0)) return false;
  return true;
}

/** Whether the matrix at `index` is the same in both arrays. The translation comes first, as it changes most often. */
export function isSameAt(a: Float32Array, b: Float32Array, index: number): boolean {
  const at = 16 * index;
  return (
    isSameColumn(a, b, at + 12) && isSameColumn(a, b, at) && isSameColumn(a, b, at + 4) && isSameColumn(a, b, at + 8)
  );
}

function isSameColumn(a: Float32Array, b: Float32Array, at: number): boolean {
  return a[at] === b[at] && a[at + 1] === b[at + 1] && a[at + 2] === b[at + 2] && a[at + 3] === b[at + 3];
}

/** Copies the matrices from `start` up to `end` into `target`, where the first gets the index `targetStart`. */
export function copyMatrices(
  source: Float32Array,
  start: number,
  end: number,
  target: Float32Array,
  targetStart: number,
): void {
  if (end - start >= BULK_COPY_LENGTH) {
    target.set(16 * (end - start) === source.length ? source : source.subarray(16 * start, 16 * end), 16 * targetStart);
    return;
  }
  for (let from = 16 * start, to = 16 * targetStart; from < 16 * end; from++, to++) target[to] = source[from];
}

/** Like `copyMatrices`, but writes `parent × matrix` for each matrix. */
export function premultiplyMatrices(
  parent: readonly number[],
  source: Float32Array,
  start: number,
  end: number,
  target: Float32Array,
  targetStart: number,
): void {
  // biome-ignore format: one line for each row of the matrix
  const p11 = parent[0], p12 = parent[4], p13 = parent[8], p14 = parent[12],
        p21 = parent[1], p22 = parent[5], p23 = parent[9], p24 = parent[13],
        p31 = parent[2], p32 = parent[6], p33 = parent[10], p34 = parent[14],
        p41 = parent[3], p42 = parent[7], p43 = parent[11], p44 = parent[15];
  // Each column of a product depends on one column of the source, so the loop runs over columns.
  for (let from = 16 * start, to = 16 * targetStart; from < 16 * end; from += 4, to += 4) {
    const x = source[from];
    const y = source[from + 1];
    const z = source[from + 2];
    const w = source[from + 3];
    target[to] = p11 * x + p12 * y + p13 * z + p14 * w;
    target[to + 1] = p21 * x + p22 * y + p23 * z + p24 * w;
    target[to + 2] = p31 * x + p32 * y + p33 * z + p34 * w;
    target[to + 3] = p41 * x + p42 * y + p43 * z + p44 * w;
  }
}
