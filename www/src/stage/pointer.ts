import type { Camera, World } from 'sweepcast';
import { cameraOf } from 'sweepcast/three';
import type { Stage } from './stage.ts';

/** A press that travels farther than this many pixels is a drag. Fingers wander more than mice. */
const CLICK_SLOP = { mouse: 6, touch: 10 };

export interface PointerOptions {
  signal: AbortSignal;
  onClick(event: PointerEvent): void;
}

/**
 * Tells when the pointer may pick. It listens to the canvas alone, so the panels above it keep their own events.
 */
export class Pointer {
  /** Where a mouse or pen rests on the scene, if it does. */
  hover: PointerEvent | undefined;
  #press: PointerEvent | undefined;

  constructor({ canvas }: Stage, { signal, onClick }: PointerOptions) {
    const listen = (type: `pointer${'down' | 'move' | 'up' | 'leave'}`, listener: (event: PointerEvent) => void) =>
      canvas.addEventListener(type, listener, { signal });
    listen('pointerdown', (event) => {
      // A second finger makes it a pinch.
      this.#press = event.isPrimary && event.button === 0 ? event : undefined;
    });
    listen('pointermove', (event) => {
      if (this.#press && hasTravelled(this.#press, event)) this.#press = undefined;
      this.hover = event.buttons === 0 && event.pointerType !== 'touch' ? event : undefined;
    });
    listen('pointerup', (event) => {
      if (this.#press && !hasTravelled(this.#press, event)) onClick(this.#press);
      this.#press = undefined;
    });
    listen('pointerleave', () => {
      this.hover = undefined;
      this.#press = undefined;
    });
  }
}

/** The `data` of the nearest collider under the pointer. */
export function pickData<T>(stage: Stage, world: World<T>, event: PointerEvent): T | undefined {
  const hit = world.pickEvent(event, stage.canvas, cameraOf(stage.rig.camera));
  return hit ? world.data(hit.id) : undefined;
}

/** For picks by an event's `clientX` and `clientY`. */
export function windowCameraOf(stage: Stage): Camera {
  return { ...cameraOf(stage.rig.camera), viewport: stage.canvas.getBoundingClientRect() };
}

export function hasTravelled(from: PointerEvent, to: PointerEvent): boolean {
  const slop = from.pointerType === 'touch' ? CLICK_SLOP.touch : CLICK_SLOP.mouse;
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > slop;
}
