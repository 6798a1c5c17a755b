// The arena's level as plain data: a ring round a monument, with gates to squeeze through and a terrace to climb.

import { Quaternion, Vector3 } from 'three';
import type { Triple } from '../colliders/shape-kind.ts';

/** Characters keep between these distances from the centre. */
export const TRACK = { inner: 3.4, outer: 11.8 };
export const HIGHEST_STEP = 0.25;
/** The distances are to the middles of its sides. */
export const WALL = { inner: 12.35, outer: 12.85, height: 0.9, sides: 48 };

const UP = new Vector3(0, 1, 0);

export type Solid = { type: 'box'; size: Triple } | { type: 'cylinder'; radius: number; height: number };

export interface Piece {
  name: 'Floor' | 'Wall' | 'Steps' | 'Pillar' | 'Gate' | 'Monument';
  solid: Solid;
  position: Vector3;
  rotation: Quaternion;
}

/** `angle` turns from +z towards +x, and a piece's own z axis points away from the centre. */
function piece(name: Piece['name'], solid: Solid, angle: number, distance: number, base = 0): Piece {
  const rotation = new Quaternion().setFromAxisAngle(UP, angle);
  const height = solid.type === 'box' ? solid.size[1] : solid.height;
  return { name, solid, position: new Vector3(0, base + height / 2, distance).applyQuaternion(rotation), rotation };
}

const box = (...size: Triple): Solid => ({ type: 'box', size });
const drum = (radius: number, height: number): Solid => ({ type: 'cylinder', radius, height });

function gate(angle: number): Piece[] {
  return [
    ...[3.1, 6.1, 9.1, 12.1].map((distance) => piece('Pillar', drum(0.36, 2.9), angle, distance)),
    piece('Gate', box(0.9, 0.4, 10), angle, 7.6, 2.9),
  ];
}

/** It runs on into the monument, or the gap between the two would trap characters. */
function terrace(angle: number): Piece[] {
  return [5.4, 4.2, 3].map((width, tier) => piece('Steps', box(width, 0.2, 11.6), angle, 6.45, 0.2 * tier));
}

function wall(): Piece[] {
  const { inner, outer, height, sides } = WALL;
  const solid = box(2 * outer * Math.tan(Math.PI / sides), height, outer - inner);
  return Array.from({ length: sides }, (_, at) =>
    piece('Wall', solid, (2 * Math.PI * at) / sides, (inner + outer) / 2),
  );
}

export const PIECES: Piece[] = [
  piece('Floor', drum(WALL.outer + 0.35, 0.6), 0, 0, -0.6),
  piece('Monument', drum(2.8, 1), 0, 0),
  piece('Monument', drum(1.7, 0.4), 0, 0, 1),
  piece('Monument', drum(0.55, 2.4), 0, 0, 1.4),
  ...wall(),
  ...gate(-1.25),
  ...gate(2.5),
  ...terrace(0.75),
  ...terrace(-2.6),
];

/** What characters steer round. */
export const PILLARS = PIECES.filter(({ name }) => name === 'Pillar').map(({ position }) => position);
