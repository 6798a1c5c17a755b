// Tells the inside of a model from its outside, by what is over a spot of the floor.

import type { World } from 'sweepcast';
import type { Vector3 } from 'three';
import { UP } from '../../colliders/models.ts';
import { centreOver, HEIGHT } from '../game/character.ts';

/** How much a spot in each setting counts towards starting on its floor. */
export const APPEAL = {
  /** Under a ceiling that faces down. */
  room: 4,
  /** Under the sky, with more of the model rising above it. */
  open: 1,
  /** Under the back of the model's top. That is a room with no inner faces, or else a solid that nothing stands on. */
  shell: 0.75,
  /** On the model's top. */
  roof: 0.25,
  /** Under the back of any other surface, and so probably inside a solid. */
  buried: 0.1,
};

export type Setting = keyof typeof APPEAL;

/** `top` is the height of the model's highest point. */
export function settingAt(world: World, feet: Vector3, top: number): Setting {
  const isAtTop = (height: number) => top - height < HEIGHT;
  const centre = centreOver(feet);
  const cover = world.raycast(centre, UP);
  if (!cover) return isAtTop(feet.y) ? 'roof' : 'open';
  // The slack finds a ceiling that is modelled as two sides in one plane.
  if (world.raycast(centre, UP, { backfaces: false, maxDistance: cover.distance + 0.001 })) return 'room';
  return isAtTop(cover.point.y) ? 'shell' : 'buried';
}
