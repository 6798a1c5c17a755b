import { Box3, Vector3 } from 'three';
import { UP } from '../../colliders/models.ts';
import { BLOCK } from './blocks.ts';
import { boxAround, CELLS, cellsIn } from './grid.ts';
import type { Land } from './land.ts';

/** In blocks. The chase camera needs more room than the character does. */
const STAIRS = { steps: 6, run: 2, halfWidth: 1, headroom: 4 };
const HALL = { radius: 5.5, height: 4.6 };

/**
 * Cuts stairs down from a point of the surface, along the axis nearest to `heading`, and a hall at their foot. The first
 * steps break the top layer of rock, and so open the terrain. Returns whether anything changed.
 */
export function openCave(land: Land, { x, z }: Vector3, heading: Vector3): boolean {
  const mouth = new Vector3(x, 0, z).floor();
  const isAlongX = Math.abs(heading.x) > Math.abs(heading.z);
  const forward = isAlongX ? new Vector3(Math.sign(heading.x), 0, 0) : new Vector3(0, 0, Math.sign(heading.z));
  const side = new Vector3().crossVectors(forward, UP).multiplyScalar(STAIRS.halfWidth);
  const cellAt = (along: number, y: number) => mouth.clone().addScaledVector(forward, along).setY(y);

  const carved = Array.from({ length: STAIRS.steps }, (_, step) => {
    const floor = -1 - step;
    const first = cellAt(step * STAIRS.run, floor).sub(side);
    const last = cellAt((step + 1) * STAIRS.run - 1, floor + STAIRS.headroom - 1).add(side);
    return land.carve(new Box3().setFromPoints([first, last]), (cell) => isInland(land, cell));
  });
  const hall = cellAt(STAIRS.steps * STAIRS.run + Math.floor(HALL.radius) - 2, -STAIRS.steps);
  return [...carved, carveHall(land, hall)].includes(true);
}

/** A dome over the cell `centre`. It is too low to reach the top layer of rock. */
function carveHall(land: Land, centre: Vector3): boolean {
  const box = boxAround(centre, Math.floor(HALL.radius));
  box.min.y = centre.y;
  const radii = new Vector3(HALL.radius, HALL.height, HALL.radius);
  return land.carve(box, (cell) => cell.clone().sub(centre).divide(radii).length() < 1 && isInland(land, cell));
}

/** A cave leaves the island's outer wall standing, or its stairs could lead straight over the edge. */
function isInland({ blocks }: Land, { x, z }: Vector3): boolean {
  const columns = new Box3(new Vector3(x - 1, CELLS.min.y, z - 1), new Vector3(x + 1, CELLS.min.y, z + 1));
  return [...cellsIn(columns)].every((cell) => blocks.at(cell.x, cell.y, cell.z) === BLOCK.bedrock);
}
