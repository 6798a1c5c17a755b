// A baseline for games that use no library: a counting-sort spatial hash over typed arrays, in plain
// JavaScript. Buffers only ever grow, so a settled frame makes no garbage. Colliders below `moving` move; the rest
// are hashed once. The cell size is chosen at the start from a count of the work that each size would cause.

import * as exact from './exact.mjs';
import * as spatialHash from './grid.mjs';

// V8 folds constants into hot loops, but not imports, which would cost this peer 3%.
const { boxesTouch, sphereTouches } = exact;
const { atLeast, collect, Grid } = spatialHash;

// A collider is 16 floats: centre (0-2), radius (3; zero for a box), half size (4-6; zero for a sphere), axes (7-15).
// A tag is `index << 1 | isBox`.
const STRIDE = 16;

const ENTRY_COST = 8; // Making an entry costs about this many comparisons of two entries.

export class GridWorld {
  /**
   * `isBox(i)` tells a box of full size `sizes[3i…]` from a sphere of diameter `sizes[3i]`.
   * @param {import('../../scenes.mjs').Scene} scene
   * @param {(index: number) => number} isBox
   */
  constructor(scene, isBox) {
    const { count, moving, sizes, positions, rotations } = scene;
    this.count = count;
    this.moving = moving;
    this.tags = Int32Array.from({ length: count }, (_, i) => (i << 1) | isBox(i));
    this.shapes = new Float32Array(STRIDE * count);
    this.bounds = new Float32Array(6 * count);
    for (let i = 0; i < count; i++) {
      if (isBox(i)) for (let k = 0; k < 3; k++) this.shapes[STRIDE * i + 4 + k] = sizes[3 * i + k] / 2;
      else this.shapes.set([sizes[3 * i] / 2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], STRIDE * i + 3);
    }
    this.movers = new Grid(0, moving, moving);
    this.statics = new Grid(moving, count, 2 * (count - moving)); // Never cleared or scanned, so it can afford more buckets.
    this.cell = 0.5;
    this.found = new Int32Array(64); // Pairs of tags, later of indices.
    this.spare = new Int32Array(64);
    this.counts = new Int32Array(count + 1);
    // Pairs as sorted keys, `lower * count + higher`.
    this.pairs = new Float64Array(64);
    this.pairCount = 0;
    this.before = new Float64Array(64);
    this.began = new Float64Array(64);
    this.beganCount = 0;
    this.ended = new Float64Array(64);
    this.endedCount = 0;
    this.place(count, positions, rotations);
    this.chooseCell();
  }

  /** Tries cell sizes upwards from the median collider's and keeps the cheapest. */
  chooseCell() {
    const { bounds, tags, movers, statics, count, moving } = this;
    const median = Float32Array.from(tags, (_, i) => bounds[6 * i + 3] - bounds[6 * i]).sort()[count >> 1] || 1;
    const build = (/** @type {number} */ cell) => {
      movers.build(bounds, tags, cell);
      statics.build(bounds, tags, cell);
    };
    for (let cell = median, least = Infinity; cell < 1000 * median; cell *= 1.2) {
      build(cell);
      const cost =
        (ENTRY_COST * movers.size) / 4 +
        movers.meetings(movers) / 2 +
        statics.meetings(movers) +
        3 * (movers.oversizedCount * count + statics.oversizedCount * moving);
      if (cost < least) {
        least = cost;
        this.cell = cell;
      }
    }
    build(this.cell);
  }

  /**
   * @param {number} count
   * @param {Float32Array} positions
   * @param {Float32Array} rotations
   */
  place(count, positions, rotations) {
    const { shapes: s, bounds, tags } = this;
    for (let i = 0; i < count; i++) {
      const o = STRIDE * i,
        b = 6 * i;
      const px = positions[3 * i];
      const py = positions[3 * i + 1];
      const pz = positions[3 * i + 2];
      s[o] = px;
      s[o + 1] = py;
      s[o + 2] = pz;
      let ex = s[o + 3],
        ey = ex,
        ez = ex;
      if (tags[i] & 1) {
        const x = rotations[4 * i],
          y = rotations[4 * i + 1],
          z = rotations[4 * i + 2],
          w = rotations[4 * i + 3];
        const ux = 1 - 2 * (y * y + z * z);
        const uy = 2 * (x * y + w * z);
        const uz = 2 * (x * z - w * y);
        s[o + 7] = ux;
        s[o + 8] = uy;
        s[o + 9] = uz;
        const vx = 2 * (x * y - w * z);
        const vy = 1 - 2 * (x * x + z * z);
        const vz = 2 * (y * z + w * x);
        s[o + 10] = vx;
        s[o + 11] = vy;
        s[o + 12] = vz;
        const wx = 2 * (x * z + w * y);
        const wy = 2 * (y * z - w * x);
        const wz = 1 - 2 * (x * x + y * y);
        s[o + 13] = wx;
        s[o + 14] = wy;
        s[o + 15] = wz;
        const h0 = s[o + 4],
          h1 = s[o + 5],
          h2 = s[o + 6];
        ex = Math.abs(ux) * h0 + Math.abs(vx) * h1 + Math.abs(wx) * h2;
        ey = Math.abs(uy) * h0 + Math.abs(vy) * h1 + Math.abs(wy) * h2;
        ez = Math.abs(uz) * h0 + Math.abs(vz) * h1 + Math.abs(wz) * h2;
      }
      bounds[b] = px - ex;
      bounds[b + 1] = py - ey;
      bounds[b + 2] = pz - ez;
      bounds[b + 3] = px + ex;
      bounds[b + 4] = py + ey;
      bounds[b + 5] = pz + ez;
    }
  }

  /**
   * One frame. Leaves the touching pairs in `pairs`, and the changes in `began` and `ended`.
   * @param {Float32Array} positions
   * @param {Float32Array} rotations
   */
  step(positions, rotations) {
    this.place(this.moving, positions, rotations);
    this.movers.build(this.bounds, this.tags, this.cell);
    let n = this.findAmongMovers();
    if (this.statics.size) n = this.findAgainstStatics(n);
    n = this.keepTouching(this.findOversized(n));
    this.spare = atLeast(this.spare, n);
    sortPairsBy(1, this.found, this.spare, n, this.counts);
    sortPairsBy(0, this.spare, this.found, n, this.counts);
    this.diff(n);
  }

  findAmongMovers() {
    const { starts, sorted } = this.movers;
    let found = this.found,
      n = 0;
    for (let k = 1, end = 0; k < starts.length; k++) {
      let e = end;
      end = starts[k];
      for (; e + 4 < end; e += 4) {
        if (n + end - e > found.length) found = this.found = atLeast(found, n + end - e);
        n = collect(sorted[e], sorted[e + 1], sorted[e + 2], sorted, e + 4, end, found, n);
      }
    }
    return n;
  }

  /**
   * Both grids use the top bits of one hash, so the statics' table is read from front to back.
   * @param {number} n
   */
  findAgainstStatics(n) {
    const { sorted: entries, size } = this.movers,
      { starts, sorted, shift } = this.statics;
    let found = this.found;
    for (let e = 0; e < size; e += 4) {
      const k = entries[e + 3] >>> shift,
        start = starts[k],
        end = starts[k + 1];
      if (n + end - start > found.length) found = this.found = atLeast(found, n + end - start);
      n = collect(entries[e], entries[e + 1], entries[e + 2], sorted, start, end, found, n);
    }
    return n;
  }

  /** @param {number} n */
  findOversized(n) {
    const { movers, statics } = this;
    for (let k = 0; k < movers.oversizedCount; k++) n = this.findByBounds(movers.oversized[k], this.count, n);
    for (let k = 0; k < statics.oversizedCount; k++) n = this.findByBounds(statics.oversized[k], this.moving, n);
    return n;
  }

  /**
   * @param {number} i
   * @param {number} count
   * @param {number} n
   */
  findByBounds(i, count, n) {
    const { bounds: b, tags } = this;
    const found = atLeast(this.found, n + 2 * count);
    this.found = found;
    const lx = b[6 * i],
      ly = b[6 * i + 1],
      lz = b[6 * i + 2],
      hx = b[6 * i + 3],
      hy = b[6 * i + 4],
      hz = b[6 * i + 5];
    for (let j = 0, o = 0; j < count; j++, o += 6) {
      if (b[o] <= hx && b[o + 1] <= hy && b[o + 2] <= hz && b[o + 3] >= lx && b[o + 4] >= ly && b[o + 5] >= lz) {
        found[n++] = tags[i];
        found[n++] = tags[j];
      }
    }
    return n;
  }

  /**
   * The exact tests. Turns `found` into the touching pairs' indices, the lower first.
   * @param {number} n
   */
  keepTouching(n) {
    const { found, shapes } = this;
    const boxes = atLeast(this.spare, n);
    this.spare = boxes;
    let others = 0,
      boxCount = 0,
      kept = 0;
    // Box pairs are set apart first, so that neither loop below branches on the kind.
    for (let e = 0; e < n; e += 2) {
      const p = found[e],
        q = found[e + 1],
        swap = (p ^ q) & -(q & 1); // The second is a box only if the first is.
      if (p === q) continue;
      found[others] = boxes[boxCount] = (p ^ swap) >> 1;
      found[others + 1] = boxes[boxCount + 1] = (q ^ swap) >> 1;
      boxCount += (p & q & 1) << 1;
      others += (~(p & q) & 1) << 1;
    }
    for (let e = 0; e < others; e += 2) {
      const a = found[e],
        b = found[e + 1],
        swap = (a ^ b) & ((b - a) >> 31);
      found[kept] = a ^ swap;
      found[kept + 1] = b ^ swap;
      kept += sphereTouches(shapes, STRIDE * a, STRIDE * b) << 1;
    }
    for (let e = 0; e < boxCount; e += 2) {
      const a = boxes[e],
        b = boxes[e + 1],
        swap = (a ^ b) & ((b - a) >> 31);
      found[kept] = a ^ swap;
      found[kept + 1] = b ^ swap;
      kept += boxesTouch(shapes, STRIDE * a, STRIDE * b) << 1;
    }
    return kept;
  }

  /**
   * Merges the sorted `found` with the last frame's pairs. Cells that share a bucket can repeat a pair: it counts once.
   * @param {number} n
   */
  diff(n) {
    const { found, count, pairs: before, pairCount: beforeCount } = this;
    const pairs = atLeast(this.before, n >> 1);
    this.pairs = pairs;
    const began = atLeast(this.began, n >> 1);
    const ended = atLeast(this.ended, beforeCount);
    this.began = began;
    this.ended = ended;
    let i = 0,
      pairCount = 0,
      beganCount = 0,
      endedCount = 0;
    for (let e = 0, previous = -1; e < n; e += 2) {
      const key = found[e] * count + found[e + 1];
      if (key === previous) continue;
      pairs[pairCount++] = previous = key;
      while (i < beforeCount && before[i] < key) ended[endedCount++] = before[i++];
      if (i < beforeCount && before[i] === key) i++;
      else began[beganCount++] = key;
    }
    while (i < beforeCount) ended[endedCount++] = before[i++];
    this.before = before;
    this.pairCount = pairCount;
    this.beganCount = beganCount;
    this.endedCount = endedCount;
  }
}

/**
 * A stable counting sort of pairs by their first (0) or second (1) number.
 * @param {number} half
 * @param {Int32Array} from
 * @param {Int32Array} to
 * @param {number} n
 * @param {Int32Array} counts
 */
function sortPairsBy(half, from, to, n, counts) {
  counts.fill(0);
  for (let e = half; e < n; e += 2) counts[from[e] + 1] += 2;
  for (let k = 0, sum = 0; k < counts.length; k++) counts[k] = sum = (sum + counts[k]) | 0;
  for (let e = 0; e < n; e += 2) {
    const key = from[e + half],
      at = counts[key];
    counts[key] = at + 2;
    to[at] = from[e];
    to[at + 1] = from[e + 1];
  }
}
