import { MOUSE, TOUCH } from 'three';
import { appendDiv } from '../ui/dom.ts';
import { hasTravelled, type Rectangle } from './pointer.ts';
import type { Stage } from './stage.ts';

export interface MarqueeOptions {
  signal: AbortSignal;
  onDraw(rectangle: Rectangle, press: PointerEvent): void;
  /** Whether something else, such as a gizmo, has the pointer. It must listen to the canvas before this does. */
  isTaken(): boolean;
}

/** A rectangle that is dragged out with Shift held, or by any drag while it is switched on. */
export class Marquee {
  isOn = false;
  /** The one being drawn. */
  rectangle: Rectangle | undefined;
  readonly #frame = Object.assign(appendDiv(document.body, 'marquee'), { hidden: true });
  #press: PointerEvent | undefined;

  constructor(
    readonly stage: Stage,
    { signal, onDraw, isTaken }: MarqueeOptions,
  ) {
    const listen = (
      type: `pointer${'down' | 'move' | 'up' | 'cancel'}`,
      run: (event: PointerEvent) => void,
      capture = false,
    ) => stage.canvas.addEventListener(type, run, { signal, capture });
    listen('pointerdown', (event) => this.#letOrbit(!this.#wants(event)), true);
    listen('pointerdown', (event) => {
      this.cancel();
      // A second finger makes it a pinch.
      if (this.#wants(event) && event.isPrimary && event.button === 0 && !isTaken()) this.#press = event;
    });
    listen('pointermove', (event) => this.#stretchTo(event));
    listen('pointerup', () => {
      if (this.rectangle && this.#press) onDraw(this.rectangle, this.#press);
      this.cancel();
    });
    listen('pointercancel', () => this.cancel());
    signal.addEventListener('abort', () => {
      this.#frame.remove();
      this.#letOrbit(true);
    });
  }

  cancel(): void {
    this.#press = undefined;
    this.rectangle = undefined;
    this.#frame.hidden = true;
  }

  #wants({ shiftKey }: PointerEvent): boolean {
    return this.isOn || shiftKey;
  }

  /** The other buttons, the wheel and two fingers move the camera either way. */
  #letOrbit(isAllowed: boolean): void {
    const { mouseButtons, touches } = this.stage.rig.orbit;
    mouseButtons.LEFT = isAllowed ? MOUSE.ROTATE : null;
    touches.ONE = isAllowed ? TOUCH.ROTATE : null;
  }

  #stretchTo(event: PointerEvent): void {
    const press = this.#press;
    if (!press || !event.isPrimary || !(this.rectangle || hasTravelled(press, event))) return;
    const [x0, y0, x1, y1] = [press.clientX, press.clientY, event.clientX, event.clientY];
    this.rectangle = [x0, y0, x1, y1];
    this.#frame.hidden = false;
    Object.assign(this.#frame.style, {
      left: `${Math.min(x0, x1)}px`,
      top: `${Math.min(y0, y1)}px`,
      width: `${Math.abs(x1 - x0)}px`,
      height: `${Math.abs(y1 - y0)}px`,
    });
  }
}
