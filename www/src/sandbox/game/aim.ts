import { Vector3 } from 'three';
import { eyeOver } from '../../walk/game/aim.ts';
import type { Gaze } from '../../walk/game/gaze.ts';
import { LAYERS } from '../../walk/levels/level.ts';
import { BLOCK } from '../land/blocks.ts';
import type { Land } from '../land/land.ts';

const REACH = 14;
/** A block on the terrain goes in the cell this far over the point, so that it is never all but buried. */
const LEAST_SHOWING = 0.35;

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
  if (cell) return { point, cell, vacancy: new Vector3().copy(hit.normal).round().add(cell) };
  const vacancy = new Vector3(point.x, point.y + LEAST_SHOWING, point.z).floor();
  if (blocks.at(vacancy.x, vacancy.y, vacancy.z) !== BLOCK.air) vacancy.y = Math.floor(point.y);
  return { point, cell, vacancy };
}
