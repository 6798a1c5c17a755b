// Finds where a character can go in a model, by letting one walk there.

import type { ColliderId, World } from 'sweepcast';
import { type Box3, MathUtils, Vector3 } from 'three';
import { UP } from '../../colliders/models.ts';
import { BODY, COLLIDER, centreOver, feetUnder, GAIT } from '../game/character.ts';

const DOWN = new Vector3(0, -1, 0);
const PROBES_ALONG_A_SIDE = 24;
const MOST_STOREYS = 12;
const STRIDE = 1.2;
const STRIDES = [0, 1, 2, 3].map((turn) => new Vector3(STRIDE, 0, 0).applyAxisAngle(UP, (turn * Math.PI) / 2));
/** Enough for a few minutes' walk, and quick to find. */
const MOST_SPOTS = 3000;

/** Spots for the feet, a stride apart, over the largest floor that can be walked without a jump. */
export function largestFloor(world: World, bounds: Box3): Vector3[] {
  const seeds = standingRoom(world, bounds);
  const scout = world.add(COLLIDER);
  const visited = new Set<string>();
  let largest: Vector3[] = [];
  for (const seed of seeds.sort((a, b) => a.length() - b.length())) {
    const floor = explore(world, scout, seed, visited);
    if (floor.length > largest.length) largest = floor;
    if (visited.size >= 2 * MOST_SPOTS) break;
  }
  world.remove(scout);
  return largest;
}

/** Where rays from above meet a gentle slope with room for the character. */
function standingRoom(world: World, bounds: Box3): Vector3[] {
  const across = (axis: 'x' | 'z', probe: number) =>
    MathUtils.lerp(bounds.min[axis], bounds.max[axis], (probe + 0.5) / PROBES_ALONG_A_SIDE);
  const tops = Array.from({ length: PROBES_ALONG_A_SIDE ** 2 }, (_, probe) => {
    const [column, row] = [probe % PROBES_ALONG_A_SIDE, Math.floor(probe / PROBES_ALONG_A_SIDE)];
    return new Vector3(across('x', column), bounds.max.y + 1, across('z', row));
  });
  const hasRoom = (feet: Vector3) =>
    world.overlap({ ...BODY, position: centreOver(feet).addScaledVector(UP, GAIT.stepHeight / 2) }).length === 0;
  const floors = (backfaces: boolean) => tops.flatMap((top) => floorsUnder(world, top, backfaces));
  const fronts = floors(false);
  // The backs of triangles are mostly roofs seen from outside, unless the whole model is inside out.
  return (fronts.length > 0 ? fronts : floors(true)).filter(hasRoom);
}

function floorsUnder(world: World, top: Vector3, backfaces: boolean): Vector3[] {
  const floors: Vector3[] = [];
  const from = top.clone();
  for (let storey = 0; storey < MOST_STOREYS; storey++) {
    const hit = world.raycast(from, DOWN, { backfaces });
    if (!hit) break;
    if (hit.normal.y >= Math.cos(GAIT.maxSlope)) floors.push(new Vector3().copy(hit.point));
    from.y = hit.point.y - 0.05;
  }
  return floors;
}

/** A flood fill, in which each step is a real `move`. */
function explore(world: World, scout: ColliderId, seed: Vector3, visited: Set<string>): Vector3[] {
  const spots: Vector3[] = [];
  const visit = (feet: Vector3) => {
    const cell = feet.clone().divideScalar(STRIDE).round().toArray().join();
    if (!visited.has(cell)) spots.push(feet);
    visited.add(cell);
  };
  visit(seed);
  for (const from of spots) {
    if (spots.length >= MOST_SPOTS) break;
    for (const stride of STRIDES) {
      world.teleport(scout, centreOver(from));
      const { grounded, position } = world.move(scout, stride, GAIT);
      if (grounded) visit(feetUnder(position));
    }
  }
  return spots;
}
