// The pointer on the canvas: a captured mouse or a drag looks round, and the mouse's button fires.

import type { Controls } from './controls.ts';

const RADIANS_A_PIXEL = { captured: 0.0025, dragged: 0.007 };

type Turn = (left: number, up: number) => void;

export function listenToPointer(canvas: HTMLCanvasElement, controls: Controls, turn: Turn, signal: AbortSignal): void {
  const isCaptured = () => document.pointerLockElement === canvas;
  const turnBy = (x: number, y: number, rate: number) => turn(-x * rate, -y * rate);
  let drag: PointerEvent | undefined;

  const onDown = (event: PointerEvent) => {
    drag = event;
    if (event.pointerType !== 'mouse' || event.button !== 0) return;
    controls.press('mouse', 'fire');
    // A browser may refuse, as it does just after Esc. Dragging still works.
    if (!isCaptured()) canvas.requestPointerLock?.()?.catch(() => {});
  };
  const onMove = (event: PointerEvent) => {
    if (isCaptured()) return turnBy(event.movementX, event.movementY, RADIANS_A_PIXEL.captured);
    if (event.pointerId !== drag?.pointerId) return;
    turnBy(event.clientX - drag.clientX, event.clientY - drag.clientY, RADIANS_A_PIXEL.dragged);
    drag = event;
  };
  const onUp = (event: PointerEvent) => {
    if (event.pointerId === drag?.pointerId) drag = undefined;
    if (event.pointerType === 'mouse') controls.release('mouse');
  };
  canvas.addEventListener('pointerdown', onDown, { signal });
  addEventListener('pointermove', onMove, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const) addEventListener(type, onUp, { signal });
  signal.addEventListener('abort', freeMouse);
}

export function freeMouse(): void {
  if (document.pointerLockElement) document.exitPointerLock();
}
