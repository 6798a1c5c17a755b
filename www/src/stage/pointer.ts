import type { Camera, Hit, World } from 'sweepcast';
import type { Stage } from './stage.ts';

/** A press that travels farther than this many pixels is a drag. Fingers wander more than mice. */
const CLICK_SLOP = { mouse: 4, touch: 10 };

export interface PointerOptions {
  signal: AbortSignal;
  onClick(event: PointerEvent): void;
  /** Whether something else, such as a gizmo, has the pointer. It must listen to the canvas before this does. */
  isTaken?(): boolean;
}

/**
 * Tells when the pointer may pick. It listens to the canvas alone, so the panels above it keep their own events.
 */
export class Pointer {
  /** Where a mouse or pen rests on the scene, if it does. */
  hover: PointerEvent | undefined;
  #press: PointerEvent | undefined;

  constructor({ canvas }: Stage, { signal, onClick, isTaken }: PointerOptions) {
    const listen = (type: `pointer${'down' | 'move' | 'up' | 'leave'}`, listener: (event: PointerEvent) => void) =>
      canvas.addEventListener(type, listener, { signal });
    listen('pointerdown', (event) => {
      // A second finger makes it a pinch.
      this.#press = event.isPrimary && event.button === 0 && !isTaken?.() ? event : undefined;
    });
    listen('pointermove', (event) => {
      if (this.#press && hasTravelled(this.#press, event)) this.#press = undefined;
      this.hover = event.buttons === 0 && event.pointerType !== 'touch' && !isTaken?.() ? event : undefined;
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
  const hit = world.pickEvent(event, stage.canvas, matricesOf(stage));
  return hit ? world.data(hit.id) : undefined;
}

/** All that is under the pointer, sensors too, nearest first. */
export function pickAll(stage: Stage, world: World, { clientX, clientY }: PointerEvent): Hit[] {
  const viewport = stage.canvas.getBoundingClientRect();
  return world.pickAll(clientX, clientY, { ...matricesOf(stage), viewport }, { sensors: true });
}

function matricesOf({ rig: { camera } }: Stage): Omit<Camera, 'viewport'> {
  return { view: camera.matrixWorldInverse, projection: camera.projectionMatrix };
}

function hasTravelled(from: PointerEvent, to: PointerEvent): boolean {
  const slop = from.pointerType === 'touch' ? CLICK_SLOP.touch : CLICK_SLOP.mouse;
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > slop;
}
