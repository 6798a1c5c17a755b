// Arithmetic on 4 × 4 matrices in column-major order, stored one after another in flat arrays.
// Indices and counts are in matrices, not in numbers.

export const IDENTITY: readonly number[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** How far the world lets the last row of a matrix be from 0, 0, 0, 1. */
const AFFINE_TOLERANCE = 1e-4;
/** From this many matrices up, a bulk copy is faster than a loop, even though it has to create a view. */
const BULK_COPY_LENGTH = 8;

const scratch = new Float32Array(16);

export function isIdentity(matrix: ArrayLike<number>): boolean {
  for (let at = 0; at < 16; at++) if (matrix[at] !== (at % 5 === 0 ? 1 : 0)) return false;
  return true;
}

/** Whether the matrix at `index` is finite and not affine. An engine can draw with one, as for a planar shadow. */
export function isProjective(m: ArrayLike<number>, index: number): boolean {
  const at = 16 * index;
  // Sixteen zeros are a common way to hide an instance.
  const w = m[at + 15] === 0 ? 1 : m[at + 15];
  const error = Math.abs(m[at + 3]) + Math.abs(m[at + 7]) + Math.abs(m[at + 11]) + Math.abs(w - 1);
  return error > AFFINE_TOLERANCE && error < Number.POSITIVE_INFINITY;
}

/** The world matrix of one instance, or the mesh's own if it has no instances. The next call overwrites the result. */
export function worldMatrixAt(
  mesh: ArrayLike<number>,
  instances: Float32Array | undefined,
  index: number,
): ArrayLike<number> {
  if (!instances) return mesh;
  copyMatrices(instances, index, index + 1, scratch, 0);
  premultiplyMatrices(mesh, scratch, 0, 1);
  return scratch;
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

/** Whether the matrix `m` equals the 16 numbers of `n` from `at` on. It is written out because a loop is slower. */
export function isStoredAt(m: ArrayLike<number>, n: Float64Array, at: number): boolean {
  // biome-ignore format: one line for each column of the matrix
  return (
    m[0] === n[at] && m[1] === n[at + 1] && m[2] === n[at + 2] && m[3] === n[at + 3] &&
    m[4] === n[at + 4] && m[5] === n[at + 5] && m[6] === n[at + 6] && m[7] === n[at + 7] &&
    m[8] === n[at + 8] && m[9] === n[at + 9] && m[10] === n[at + 10] && m[11] === n[at + 11] &&
    m[12] === n[at + 12] && m[13] === n[at + 13] && m[14] === n[at + 14] && m[15] === n[at + 15]
  );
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

/** Replaces each matrix from `start` up to `end` with `parent × matrix`. */
export function premultiplyMatrices(
  parent: ArrayLike<number>,
  matrices: Float32Array,
  start: number,
  end: number,
): void {
  // biome-ignore format: one line for each row of the matrix
  const p11 = parent[0], p12 = parent[4], p13 = parent[8], p14 = parent[12],
        p21 = parent[1], p22 = parent[5], p23 = parent[9], p24 = parent[13],
        p31 = parent[2], p32 = parent[6], p33 = parent[10], p34 = parent[14];
  const isAffine = parent[3] === 0 && parent[7] === 0 && parent[11] === 0 && parent[15] === 1;
  // Each column of a product depends on only one column of the matrix, so the loop runs over columns.
  for (let at = 16 * start; at < 16 * end; at += 4) {
    const x = matrices[at];
    const y = matrices[at + 1];
    const z = matrices[at + 2];
    const w = matrices[at + 3];
    matrices[at] = p11 * x + p12 * y + p13 * z + p14 * w;
    matrices[at + 1] = p21 * x + p22 * y + p23 * z + p24 * w;
    matrices[at + 2] = p31 * x + p32 * y + p33 * z + p34 * w;
    if (!isAffine) matrices[at + 3] = parent[3] * x + parent[7] * y + parent[11] * z + parent[15] * w;
  }
}

/** Writes `a × b` to the first three rows of `product`, which must be neither of them. Both are taken to be affine. */
export function multiplyAffine(a: ArrayLike<number>, b: ArrayLike<number>, product: number[]): void {
  // biome-ignore format: one line for each row of the matrix
  const a11 = a[0], a12 = a[4], a13 = a[8],
        a21 = a[1], a22 = a[5], a23 = a[9],
        a31 = a[2], a32 = a[6], a33 = a[10];
  for (let at = 0; at < 16; at += 4) {
    const x = b[at];
    const y = b[at + 1];
    const z = b[at + 2];
    product[at] = a11 * x + a12 * y + a13 * z;
    product[at + 1] = a21 * x + a22 * y + a23 * z;
    product[at + 2] = a31 * x + a32 * y + a33 * z;
  }
  product[12] += a[12];
  product[13] += a[13];
  product[14] += a[14];
}

/**
 * Writes a matrix with the position and rotation of `m`, and no scale, shear or mirror. It keeps the direction of the y
 * axis, which a capsule lies along, and then of z as far as it can. A matrix that has flattened either gives no rotation.
 */
export function removeScale(m: ArrayLike<number>, rigid: number[]): void {
  const xx = m[5] * m[10] - m[6] * m[9];
  const xy = m[6] * m[8] - m[4] * m[10];
  const xz = m[4] * m[9] - m[5] * m[8];
  const xLength = Math.sqrt(xx * xx + xy * xy + xz * xz);
  const yLength = Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6]);
  for (let at = 0; at < 16; at++) rigid[at] = at >= 12 && at < 15 ? m[at] : Number(at % 5 === 0);
  if (xLength === 0) return;
  rigid[0] = xx / xLength;
  rigid[1] = xy / xLength;
  rigid[2] = xz / xLength;
  for (let at = 4; at < 7; at++) rigid[at] = m[at] / yLength;
  rigid[8] = rigid[1] * rigid[6] - rigid[2] * rigid[5];
  rigid[9] = rigid[2] * rigid[4] - rigid[0] * rigid[6];
  rigid[10] = rigid[0] * rigid[5] - rigid[1] * rigid[4];
}
