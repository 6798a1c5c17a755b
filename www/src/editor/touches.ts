// The last step's pairs, with their contacts.

import { type ColliderId, type Contact, SweepcastError, type World } from 'sweepcast';
import type { Member } from './live-scene.ts';

export interface Touch {
  a: Member;
  b: Member;
  /** None for two endless shapes, or two made of triangles: they touch, but have no depth. */
  contact?: Contact;
}

/** The first `most` pairs, of all or of one collider. */
export function touchesIn(world: World<Member>, pairs: Uint32Array, most: number, only?: ColliderId): Touch[] {
  const touches: Touch[] = [];
  for (let at = 0; at < pairs.length && touches.length < most; at += 2) {
    const [a, b] = [pairs[at], pairs[at + 1]];
    if (only !== undefined && a !== only && b !== only) continue;
    touches.push({ a: world.data(a) as Member, b: world.data(b) as Member, contact: contactOf(world, a, b) });
  }
  return touches;
}

function contactOf(world: World<Member>, a: ColliderId, b: ColliderId): Contact | undefined {
  try {
    return world.contact(a, b) ?? undefined;
  } catch (error) {
    if (error instanceof SweepcastError && error.code === 'unsupported') return undefined;
    throw error;
  }
}
