// A plane or a half-space has no edge. A disc stands for it.

import type { Placed } from 'sweepcast';
import { type BufferGeometry, Float32BufferAttribute, Matrix3, Quaternion, Vector3 } from 'three';
import { largestScale, UP } from './models.ts';
import type { Pose, Triple } from './shape-kind.ts';

/** At a scale of 1. */
const RADIUS = 1.6;

export type PlaneFields = { normal: Triple; distance: number };

export interface Disc {
  centre: Vector3;
  facing: Vector3;
  radius: number;
}

export function discOf({ normal, distance }: PlaneFields, { matrix, scale }: Pose): Disc {
  return {
    centre: new Vector3(...normal).setLength(distance).applyMatrix4(matrix),
    facing: new Vector3(...normal).applyNormalMatrix(new Matrix3().getNormalMatrix(matrix)),
    radius: RADIUS * largestScale(scale),
  };
}

export function isOnDisc(plane: PlaneFields, pose: Pose, point: Vector3): boolean {
  const { centre, radius } = discOf(plane, pose);
  return point.distanceTo(centre) <= radius;
}

/** The disc and what lies behind it to a depth, as a shape of the package's. */
export function drumOf({ centre, facing, radius }: Disc, depth: number): Placed {
  const position = centre.clone().addScaledVector(facing, -depth / 2);
  const rotation = new Quaternion().setFromUnitVectors(UP, facing);
  return { type: 'cylinder', radius, height: depth, position, rotation };
}

/** Gives each vertex an opacity. */
export function faded(surface: BufferGeometry, opacityAt: (vertex: Vector3) => number): BufferGeometry {
  const { position } = surface.attributes;
  const colourOf = (vertex: number) => [1, 1, 1, opacityAt(new Vector3().fromBufferAttribute(position, vertex))];
  const colours = Array.from({ length: position.count }, (_, vertex) => colourOf(vertex));
  return surface.setAttribute('color', new Float32BufferAttribute(colours.flat(), 4));
}
