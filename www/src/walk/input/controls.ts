import type { IconNode } from 'lucide';
import { Vector2 } from 'three';
import type { Intent } from '../game/tick.ts';

export type Action =
  | `turn${'Left' | 'Right'}`
  | `tilt${'Up' | 'Down'}`
  | ('forward' | 'back' | 'left' | 'right' | 'jump' | 'fire' | 'altFire');

/** What a game calls one of the two actions that have a mouse button, a key and a touch button each. */
export interface Trigger {
  action: 'fire' | 'altFire';
  label: string;
  icon: IconNode;
}

/** Gathers what the keys, the mouse and fingers ask for. */
export class Controls {
  /** Right and forward, up to a length of 1. */
  readonly stick = new Vector2();

  /** By the key or pointer that holds each. */
  readonly #held = new Map<string, Action>();
  /** A tap may begin and end between two ticks, and must still count. */
  readonly #pressed = new Set<Action>();

  get isInUse(): boolean {
    return this.#held.size > 0 || this.#pressed.size > 0 || this.stick.lengthSq() > 0;
  }

  press(source: string, action: Action): void {
    this.#held.set(source, action);
    this.#pressed.add(action);
  }

  release(source: string): void {
    this.#held.delete(source);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#pressed.clear();
    this.stick.setScalar(0);
  }

  /** Once for each tick. */
  take(): Intent {
    const active = new Set([...this.#held.values(), ...this.#pressed]);
    this.#pressed.clear();
    const axis = (more: Action, less: Action) => Number(active.has(more)) - Number(active.has(less));
    return {
      forward: axis('forward', 'back') || this.stick.y,
      right: axis('right', 'left') || this.stick.x,
      turnLeft: axis('turnLeft', 'turnRight'),
      tiltUp: axis('tiltUp', 'tiltDown'),
      jump: active.has('jump'),
      fire: active.has('fire'),
      altFire: active.has('altFire'),
    };
  }
}
