// lil-gui reads a number field with `parseFloat`, which takes "2,5" and "2*3" for 2.

import type { NumberController } from 'lil-gui';
import { quote } from '../scene-file/problem.ts';
import { notify } from './notice.ts';

/**
 * The event that a control sends when its field is left with text that is no number, with the reason as its `detail`.
 * Unless it is cancelled, the control goes back to its value before the edit and says so.
 */
export const UNREADABLE = 'unreadable';

const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

/** Has a control take a decimal comma and a typeset minus, and refuse anything else that is not a number. */
export function readStrictly(controller: NumberController): void {
  const { domElement } = controller;
  const input = domElement.querySelector('input') as HTMLInputElement;
  // On a touch screen it is of type `number`, and the browser then drops what it cannot read: "2,5" becomes 25.
  input.type = 'text';
  let before = controller.getValue();
  let unreadable: string | undefined;
  const isNumber = (text: string) => NUMBER.test(text) && Number.isFinite(Number(text));
  // Captured, so as to come before lil-gui's own listeners.
  const listen = (type: string, run: (event: Event) => void) => domElement.addEventListener(type, run, true);

  listen('focus', () => {
    before = controller.getValue();
  });
  listen('input', (event) => {
    const { value, selectionStart, selectionEnd } = input;
    const plain = value.replace(',', '.').replace('−', '-');
    unreadable = isNumber(plain) ? undefined : value;
    if (unreadable !== undefined) return event.stopPropagation();
    if (plain === value) return;
    input.value = plain;
    input.setSelectionRange(selectionStart, selectionEnd);
  });
  listen('keydown', (event) => {
    if ((event as KeyboardEvent).key === 'Escape') unreadable = undefined;
  });
  listen('blur', () => {
    // An arrow key puts a number in the field with no `input` event.
    if (unreadable !== input.value) return;
    const detail = `${quote(unreadable)} is not a number`;
    unreadable = undefined;
    if (!domElement.dispatchEvent(new CustomEvent(UNREADABLE, { detail, cancelable: true }))) return;
    controller.setValue(before);
    notify('refusal', `Not changed: ${detail}.`);
  });
}
