// The arena's level as plain data: a ring round a monument, with gates to squeeze through and a terrace to climb.

import { Quaternion, Vector3 } from 'three';
import type { Triple } from '../colliders/shape-kind.ts';

/** Characters keep between these distances from the centre. */
export const TRACK = { inner: 3.4, outer: 11.8 };
export const HIGHEST_STEP = 0.25;

const RADIUS = 12.6;
const WALL_PIECES = 48;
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

function terrace(angle: number): Piece[] {
  return [5.4, 4.2, 3].map((width, tier) => piece('Steps', box(width, 0.2, 9.6), angle, 7.45, 0.2 * tier));
}

function wall(): Piece[] {
  const solid = box(2 * (RADIUS + 0.25) * Math.tan(Math.PI / WALL_PIECES), 0.9, 0.5);
  return Array.from({ length: WALL_PIECES }, (_, at) => piece('Wall', solid, (2 * Math.PI * at) / WALL_PIECES, RADIUS));
}

export const PIECES: Piece[] = [
  piece('Floor', drum(RADIUS + 0.6, 0.6), 0, 0, -0.6),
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
