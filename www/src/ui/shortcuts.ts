import { html, type TemplateResult } from 'lit-html';
import { createKeybindingsHandler } from 'tinykeys';
import { element } from './dom.ts';
import { keyName } from './format.ts';
import type { Button } from './parts.ts';

export interface Shortcut {
  label: string;
  /** How the list of keys names it. */
  shown: string;
  /** What each key does, in tinykeys's notation. */
  keys: Record<string, () => void>;
}

export function shortcut(label: string, keys: readonly string[], run: () => void): Shortcut {
  return { label, shown: keyName(keys[0]), keys: Object.fromEntries(keys.map((key) => [key, run])) };
}

export function buttonShortcuts(buttons: Button[]): Shortcut[] {
  return buttons.flatMap(({ label, action = label, keys, run }) => (keys ? shortcut(action, keys, run) : []));
}

export function shortcutList(shortcuts: Shortcut[]): TemplateResult {
  const rows = shortcuts.map(({ label, shown }) => html`<dt>${label}</dt><dd><kbd>${shown}</kbd></dd>`);
  return html`<dl class="readings">${rows}</dl>`;
}

export function bindShortcuts(shortcuts: Shortcut[], signal: AbortSignal): void {
  const bindings = shortcuts.flatMap(({ keys }) => Object.entries(keys));
  const handlers = bindings.map(([key, run]) => {
    const handle = (event: KeyboardEvent) => {
      if (isMeantForControl(event)) return;
      event.preventDefault();
      run();
    };
    return [key, handle];
  });
  if (bindings.some(([key]) => key === 'Space')) claimSpaceBar(signal);
  // Captured, because lil-gui keeps its controls' key events from bubbling.
  addEventListener('keydown', createKeybindingsHandler(Object.fromEntries(handlers)), { signal, capture: true });
}

export function focusCanvas(): void {
  element('#canvas').focus({ focusVisible: false });
}

/**
 * For a scene that uses the space bar, which would otherwise press whichever button was used last. The canvas takes the
 * focus after a click on a button, and when a dialog closes. A button that is reached by Tab keeps it.
 */
export function claimSpaceBar(signal: AbortSignal): void {
  const leaveButton = () => document.activeElement?.matches('button:not(dialog *)') && focusCanvas();
  // A tap sends this event too. It comes before the click, so the button's handler can still put the focus elsewhere.
  addEventListener('mouseup', leaveButton, { signal, capture: true });
  element('dialog').addEventListener('close', focusCanvas, { signal });
}

export function isMeantForControl({ target, key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (document.querySelector('dialog[open]')) return true;
  // Saving and opening work from a field too, or the browser would offer to save the page.
  if ((ctrlKey || metaKey) && /^[so]$/i.test(key)) return false;
  if (target.matches('select')) return !ctrlKey && !metaKey;
  if (target.matches('[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  if (target.matches('input:not([type=checkbox], [type=radio])')) return true;
  if (key === ' ') return target.matches('button, input');
  return key.startsWith('Arrow') && !shiftKey && target.matches('[type=radio], .panel > .body');
}
