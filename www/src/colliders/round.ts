// What capsules and cylinders share: they stay round about their own y axis, whatever the scale.

import { type Matrix4, Vector3 } from 'three';
import { aimed, circle, visibleScale } from './models.ts';
import type { Pose } from './shape-kind.ts';

export const SIDES = 48;

export const rim = (height: number) => circle(1).map((value, index) => (index % 3 === 1 ? height : value));
const upright = (x: number, z: number) => [x, -0.5, z, x, 0.5, z];

/** Of a barrel of radius 1 and height 1. */
export const BARREL_OUTLINE = [
  rim(-0.5),
  rim(0.5),
  upright(1, 0),
  upright(-1, 0),
  upright(0, 1),
  upright(0, -1),
].flat();

export interface Barrel {
  centre: Vector3;
  /** Of length 1. */
  axis: Vector3;
  radius: number;
  height: number;
  /** Places a model of radius 1 and height 1. */
  matrix: Matrix4;
}

export function barrelOf(ownRadius: number, ownHeight: number, pose: Pose): Barrel {
  const [across, along, deep] = [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(pose.matrix, column));
  const centre = new Vector3().setFromMatrixPosition(pose.matrix);
  const radius = ownRadius * Math.max(across.length(), deep.length());
  const height = ownHeight * along.length();
  const matrix = aimed(centre, along, visibleScale(new Vector3(radius, height, radius)));
  return { centre, axis: along.normalize(), radius, height, matrix };
}
