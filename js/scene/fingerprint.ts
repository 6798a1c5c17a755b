// Hashes a geometry's arrays, to tell whether they have been edited. A hash needs no copy of them to compare with.

/** The hashes of the current reading. Many meshes may share an array, and it is hashed once for all of them. */
const known = new Map<object, number>();
let openReadings = 0;

const asFloat = new Float32Array(1);
const asWord = new Int32Array(asFloat.buffer);

/** Until the matching `endReading`, the arrays are taken not to change. Readings may nest. */
export function beginReading(): void {
  openReadings++;
}

export function endReading(): void {
  if (--openReadings === 0 && known.size > 0) known.clear();
}

export function inOneReading<T>(read: () => T): T {
  beginReading();
  try {
    return read();
  } finally {
    endReading();
  }
}

/** A hash of 53 bits. */
export function fingerprintOf(array: ArrayLike<number>): number {
  const hash = known.get(array) ?? hashOf(array);
  if (openReadings > 0) known.set(array, hash);
  return hash;
}

function hashOf(array: ArrayLike<number>): number {
  const isWords = ArrayBuffer.isView(array) && (array.byteOffset | array.byteLength) % 4 === 0;
  const words = isWords ? new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4) : undefined;
  const { length } = words ?? array;
  let [low, high] = [length, ~length];
  for (let at = 0; at < length; at++) {
    if (!words) asFloat[0] = array[at];
    const word = words ? words[at] : asWord[0];
    // Two lanes of multiply and xorshift, with the multipliers of MurmurHash3's finaliser.
    low = Math.imul(low ^ word, 0x85ebca6b);
    low ^= low >>> 13;
    high = Math.imul(high + word, 0xc2b2ae35);
    high ^= high >>> 16;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
