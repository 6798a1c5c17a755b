// Swept colliders, which go many times a target's thickness in each step.

import type { ColliderId, Impact, World } from 'sweepcast';
import { Vector3 } from 'three';
import { LAYERS } from '../levels/level.ts';
import type { Prop } from './prop.ts';
import { TICK } from './tick.ts';

export const BULLET_SPEED = 300;
export const BULLET_RANGE = 120;

const BULLET = {
  type: 'sphere',
  radius: 0.06,
  swept: true,
  layers: LAYERS.bullet,
  mask: LAYERS.solid | LAYERS.target,
} as const;

interface Bullet {
  muzzle: Vector3;
  position: Vector3;
  stride: Vector3;
}

/** The impact's normal points out of the prop. */
export interface Strike extends Impact {
  prop: Prop;
}

/** A bullet's way during one step. */
export interface Flight {
  from: Vector3;
  to: Vector3;
  strike?: Strike;
}

export class Bullets {
  readonly #flying = new Map<ColliderId, Bullet>();

  constructor(readonly world: World<Prop>) {}

  fire(muzzle: Vector3, towards: Vector3): void {
    const stride = towards
      .clone()
      .sub(muzzle)
      .setLength(BULLET_SPEED * TICK);
    this.#flying.set(this.world.add({ ...BULLET, position: muzzle }), { muzzle, position: muzzle.clone(), stride });
  }

  /** Before the world's step. */
  fly(): void {
    for (const [id, { position, stride }] of this.#flying) this.world.setTransform(id, position.add(stride));
  }

  /** After it. Removes the bullets that struck something or went out of range. */
  land(pairs: Uint32Array): Flight[] {
    return [...this.#flying].map(([id, { muzzle, position, stride }]) => {
      const strike = this.#firstStrike(id, pairs);
      if (strike || muzzle.distanceTo(position) >= BULLET_RANGE) {
        this.world.remove(id);
        this.#flying.delete(id);
      }
      return { from: position.clone().sub(stride), to: new Vector3().copy(strike?.point ?? position), strike };
    });
  }

  /** A bullet pairs with all that it passed through, so the earliest impact decides. */
  #firstStrike(bullet: ColliderId, pairs: Uint32Array): Strike | undefined {
    const partners = pairs.filter((_, index) => pairs[index ^ 1] === bullet);
    const strikes = [...partners].flatMap((id) => {
      const [impact, prop] = [this.world.impact(id, bullet), this.world.data(id)];
      return impact && prop ? { ...impact, prop } : [];
    });
    return strikes.sort((a, b) => a.time - b.time).at(0);
  }
}
