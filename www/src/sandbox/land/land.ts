// The terrain and the blocks together, and the edits that keep the two sealed.
//
// Earth lies only where the top layer of rock is whole. So no cave ever opens into the hollow under the terrain: where
// one breaks through that layer, the earth falls in, and the terrain gets a hole.

import type { Vec3, World } from 'sweepcast';
import { Box3, Vector3 } from 'three';
import { BLOCK, type Block, Blocks } from './blocks.ts';
import { boxAround } from './grid.ts';
import { MOST_HEIGHT, Terrain } from './terrain.ts';

export const BRUSH_RADIUS = 2.5;
/** The rise over the run of earth that has fallen in. The character can walk up it. */
export const BANK_SLOPE = 0.75;
const TOP_LAYER = -1;

export class Land {
  readonly terrain: Terrain;
  readonly blocks: Blocks;

  constructor(readonly world: World<string>) {
    this.terrain = new Terrain(world);
    this.blocks = new Blocks(world);
  }

  /** Whether earth may lie at a sample, which is the corner of four columns of blocks. */
  isSupported(x: number, z: number): boolean {
    return [x - 1, x].every((left) => [z - 1, z].every((back) => this.blocks.at(left, TOP_LAYER, back) !== BLOCK.air));
  }

  /** Whether a point is on the earth or the bare rock, rather than in a cave or high on a wall. */
  isOnSurface({ x, y, z }: Vec3): boolean {
    return Math.abs(y - this.terrain.heightAt(x, z)) < 1;
  }

  /** Raises a mound, or with a negative `rise`, digs a bowl. Like each edit here, it returns whether anything changed. */
  heap(centre: Vec3, rise: number): boolean {
    return this.terrain.edit(centre, BRUSH_RADIUS, (x, z, height) => {
      const away = Math.hypot(x - centre.x, z - centre.z) / BRUSH_RADIUS;
      return this.isSupported(x, z) ? height + rise * Math.max(1 - away ** 2, 0) : 0;
    });
  }

  place(cell: Vector3, block: Block): boolean {
    return this.blocks.edit(boxAround(cell), (_, present) => (present === BLOCK.air ? block : present));
  }

  /** Removes the blocks of the box that pass the test, except bedrock. */
  carve(box: Box3, isInside: (cell: Vector3) => boolean = () => true): boolean {
    const opening = new Box3();
    const isChanged = this.blocks.edit(box, (cell, block) => {
      if (block === BLOCK.air || block === BLOCK.bedrock || !isInside(cell)) return block;
      if (cell.y === TOP_LAYER) opening.expandByPoint(cell).expandByPoint(cell.clone().addScalar(1));
      return BLOCK.air;
    });
    if (!opening.isEmpty()) this.#lowerEarthAround(opening);
    return isChanged;
  }

  /** Removes the earth over the box, and leaves a bank round it. */
  #lowerEarthAround(box: Box3): void {
    const reach = Math.max(...box.getSize(new Vector3())) / 2 + MOST_HEIGHT / BANK_SLOPE;
    this.terrain.edit(box.getCenter(new Vector3()), reach, (x, z, height) =>
      Math.min(height, BANK_SLOPE * box.distanceToPoint(new Vector3(x, box.min.y, z))),
    );
  }
}
