import { html, nothing, render } from 'lit-html';
import { MOUSE, TOUCH } from 'three';
import { appendDiv } from '../ui/dom.ts';
import { hasTravelled } from './pointer.ts';
import type { Stage } from './stage.ts';

/** A lasso gets a corner when the pointer is this many pixels from the last. */
const LASSO_STEP = 4;

export type MarqueeShape = 'rectangle' | 'lasso';

/** The x and y of each corner in turn, in the window's pixels. */
export type Region = number[];

export interface MarqueeOptions {
  signal: AbortSignal;
  /** What any drag draws. With nothing, a drag with Shift held draws a rectangle. */
  shape(): MarqueeShape | undefined;
  onDraw(region: Region, press: PointerEvent): void;
  /** Whether something else, such as a gizmo, has the pointer. It must listen to the canvas before this does. */
  isTaken(): boolean;
}

/** A rectangle or a lasso that is dragged out over the view. */
export class Marquee {
  /** The one being drawn. */
  region: Region | undefined;
  readonly #frame = appendDiv(document.body, 'marquee');
  #press: { event: PointerEvent; shape: MarqueeShape; path: Region; isDrag: boolean } | undefined;

  constructor(
    readonly stage: Stage,
    { signal, shape, onDraw, isTaken }: MarqueeOptions,
  ) {
    const listen = (
      type: `pointer${'down' | 'move' | 'up' | 'cancel'}`,
      run: (event: PointerEvent) => void,
      capture = false,
    ) => stage.canvas.addEventListener(type, run, { signal, capture });
    const shapeFor = ({ shiftKey }: PointerEvent) => shape() ?? (shiftKey ? 'rectangle' : undefined);
    listen('pointerdown', (event) => this.#letOrbit(!shapeFor(event)), true);
    listen('pointerdown', (event) => {
      this.cancel();
      const shape = shapeFor(event);
      // A second finger makes it a pinch.
      if (!shape || !event.isPrimary || event.button !== 0 || isTaken()) return;
      this.#press = { event, shape, path: [event.clientX, event.clientY], isDrag: false };
    });
    listen('pointermove', (event) => this.#stretchTo(event));
    listen('pointerup', () => {
      if (this.region && this.#press) onDraw(this.region, this.#press.event);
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
    this.region = undefined;
    render(nothing, this.#frame);
  }

  /** The other buttons, the wheel and two fingers move the camera either way. */
  #letOrbit(isAllowed: boolean): void {
    const { mouseButtons, touches } = this.stage.rig.orbit;
    mouseButtons.LEFT = isAllowed ? MOUSE.ROTATE : null;
    touches.ONE = isAllowed ? TOUCH.ROTATE : null;
  }

  #stretchTo(event: PointerEvent): void {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    press.isDrag ||= hasTravelled(press.event, event);
    if (!press.isDrag) return;
    const { clientX: x, clientY: y } = event;
    const [x0, y0] = press.path.slice(-2);
    this.region = press.shape === 'lasso' ? [...press.path, x, y] : [x0, y0, x, y0, x, y, x0, y];
    if (press.shape === 'lasso' && Math.hypot(x - x0, y - y0) >= LASSO_STEP) press.path.push(x, y);
    render(html`<svg><polygon points=${this.region.join(' ')} /></svg>`, this.#frame);
  }
}
