import type { VoxelData } from './geometry-data.ts';
import type { Triple } from './shape-kind.ts';

/** Visits each face that has a block on one side only, and returns their number. `side` is 1 for the cell's far face. */
export function exposedFaces(
  { counts, cells }: VoxelData,
  visit: (cell: Triple, axis: number, side: 0 | 1) => void,
): number {
  const strides = [1, counts[0], counts[0] * counts[1]];
  let faces = 0;
  for (let index = 0; index < cells.length; index++) {
    if (cells[index] === 0) continue;
    const cell: Triple = [
      index % counts[0],
      Math.floor(index / strides[1]) % counts[1],
      Math.floor(index / strides[2]),
    ];
    for (let axis = 0; axis < 3; axis++) {
      for (const side of [0, 1] as const) {
        const isOutermost = cell[axis] === side * (counts[axis] - 1);
        if (!isOutermost && cells[index + (2 * side - 1) * strides[axis]] !== 0) continue;
        faces++;
        visit(cell, axis, side);
      }
    }
  }
  return faces;
}
