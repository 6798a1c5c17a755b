// Rolling terrain, as a heightfield and as voxels.

/** @type {(x: number, z: number) => number} */
const hills = (x, z) => Math.sin(x / 23) * Math.cos(z / 31) + 0.3 * Math.sin(x / 5 + z / 7) * Math.sin(z / 4);

/**
 * Its samples are 1 apart.
 * @param {number} samples On each side.
 */
export function terrain(samples) {
  const heights = Float32Array.from(
    { length: samples ** 2 },
    (_, at) => 6 * hills(at % samples, Math.floor(at / samples)),
  );
  const size = { x: samples - 1, y: 1, z: samples - 1 };
  return { type: /** @type {const} */ ('heightfield'), heights, rows: samples, columns: samples, size };
}

/**
 * It is about half full, and has caves.
 * @param {number} side In cells.
 */
export function chunk(side) {
  const cells = Uint8Array.from({ length: side ** 3 }, (_, at) => {
    const [x, y, z] = [at % side, Math.floor(at / side) % side, Math.floor(at / side ** 2)];
    return Number(
      y < side / 2 + 4 * hills(2 * x, 2 * z) && Math.sin(x / 3) * Math.sin(y / 2.5) * Math.sin(z / 3.5) < 0.55,
    );
  });
  return { type: /** @type {const} */ ('voxels'), counts: [side, side, side], cells };
}
