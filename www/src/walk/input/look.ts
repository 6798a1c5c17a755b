// The pointer on the canvas: a captured mouse or a drag looks round, and the mouse's buttons pull the triggers.

import type { Controls, Trigger } from './controls.ts';

const RADIANS_A_PIXEL = { captured: 0.0025, dragged: 0.007 };
/** Each trigger's bit in a pointer event's `buttons`. */
const BUTTONS = { fire: 1, altFire: 2 };

export interface PointerOptions {
  triggers: Trigger[];
  /** Whether the click that captures the mouse also pulls a trigger. */
  firesOnCapture: boolean;
  /** In radians. */
  turn(left: number, up: number): void;
}

export function listenToPointer(
  canvas: HTMLCanvasElement,
  controls: Controls,
  { triggers, firesOnCapture, turn }: PointerOptions,
  signal: AbortSignal,
): void {
  const isCaptured = () => document.pointerLockElement === canvas;
  const turnBy = (x: number, y: number, rate: number) => turn(-x * rate, -y * rate);
  let drag: PointerEvent | undefined;
  let isArmed = false;
  let isCaptureRefused = !canvas.requestPointerLock;

  const followButtons = ({ buttons }: PointerEvent) => {
    for (const { action } of triggers) {
      if (isArmed && buttons & BUTTONS[action]) controls.press(`mouse ${action}`, action);
      else controls.release(`mouse ${action}`);
    }
  };
  const onDown = (event: PointerEvent) => {
    drag = event;
    if (event.pointerType !== 'mouse') return;
    const captures = event.button === 0 && !isCaptured();
    isArmed = !captures || firesOnCapture || isCaptureRefused;
    followButtons(event);
    // A browser may refuse, as it does just after Esc. Dragging and clicking still work.
    if (captures) canvas.requestPointerLock?.()?.catch(() => {});
  };
  const onMove = (event: PointerEvent) => {
    // While one button is held, a change of another comes as a move.
    if (event.pointerType === 'mouse' && event.button >= 0) followButtons(event);
    if (isCaptured()) return turnBy(event.movementX, event.movementY, RADIANS_A_PIXEL.captured);
    if (event.pointerId !== drag?.pointerId) return;
    turnBy(event.clientX - drag.clientX, event.clientY - drag.clientY, RADIANS_A_PIXEL.dragged);
    drag = event;
  };
  const onUp = (event: PointerEvent) => {
    if (event.pointerId === drag?.pointerId) drag = undefined;
    if (event.pointerType !== 'mouse') return;
    isArmed = false;
    followButtons(event);
  };
  const onCaptureAnswered = ({ type }: Event) => {
    isCaptureRefused = type === 'pointerlockerror';
  };
  canvas.addEventListener('pointerdown', onDown, { signal });
  addEventListener('pointermove', onMove, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const) addEventListener(type, onUp, { signal });
  for (const type of ['pointerlockchange', 'pointerlockerror'])
    document.addEventListener(type, onCaptureAnswered, { signal });
  if (triggers.some(({ action }) => action === 'altFire')) canvas.addEventListener('contextmenu', noMenu, { signal });
  signal.addEventListener('abort', freeMouse);
}

/** Keeps the browser's menu shut. It also stops the event, since a menu that opens lets go of every key. */
export function noMenu(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function freeMouse(): void {
  if (document.pointerLockElement) document.exitPointerLock();
}
