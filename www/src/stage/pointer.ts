import type { Camera, Hit, RayOptions, World } from 'sweepcast';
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

  constructor(
    readonly stage: Stage,
    { signal, onClick, isTaken }: PointerOptions,
  ) {
    const { canvas } = stage;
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

  pick(world: World, event: PointerEvent): Hit | null {
    return world.pickEvent(event, this.stage.canvas, this.#matrices());
  }

  pickAll(world: World, { clientX, clientY }: PointerEvent, options: RayOptions): Hit[] {
    const viewport = this.stage.canvas.getBoundingClientRect();
    return world.pickAll(clientX, clientY, { ...this.#matrices(), viewport }, options);
  }

  #matrices(): Omit<Camera, 'viewport'> {
    const { matrixWorldInverse, projectionMatrix } = this.stage.rig.camera;
    return { view: matrixWorldInverse, projection: projectionMatrix };
  }
}

function hasTravelled(from: PointerEvent, to: PointerEvent): boolean {
  const slop = from.pointerType === 'touch' ? CLICK_SLOP.touch : CLICK_SLOP.mouse;
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > slop;
}
