// A level as plain data, and the pieces that every level is made of.

import { kindOf } from '../../colliders/catalogue.ts';
import { type Entry, newEntry } from '../../colliders/entry.ts';
import type { ShapeFields, Triple } from '../../colliders/shape-kind.ts';

export const LAYERS = { solid: 1, zone: 2, target: 4, character: 8, bullet: 16 };

const SOLID = { layers: LAYERS.solid, mask: LAYERS.character | LAYERS.bullet };
const FIXED = { ...SOLID, static: true };
const ZONE = { layers: LAYERS.zone, mask: LAYERS.character, sensor: true, static: true };

/** How each kind of piece collides. */
const ROLES = {
  ground: FIXED,
  rock: FIXED,
  structure: FIXED,
  platform: SOLID,
  gate: SOLID,
  target: { layers: LAYERS.target, mask: LAYERS.bullet },
  gem: ZONE,
  pad: ZONE,
  checkpoint: ZONE,
  doorstep: ZONE,
  finish: ZONE,
} satisfies Record<string, Partial<Entry>>;

export type Role = keyof typeof ROLES;

export interface Piece {
  role: Role;
  /** Its `spin` turns it. */
  entry: Entry;
  /** It goes this far from its position and back, again and again. */
  shuttle?: { by: Triple; seconds: number };
}

export interface Level {
  pieces: Piece[];
  /** Where the character's feet start, and which way it looks: radians to the left of −z. */
  start: { feet: Triple; yaw: number };
  /** Below this height, the character has fallen off. */
  abyss: number;
}

export const TARGET_RADIUS = 0.7;
const ZONE_HEIGHT = 2.4;

export function piece(role: Role, name: string, type: string, shape: ShapeFields, position: Triple): Piece {
  return { role, entry: newEntry(kindOf(type), { name, shape, position, ...ROLES[role] }) };
}

export function changed(original: Piece, changes: Partial<Entry>): Piece {
  return { ...original, entry: { ...original.entry, ...changes } };
}

/** It floats over a spot of the floor. */
export function gem([x, y, z]: Triple): Piece {
  return changed(piece('gem', 'Gem', 'sphere', { radius: 0.55 }, [x, y + 0.9, z]), { spin: 120 });
}

/** An upright disc, far thinner than a bullet goes in a step. */
export function target(centre: Triple, shuttle?: Piece['shuttle']): Piece {
  const disc = piece('target', 'Target', 'cylinder', { radius: TARGET_RADIUS, height: 0.06 }, centre);
  return { ...changed(disc, { offsetRotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] }), shuttle };
}

/** A column that stands on a spot of the floor. */
export function zone(role: Role, name: string, [x, y, z]: Triple, radius: number, height = ZONE_HEIGHT): Piece {
  return piece(role, name, 'cylinder', { radius, height }, [x, y + height / 2, z]);
}
