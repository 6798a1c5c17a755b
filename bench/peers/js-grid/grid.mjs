// The spatial hash.

// An entry is one collider in one cell: tag, low corner, high corner, hash. A corner is three bytes, each a place from
// 0 to 127 inside the cell, so one subtraction compares three axes: a GUARD bit of `high - low` survives if high >=
// low.
// The low corner's EARLIER bits say on which axes the collider began in an earlier cell. If two colliders both did,
// they have met there already.
const GUARD = 0x808080,
  EARLIER = 0x7000000;
const HASH_X = 0xd1b54a33 | 0,
  HASH_Y = 0xabc98389 | 0,
  HASH_Z = 0x8cb92ba7 | 0;
const OVERSIZED = 1000; // A collider over more cells than this stays out of the grid and is tested against everything.

/**
 * @template {Int32Array | Float64Array} T
 * @param {T} array
 * @param {number} length
 * @returns {T}
 */
export function atLeast(array, length) {
  if (array.length >= length) return array;
  const larger = new /** @type {new (length: number) => T} */ (array.constructor)(2 * length);
  larger.set(array);
  return larger;
}

/** The colliders from `first` up to `last`, sorted into the buckets of a hash table. */
export class Grid {
  /**
   * @param {number} first
   * @param {number} last
   * @param {number} buckets
   */
  constructor(first, last, buckets) {
    this.first = first;
    this.last = last;
    this.shift = Math.clz32(Math.max(buckets, 16));
    this.starts = new Int32Array(2 ** (32 - this.shift) + 1);
    this.loose = new Int32Array(64); // Entries in collider order, four numbers each.
    this.sorted = new Int32Array(64); // The same entries in bucket order.
    this.size = 0;
    this.oversized = new Int32Array(last - first);
    this.oversizedCount = 0;
    this.range = new Int32Array(6); // The lowest and highest cell in use.
  }

  /**
   * @param {Float32Array} bounds
   * @param {Int32Array} tags
   * @param {number} cell
   */
  build(bounds, tags, cell) {
    const { starts, shift, last } = this,
      scale = 128 / cell;
    let loose = this.loose,
      n = 0;
    let minX = 1 << 24,
      minY = minX,
      minZ = minX,
      maxX = -minX,
      maxY = maxX,
      maxZ = maxX;
    starts.fill(0);
    this.oversizedCount = 0;
    for (let i = this.first; i < last; i++) {
      const b = 6 * i,
        tag = tags[i];
      const lx = Math.floor(bounds[b] * scale) | 0,
        ly = Math.floor(bounds[b + 1] * scale) | 0,
        lz = Math.floor(bounds[b + 2] * scale) | 0;
      const hx = Math.floor(bounds[b + 3] * scale) | 0,
        hy = Math.floor(bounds[b + 4] * scale) | 0,
        hz = Math.floor(bounds[b + 5] * scale) | 0;
      const x0 = lx >> 7,
        y0 = ly >> 7,
        z0 = lz >> 7,
        x1 = hx >> 7,
        y1 = hy >> 7,
        z1 = hz >> 7;
      const dx = x1 - x0,
        dy = y1 - y0,
        dz = z1 - z0;
      if ((dx | dy | dz) > 1 && (dx + 1) * (dy + 1) * (dz + 1) > OVERSIZED) {
        this.oversized[this.oversizedCount++] = i;
        continue;
      }
      if (x0 < minX) minX = x0;
      if (y0 < minY) minY = y0;
      if (z0 < minZ) minZ = z0;
      if (x1 > maxX) maxX = x1;
      if (y1 > maxY) maxY = y1;
      if (z1 > maxZ) maxZ = z1;
      if (n + 4 * OVERSIZED > loose.length) loose = this.loose = atLeast(loose, n + 4 * OVERSIZED);
      const low = (lx & 127) | ((ly & 127) << 8) | ((lz & 127) << 16),
        high = (hx & 127) | ((hy & 127) << 8) | ((hz & 127) << 16) | GUARD;
      const home = (Math.imul(x0, HASH_X) + Math.imul(y0, HASH_Y) + Math.imul(z0, HASH_Z)) | 0;
      // One flat loop over the cells, stepped like an odometer: three nested ones mispredict three times as often.
      for (let x = 0, y = 0, z = 0; z <= dz; ) {
        const hash = (home + Math.imul(x, HASH_X) + Math.imul(y, HASH_Y) + Math.imul(z, HASH_Z)) | 0;
        const afterX = -x >> 31,
          afterY = -y >> 31,
          afterZ = -z >> 31,
          moreX = (x - dx) >> 31,
          moreY = (y - dy) >> 31,
          moreZ = (z - dz) >> 31;
        starts[hash >>> shift]++;
        loose[n] = tag;
        loose[n + 1] =
          (low | EARLIER) & ((afterX & 0x10000ff) ^ (afterY & 0x200ff00) ^ (afterZ & 0x4ff0000) ^ 0xffffff);
        loose[n + 2] = high | (moreX & 0x7f) | (moreY & 0x7f00) | (moreZ & 0x7f0000);
        loose[n + 3] = hash;
        n += 4;
        x = (x + 1) & moreX;
        y = (y + 1 + moreX) & (moreX | moreY);
        z += 1 + (moreX | moreY);
      }
    }
    const { range } = this;
    range[0] = minX;
    range[1] = minY;
    range[2] = minZ;
    range[3] = maxX;
    range[4] = maxY;
    range[5] = maxZ;
    this.size = n;
    this.sort();
  }

  /** Afterwards bucket k lies in `sorted` from starts[k] up to starts[k + 1]. */
  sort() {
    const { starts, shift, loose, size } = this;
    const sorted = atLeast(this.sorted, size);
    this.sorted = sorted;
    for (let k = 0, sum = 0; k < starts.length; k++) starts[k] = sum = (sum + 4 * starts[k]) | 0;
    for (let e = 0; e < size; e += 4) {
      const bucket = loose[e + 3] >>> shift;
      const at = starts[bucket] - 4;
      starts[bucket] = at;
      sorted[at] = loose[e];
      sorted[at + 1] = loose[e + 1];
      sorted[at + 2] = loose[e + 2];
      sorted[at + 3] = loose[e + 3];
    }
  }

  /**
   * How many entries of this grid share a bucket with the entries of `visitors`.
   * @param {Grid} visitors
   */
  meetings(visitors) {
    let sum = 0;
    for (let e = 0; e < visitors.size; e += 4) {
      const k = visitors.loose[e + 3] >>> this.shift;
      sum += (this.starts[k + 1] - this.starts[k]) / 4;
    }
    return sum;
  }
}

/**
 * Adds to `found` each entry from `start` up to `end` whose corners overlap the given ones, and have not met earlier.
 * @param {number} tag
 * @param {number} low
 * @param {number} high
 * @param {Int32Array} sorted
 * @param {number} start
 * @param {number} end
 * @param {Int32Array} found
 * @param {number} n
 */
export function collect(tag, low, high, sorted, start, end, found, n) {
  const earlier = low & EARLIER;
  for (let e = start; e < end; e = (e + 4) | 0) {
    const otherLow = sorted[e + 1];
    if ((((high - otherLow) & (sorted[e + 2] - low) & GUARD) | (earlier & otherLow)) === GUARD) {
      found[n] = tag;
      found[n + 1] = sorted[e];
      n += 2;
    }
  }
  return n;
}

/** As a list, so that the constants above stay private and V8 folds them. */
export const HASHES = [HASH_X, HASH_Y, HASH_Z];
