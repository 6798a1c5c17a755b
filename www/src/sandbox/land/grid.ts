// The grid that the terrain and the blocks share. A block is a unit cube, named by its least corner.

import { Box3, Vector3 } from 'three';

/** The grid is this many cells wide, and centred on the origin. */
export const WIDTH = 64;
export const HALF = WIDTH / 2;
/** The least and the greatest cell. The rock ends at y = 0, and the terrain lies on it. */
export const CELLS = new Box3(new Vector3(-HALF, -12, -HALF), new Vector3(HALF - 1, 19, HALF - 1));

/** Every cell from `min` to `max`, both included, with x changing fastest and z slowest, as in a voxel shape. */
export function* cellsIn({ min, max }: Box3): Generator<Vector3> {
  for (let z = min.z; z <= max.z; z++) {
    for (let y = min.y; y <= max.y; y++) {
      for (let x = min.x; x <= max.x; x++) yield new Vector3(x, y, z);
    }
  }
}

export function boxAround(cell: Vector3, reach = 0): Box3 {
  return new Box3(cell.clone(), cell.clone()).expandByScalar(reach);
}
