// Rays through the grids of a world.

import * as exact from './exact.mjs';
import * as spatialHash from './grid.mjs';

// Constants rather than imports, for the reason given in world.mjs.
const { mayHit } = exact;
const [HASH_X, HASH_Y, HASH_Z] = spatialHash.HASHES;
const STRIDE = 16;

export class GridRays {
  /** @param {import('./world.mjs').GridWorld} world */
  constructor(world) {
    this.shapes = world.shapes;
    this.tags = world.tags;
    this.cell = world.cell;
    this.statics = world.statics;
    this.movers = world.movers;
    this.ray = new Float64Array(6);
    this.hit = new Float64Array(4); // The last ray's normal and distance.
    this.hitIndex = -1;
  }

  /**
   * The nearest collider on the ray at `rays[at…]` (origin, unit direction), or -1. Its normal and distance are left in
   * `hit`.
   * @param {Float32Array} rays
   * @param {number} at
   * @param {number} reach
   */
  raycast(rays, at, reach) {
    for (let k = 0; k < 6; k++) this.ray[k] = rays[at + k];
    this.hit[3] = reach;
    this.hitIndex = -1;
    this.walk(this.statics);
    this.walk(this.movers);
    return this.hitIndex;
  }

  /**
   * Visits the ray's cells in order (Amanatides and Woo), until it leaves the grid or passes the nearest hit.
   * @param {spatialHash.Grid} grid
   */
  walk(grid) {
    const { ray, hit, cell, tags } = this,
      { starts, sorted, shift, range } = grid;
    for (let k = 0; k < grid.oversizedCount; k++) this.shoot(tags[grid.oversized[k]]);
    if (!grid.size) return;
    let enter = 0,
      leave = hit[3];
    for (let k = 0; k < 3; k++) {
      const t0 = (range[k] * cell - ray[k]) / ray[k + 3],
        t1 = ((range[k + 3] + 1) * cell - ray[k]) / ray[k + 3];
      const isForward = t0 < t1;
      const near = isForward ? t0 : t1;
      const far = isForward ? t1 : t0;
      if (near > enter) enter = near;
      if (far < leave) leave = far;
    }
    const ox = ray[0],
      oy = ray[1],
      oz = ray[2],
      dx = ray[3],
      dy = ray[4],
      dz = ray[5];
    const x = Math.floor((ox + dx * enter) / cell),
      y = Math.floor((oy + dy * enter) / cell),
      z = Math.floor((oz + dz * enter) / cell);
    let tx = dx ? ((x + +(dx > 0)) * cell - ox) / dx : Infinity,
      ty = dy ? ((y + +(dy > 0)) * cell - oy) / dy : Infinity,
      tz = dz ? ((z + +(dz > 0)) * cell - oz) / dz : Infinity;
    const gapX = Math.abs(cell / dx),
      gapY = Math.abs(cell / dy),
      gapZ = Math.abs(cell / dz);
    const stepX = dx > 0 ? HASH_X : -HASH_X,
      stepY = dy > 0 ? HASH_Y : -HASH_Y,
      stepZ = dz > 0 ? HASH_Z : -HASH_Z;
    let hash = (Math.imul(x, HASH_X) + Math.imul(y, HASH_Y) + Math.imul(z, HASH_Z)) | 0;
    for (let t = enter; t <= leave && t < hit[3]; ) {
      for (let e = starts[hash >>> shift], end = starts[(hash >>> shift) + 1]; e < end; e += 4) {
        if (mayHit(this.shapes, STRIDE * (sorted[e] >> 1), ox, oy, oz, dx, dy, dz)) this.shoot(sorted[e]);
      }
      if (tx <= ty && tx <= tz) {
        t = tx;
        tx += gapX;
        hash = (hash + stepX) | 0;
      } else if (ty <= tz) {
        t = ty;
        ty += gapY;
        hash = (hash + stepY) | 0;
      } else {
        t = tz;
        tz += gapZ;
        hash = (hash + stepZ) | 0;
      }
    }
  }

  /**
   * The ray against one solid collider; keeps the hit if it is the nearest yet.
   * @param {number} tag
   */
  shoot(tag) {
    const { shapes: s, ray, hit } = this,
      o = STRIDE * (tag >> 1);
    const x = s[o] - ray[0],
      y = s[o + 1] - ray[1],
      z = s[o + 2] - ray[2],
      dx = ray[3],
      dy = ray[4],
      dz = ray[5];
    let enter = 0;
    if (tag & 1) {
      let leave = hit[3],
        face = o + 7,
        side = 0;
      for (let k = 0, axis = o + 7; k < 3; k++, axis += 3) {
        const rate = 1 / (s[axis] * dx + s[axis + 1] * dy + s[axis + 2] * dz);
        const middle = s[axis] * x + s[axis + 1] * y + s[axis + 2] * z,
          half = rate > 0 ? s[o + 4 + k] : -s[o + 4 + k];
        const near = (middle - half) * rate,
          far = (middle + half) * rate;
        if (near > enter) {
          enter = near;
          face = axis;
          side = rate > 0 ? -1 : 1;
        }
        if (far < leave) leave = far;
      }
      if (enter > leave) return;
      hit[0] = side * s[face];
      hit[1] = side * s[face + 1];
      hit[2] = side * s[face + 2];
    } else {
      const r = s[o + 3],
        along = x * dx + y * dy + z * dz,
        half = Math.sqrt(r * r + along * along - x * x - y * y - z * z);
      if (along > half) enter = along - half;
      if (!(along + half >= 0 && enter < hit[3])) return;
      hit[0] = (dx * enter - x) / r;
      hit[1] = (dy * enter - y) / r;
      hit[2] = (dz * enter - z) / r;
    }
    hit[3] = enter;
    this.hitIndex = tag >> 1;
  }
}
