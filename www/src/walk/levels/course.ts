// Builds the level that Walk opens with: a horseshoe of floating islands, which ends in sight of its start.

import { MathUtils, Vector3 } from 'three';
import type { Triple } from '../../colliders/shape-kind.ts';
import { changed, gem, type Level, type Piece, piece, type Role, target, zone } from './level.ts';

const SLAB = 0.6;
const STEP = { rise: 0.25, run: 0.5 };
const CORNERS = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];

export function course(): Level {
  const pieces = [...plaza(), ...terrace(), ...crossing(), ...climb(), ...hops(), ...summit()];
  return { pieces, start: { feet: [0, 0, 4], yaw: 0 }, abyss: -14 };
}

function plaza(): Piece[] {
  return [
    ...island('Plaza', [0, 0, 0], 12, 16),
    block('structure', 'Crate', [-4.4, 1, -1], [1.6, 1, 1.6]),
    block('structure', 'Crate', [-4.4, 2, -2.6], [1.6, 2, 1.6]),
    gem([-4.4, 2, -2.6]),
    gem([0, 0, -1]),
    target([4.2, 2.2, -5]),
    ...stairs([0, 0, -4], 8),
  ];
}

function terrace(): Piece[] {
  return [
    ...island('Terrace', [0, 2, -11], 10, 6, 2.6),
    ...[-4, 4].map((x) => pillar([x, 2, -13], 3)),
    gem([0, 2, -9]),
    zone('checkpoint', 'Checkpoint', [0, 2, -11.5], 1.6),
  ];
}

function crossing(): Piece[] {
  // It starts at the far side, and comes in about when the character first does.
  const disc = piece('platform', 'Platform', 'cylinder', { radius: 2.4, height: 0.4 }, [0, 1.8, -27.55]);
  return [
    { ...changed(disc, { spin: 30 }), shuttle: { by: [0, 0, 11.1], seconds: 8 } },
    gem([0, 2, -20]),
    gem([0, 3.3, -24]),
    target([-7, 4, -21], { by: [0, 0, -6], seconds: 5 }),
    target([7, 3, -25], { by: [0, 3, 0], seconds: 4 }),
  ];
}

function climb(): Piece[] {
  return [
    ...island('Landing', [0, 2, -35], 10, 10),
    zone('checkpoint', 'Checkpoint', [0, 2, -35], 1.6),
    ramp([-1, 2, -38.75], -4, 1.5, 2.5),
    gem([-4.4, 3.4, -38.75]),
    target([1, 5, -43], { by: [5, 0, 0], seconds: 6 }),
    ramp([5, 2, -35], 8, 3, 4),
    gem([9, 3.5, -35]),
    ...island('Lookout', [17, 5, -35], 8, 8),
    zone('checkpoint', 'Checkpoint', [17, 5, -35], 1.6),
    ...[-38, -32].map((z) => pillar([20, 5, z], 3)),
  ];
}

function hops(): Piece[] {
  const stones: Triple[] = [
    [17, 5.4, -28],
    [18, 5.8, -23.5],
    [16.5, 6.2, -19],
  ];
  return [
    ...stones.flatMap((top) => [...island('Stone', top, 3, 3), gem(top)]),
    target([24, 8, -24], { by: [0, 0, 6], seconds: 5 }),
    ...island('Springboard', [17, 6.5, -11.5], 7, 9),
    zone('checkpoint', 'Checkpoint', [17, 6.5, -14], 1.6),
    zone('pad', 'Jump pad', [17, 6.5, -10], 1.1, 0.4),
    gem([17, 11.6, -8]),
  ];
}

function summit(): Piece[] {
  return [
    ...island('Summit', [17, 11, -0.5], 9, 13, 5),
    ...[14.25, 19.75].map((x) => block('structure', 'Wall', [x, 14.2, 3], [0.5, 3.2, 5])),
    block('structure', 'Wall', [17, 14.2, 5.25], [5, 3.2, 0.5]),
    block('structure', 'Roof', [17, 14.6, 3], [6.6, 0.4, 5.6]),
    block('gate', 'Gate', [17, 14.2, 0.8], [5, 3.2, 0.2]),
    // It reaches past the gate on both sides, so that the gate never shuts on the character.
    zone('doorstep', 'Doorstep', [17, 11, 0.8], 4.4),
    zone('finish', 'Finish', [17, 11, 3.3], 1.3),
  ];
}

/** `top` is the middle of its upper face. */
function block(role: Role, name: string, [x, top, z]: Triple, size: Triple): Piece {
  return piece(role, name, 'box', { size }, [x, top - size[1] / 2, z]);
}

function hull(role: Role, name: string, position: Triple, corners: number[][]): Piece {
  return piece(
    role,
    name,
    'convex',
    { geometry: { type: 'convex', points: Float32Array.from(corners.flat()) } },
    position,
  );
}

/** A slab on a rock that tapers downwards. */
function island(name: string, top: Triple, width: number, depth: number, thickness = SLAB): Piece[] {
  const drop = 0.55 * Math.min(width, depth);
  const rim = CORNERS.map(([x, z]) => [(x * width) / 2, 0, (z * depth) / 2]);
  const crags = Array.from({ length: 7 }, (_, turn) => {
    const isTip = turn === 0;
    const crag = new Vector3().setFromCylindricalCoords(isTip ? 0.05 : 0.3, 1.05 * turn + width, isTip ? -1 : -0.6);
    return [crag.x * width, crag.y * drop * MathUtils.lerp(1, 1.15, turn % 2), crag.z * depth];
  });
  const [x, y, z] = top;
  return [
    block('ground', name, top, [width, thickness, depth]),
    hull('rock', 'Rock', [x, y - thickness, z], [...rim, ...crags]),
  ];
}

/** They rise towards −z from their foot. */
function stairs([x, y, z]: Triple, steps: number): Piece[] {
  return Array.from({ length: steps }, (_, step) => {
    const height = (step + 1) * STEP.rise;
    return block('structure', 'Stairs', [x, y + height, z - (step + 0.5) * STEP.run], [4, height, STEP.run]);
  });
}

/** A wedge that rises along x from its foot. */
function ramp(foot: Triple, run: number, rise: number, width: number): Piece {
  const side = (z: number) => [
    [0, 0, z],
    [run, 0, z],
    [run, rise, z],
  ];
  return hull('structure', 'Ramp', foot, [-width / 2, width / 2].flatMap(side));
}

function pillar([x, y, z]: Triple, height: number): Piece {
  return piece('structure', 'Pillar', 'cylinder', { radius: 0.45, height }, [x, y + height / 2, z]);
}
