// The terrain: a hollow heightfield that lies on the rock, and our own copy of its heights.
//
// A cell is a hole when all four of its corners are at height 0. The rim of every hole therefore meets the rock, and
// leaves no gap that leads into the hollow under the hills.

import type { ColliderId, Vec3, World } from 'sweepcast';
import { MathUtils } from 'three';
import { LAYERS } from '../../walk/levels/level.ts';
import { HALF, WIDTH } from './grid.ts';

export const MOST_HEIGHT = 12;
/** Thinner earth than this is removed, so that digging opens a hole rather than leaving a film. */
const LEAST_HEIGHT = 0.12;
const SAMPLES = WIDTH + 1;

export class Terrain {
  readonly id: ColliderId;
  /** It goes up with each change. */
  version = 0;
  readonly #heights = new Float32Array(SAMPLES ** 2);

  /** It starts as all holes. */
  constructor(readonly world: World<string>) {
    this.id = world.add({
      type: 'heightfield',
      heights: this.#heights,
      holes: new Uint8Array(WIDTH ** 2).fill(1),
      rows: SAMPLES,
      columns: SAMPLES,
      size: [WIDTH, 1, WIDTH],
      static: true,
      layers: LAYERS.solid,
      data: 'Terrain',
    });
  }

  /** The height of the sample at whole coordinates, or 0 outside the grid. */
  sample(x: number, z: number): number {
    return Math.max(Math.abs(x), Math.abs(z)) > HALF ? 0 : this.#heights[indexOf(x, z)];
  }

  /** The height of the surface at any point. Each cell is two triangles, split as the heightfield's are. */
  heightAt(x: number, z: number): number {
    const [left, back] = [Math.floor(x), Math.floor(z)];
    const [u, v] = [x - left, z - back];
    const [alongX, alongZ] = [this.sample(left + 1, back), this.sample(left, back + 1)];
    if (u + v <= 1) return (1 - u - v) * this.sample(left, back) + u * alongX + v * alongZ;
    return (u + v - 1) * this.sample(left + 1, back + 1) + (1 - v) * alongX + (1 - u) * alongZ;
  }

  /** For the cell whose least corner is given. */
  isHole(x: number, z: number): boolean {
    return this.sample(x, z) + this.sample(x + 1, z) + this.sample(x, z + 1) + this.sample(x + 1, z + 1) === 0;
  }

  /** Gives each sample within `reach` of the centre, along x and z, a new height. Returns whether any changed. */
  edit(centre: Vec3, reach: number, change: (x: number, z: number, height: number) => number): boolean {
    // The patch is one sample wider, so that it covers every cell that may become a hole or cease to be one.
    const [xs, zs] = [centre.x, centre.z].map((middle) => samplesWithin(middle, reach + 1));
    let isChanged = false;
    for (const z of zs) {
      for (const x of xs) {
        if (Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z)) > reach) continue;
        const before = this.sample(x, z);
        const height = change(x, z, before);
        this.#heights[indexOf(x, z)] = height < LEAST_HEIGHT ? 0 : Math.min(height, MOST_HEIGHT);
        isChanged ||= this.sample(x, z) !== before;
      }
    }
    if (isChanged) this.#send(xs, zs);
    return isChanged;
  }

  save(): Float32Array {
    return this.#heights.slice();
  }

  /** Restores our copy alone, since `world.load` restores the collider. */
  load(heights: Float32Array): void {
    this.#heights.set(heights);
    this.version++;
  }

  #send(xs: number[], zs: number[]): void {
    this.world.setHeights(this.id, {
      row: zs[0] + HALF,
      column: xs[0] + HALF,
      rows: zs.length,
      columns: xs.length,
      heights: zs.flatMap((z) => xs.map((x) => this.sample(x, z))),
      holes: zs.slice(0, -1).flatMap((z) => xs.slice(0, -1).map((x) => Number(this.isHole(x, z)))),
    });
    this.version++;
  }
}

function indexOf(x: number, z: number): number {
  return (z + HALF) * SAMPLES + x + HALF;
}

function samplesWithin(middle: number, reach: number): number[] {
  const ends = [Math.ceil(middle - reach), Math.floor(middle + reach)];
  const [first, last] = ends.map((end) => MathUtils.clamp(end, -HALF, HALF));
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}
