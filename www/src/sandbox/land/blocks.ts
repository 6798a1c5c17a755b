// The blocks: a voxel collider for each chunk, and our own copy of the cells, which has the kinds that are drawn.

import type { ColliderId, Hit, World } from 'sweepcast';
import { Box3, Vector3 } from 'three';
import { LAYERS } from '../../walk/levels/level.ts';
import { CELLS, cellsIn, WIDTH } from './grid.ts';

export const BLOCK = { air: 0, bedrock: 1, stone: 2, crystal: 3, brick: 4, wood: 5, leaves: 6 } as const;
export type Block = (typeof BLOCK)[keyof typeof BLOCK];

const SIDE = 16;
const LAYER_COUNT = CELLS.max.y - CELLS.min.y + 1;

export interface Chunk {
  id: ColliderId;
  cells: Box3;
  /** It goes up whenever a cell in the chunk or next to it changes, since neighbours hide and shade its faces. */
  version: number;
}

export class Blocks {
  readonly chunks: Chunk[];
  readonly #cells = new Uint8Array(WIDTH * LAYER_COUNT * WIDTH);

  /** It starts empty. */
  constructor(readonly world: World<string>) {
    const last = CELLS.getSize(new Vector3()).divideScalar(SIDE).floor();
    this.chunks = [...cellsIn(new Box3(new Vector3(), last))].map((place) => {
      const position = place.multiplyScalar(SIDE).add(CELLS.min);
      const shape = { type: 'voxels', counts: [SIDE, SIDE, SIDE], cells: new Uint8Array(SIDE ** 3) } as const;
      const id = world.add({ ...shape, position, static: true, layers: LAYERS.solid, data: 'Blocks' });
      return { id, cells: new Box3(position, position.clone().addScalar(SIDE - 1)), version: 0 };
    });
  }

  /** All that is outside the grid is air. */
  at(x: number, y: number, z: number): Block {
    const { min, max } = CELLS;
    if (x < min.x || y < min.y || z < min.z || x > max.x || y > max.y || z > max.z) return BLOCK.air;
    return this.#cells[indexOf(x, y, z)] as Block;
  }

  /** The cell that was hit, if the hit is on a block. */
  cellOf({ id, part = 0 }: Hit): Vector3 | undefined {
    const corner = this.chunks.find((chunk) => chunk.id === id)?.cells.min;
    return corner && new Vector3(part % SIDE, (part / SIDE) % SIDE, part / SIDE ** 2).floor().add(corner);
  }

  /** Gives each cell of the box the block that `change` returns. Returns whether any cell changed. */
  edit(box: Box3, change: (cell: Vector3, block: Block) => Block): boolean {
    const changed = new Box3();
    for (const cell of cellsIn(box.clone().intersect(CELLS))) {
      const index = indexOf(cell.x, cell.y, cell.z);
      const block = change(cell, this.#cells[index] as Block);
      if (block !== this.#cells[index]) changed.expandByPoint(cell);
      this.#cells[index] = block;
    }
    for (const { id, cells } of this.chunks) {
      const patch = changed.clone().intersect(cells);
      if (patch.isEmpty()) continue;
      this.world.setCells(id, {
        from: patch.min.clone().sub(cells.min),
        counts: patch.getSize(new Vector3()).addScalar(1),
        cells: Uint8Array.from(cellsIn(patch), ({ x, y, z }) => this.at(x, y, z)),
      });
    }
    this.#markChanged(changed);
    return !changed.isEmpty();
  }

  save(): Uint8Array {
    return this.#cells.slice();
  }

  /** Restores our copy alone, since `world.load` restores the colliders. */
  load(cells: Uint8Array): void {
    const changed = new Box3();
    for (let index = 0; index < cells.length; index++) {
      if (cells[index] !== this.#cells[index]) changed.expandByPoint(cellAt(index));
    }
    this.#cells.set(cells);
    this.#markChanged(changed);
  }

  #markChanged(box: Box3): void {
    const withNeighbours = box.clone().expandByScalar(1);
    for (const chunk of this.chunks) if (chunk.cells.intersectsBox(withNeighbours)) chunk.version++;
  }
}

function indexOf(x: number, y: number, z: number): number {
  return x - CELLS.min.x + WIDTH * (y - CELLS.min.y + LAYER_COUNT * (z - CELLS.min.z));
}

function cellAt(index: number): Vector3 {
  return new Vector3(index % WIDTH, (index / WIDTH) % LAYER_COUNT, index / WIDTH / LAYER_COUNT).floor().add(CELLS.min);
}
