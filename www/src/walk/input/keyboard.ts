import { claimSpaceBar, isMeantForControl, type Shortcut } from '../../ui/shortcuts.ts';
import type { Action, Controls, Trigger } from './controls.ts';

/** By `code`, which names a key's place and not its letter, so that they suit any layout. */
const CODES: Record<Action, string[]> = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA'],
  right: ['KeyD'],
  turnLeft: ['ArrowLeft'],
  turnRight: ['ArrowRight'],
  tiltUp: ['KeyE'],
  tiltDown: ['KeyQ'],
  jump: ['Space'],
  fire: ['KeyF'],
  altFire: ['KeyG'],
};

const TRIGGER_KEYS = { fire: 'F or click', altFire: 'G or right click' };

/** For the list of keys. They bind nothing, since a shortcut knows only of presses. */
export function heldKeys(triggers: Trigger[]): Shortcut[] {
  return [
    ['Walk', 'W A S D'],
    ['Walk and turn', 'Arrows'],
    ['Look up and down', 'E and Q'],
    ['Jump', 'Space'],
    ...triggers.map(({ label, action }) => [label, TRIGGER_KEYS[action]]),
    ['Free the mouse', 'Esc'],
  ].map(([label, shown]) => ({ label, shown, keys: {} }));
}

export function listenToKeys(controls: Controls, signal: AbortSignal): void {
  const onDown = (event: KeyboardEvent) => {
    // macOS tells of no key's release while ⌘ is down.
    if (event.metaKey) return controls.releaseAll();
    const action = (Object.keys(CODES) as Action[]).find((name) => CODES[name].includes(event.code));
    if (!action || event.ctrlKey || event.altKey || isMeantForControl(event)) return;
    event.preventDefault();
    controls.press(event.code, action);
  };
  claimSpaceBar(signal);
  addEventListener('keydown', onDown, { signal });
  addEventListener('keyup', ({ code }) => controls.release(code), { signal, capture: true });
  // After either, a release would go elsewhere.
  for (const type of ['blur', 'contextmenu']) addEventListener(type, () => controls.releaseAll(), { signal });
}
