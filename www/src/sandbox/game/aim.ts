import { Vector3 } from 'three';
import { eyeOver } from '../../walk/game/aim.ts';
import type { Gaze } from '../../walk/game/gaze.ts';
import { LAYERS } from '../../walk/levels/level.ts';
import type { Land } from '../land/land.ts';

const REACH = 14;

/** What is under the crosshair. */
export interface Aim {
  point: Vector3;
  /** The block, unless it is the terrain. */
  cell: Vector3 | undefined;
  /** The cell that a new block would fill. */
  vacancy: Vector3;
}

export function aimAt({ world, blocks }: Land, centre: Vector3, gaze: Gaze): Aim | undefined {
  const hit = world.raycast(eyeOver(world, centre), gaze.direction(), { mask: LAYERS.solid, maxDistance: REACH });
  if (!hit) return undefined;
  const point = new Vector3().copy(hit.point);
  const cell = blocks.cellOf(hit);
  const normal = new Vector3().copy(hit.normal);
  // On the terrain, a new block takes the cell just over the point, and so may be partly buried.
  const vacancy = cell ? normal.round().add(cell) : normal.multiplyScalar(0.01).add(point).floor();
  return { point, cell, vacancy };
}
