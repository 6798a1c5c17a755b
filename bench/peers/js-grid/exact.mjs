// The exact tests, on colliders laid out as in world.mjs.

/**
 * Whether a line passes through the collider's bounding sphere.
 * @param {Float32Array} s
 * @param {number} o
 * @param {number} ox
 * @param {number} oy
 * @param {number} oz
 * @param {number} dx
 * @param {number} dy
 * @param {number} dz
 */
export function mayHit(s, o, ox, oy, oz, dx, dy, dz) {
  const x = s[o] - ox,
    y = s[o + 1] - oy,
    z = s[o + 2] - oz;
  const u = y * dz - z * dy,
    v = z * dx - x * dz,
    w = x * dy - y * dx;
  return u * u + v * v + w * w <= s[o + 3] * s[o + 3] + s[o + 4] * s[o + 4] + s[o + 5] * s[o + 5] + s[o + 6] * s[o + 6];
}

/**
 * Sphere b against a, a box or a sphere: both are a box with a radius round it, so there is no branch. Returns 0 or 1.
 * @param {Float32Array} s
 * @param {number} a
 * @param {number} b
 */
export function sphereTouches(s, a, b) {
  const x = s[b] - s[a],
    y = s[b + 1] - s[a + 1],
    z = s[b + 2] - s[a + 2],
    reach = 2 * (s[a + 3] + s[b + 3]);
  let u = Math.abs(s[a + 7] * x + s[a + 8] * y + s[a + 9] * z) - s[a + 4];
  let v = Math.abs(s[a + 10] * x + s[a + 11] * y + s[a + 12] * z) - s[a + 5];
  let w = Math.abs(s[a + 13] * x + s[a + 14] * y + s[a + 15] * z) - s[a + 6];
  u += Math.abs(u);
  v += Math.abs(v);
  w += Math.abs(w); // Twice max(0, u).
  return +(u * u + v * v + w * w <= reach * reach);
}

/**
 * The fifteen separating axes, in a's frame. Returns 0 or 1.
 * @param {Float32Array} s
 * @param {number} a
 * @param {number} b
 */
export function boxesTouch(s, a, b) {
  const { abs } = Math;
  const x = s[b] - s[a],
    y = s[b + 1] - s[a + 1],
    z = s[b + 2] - s[a + 2];
  const a0 = s[a + 4],
    a1 = s[a + 5],
    a2 = s[a + 6],
    b0 = s[b + 4],
    b1 = s[b + 5],
    b2 = s[b + 6];
  const ux = s[b + 7],
    uy = s[b + 8],
    uz = s[b + 9],
    vx = s[b + 10],
    vy = s[b + 11],
    vz = s[b + 12],
    wx = s[b + 13],
    wy = s[b + 14],
    wz = s[b + 15];
  let i = s[a + 7],
    j = s[a + 8],
    k = s[a + 9];
  const t0 = i * x + j * y + k * z,
    r00 = i * ux + j * uy + k * uz,
    r01 = i * vx + j * vy + k * vz,
    r02 = i * wx + j * wy + k * wz;
  i = s[a + 10];
  j = s[a + 11];
  k = s[a + 12];
  const t1 = i * x + j * y + k * z,
    r10 = i * ux + j * uy + k * uz,
    r11 = i * vx + j * vy + k * vz,
    r12 = i * wx + j * wy + k * wz;
  i = s[a + 13];
  j = s[a + 14];
  k = s[a + 15];
  const t2 = i * x + j * y + k * z,
    r20 = i * ux + j * uy + k * uz,
    r21 = i * vx + j * vy + k * vz,
    r22 = i * wx + j * wy + k * wz;
  // The small addition keeps near-parallel edges from separating by rounding.
  const m00 = abs(r00) + 1e-6,
    m01 = abs(r01) + 1e-6,
    m02 = abs(r02) + 1e-6;
  const m10 = abs(r10) + 1e-6,
    m11 = abs(r11) + 1e-6,
    m12 = abs(r12) + 1e-6;
  const m20 = abs(r20) + 1e-6,
    m21 = abs(r21) + 1e-6,
    m22 = abs(r22) + 1e-6;
  if (
    +(abs(t0) > a0 + b0 * m00 + b1 * m01 + b2 * m02) |
    +(abs(t1) > a1 + b0 * m10 + b1 * m11 + b2 * m12) |
    +(abs(t2) > a2 + b0 * m20 + b1 * m21 + b2 * m22) |
    +(abs(x * ux + y * uy + z * uz) > b0 + a0 * m00 + a1 * m10 + a2 * m20) |
    +(abs(x * vx + y * vy + z * vz) > b1 + a0 * m01 + a1 * m11 + a2 * m21) |
    +(abs(x * wx + y * wy + z * wz) > b2 + a0 * m02 + a1 * m12 + a2 * m22)
  )
    return 0;
  return (
    1 ^
    (+(abs(t2 * r10 - t1 * r20) > a1 * m20 + a2 * m10 + b1 * m02 + b2 * m01) |
      +(abs(t2 * r11 - t1 * r21) > a1 * m21 + a2 * m11 + b2 * m00 + b0 * m02) |
      +(abs(t2 * r12 - t1 * r22) > a1 * m22 + a2 * m12 + b0 * m01 + b1 * m00) |
      +(abs(t0 * r20 - t2 * r00) > a2 * m00 + a0 * m20 + b1 * m12 + b2 * m11) |
      +(abs(t0 * r21 - t2 * r01) > a2 * m01 + a0 * m21 + b2 * m10 + b0 * m12) |
      +(abs(t0 * r22 - t2 * r02) > a2 * m02 + a0 * m22 + b0 * m11 + b1 * m10) |
      +(abs(t1 * r00 - t0 * r10) > a0 * m10 + a1 * m00 + b1 * m22 + b2 * m21) |
      +(abs(t1 * r01 - t0 * r11) > a0 * m11 + a1 * m01 + b2 * m20 + b0 * m22) |
      +(abs(t1 * r02 - t0 * r12) > a0 * m12 + a1 * m02 + b0 * m21 + b1 * m20))
  );
}
