// The stick and the buttons that a touch screen shows. Each keeps its own finger, so all work at once.

import { html, type TemplateResult } from 'lit-html';
import { ChevronsUp, type IconNode } from 'lucide';
import { icon } from '../../ui/parts.ts';
import type { Action, Controls, Trigger } from './controls.ts';
import { noMenu } from './look.ts';

/** The stick is at full tilt this far from its middle, as a share of its width. */
const THROW = 0.36;

export function touchPad(controls: Controls, triggers: Trigger[]): TemplateResult {
  // A long press is a held button, and no call for a menu.
  return html`<div class="touch-pad" @contextmenu=${noMenu}>
    ${stick(controls)}
    <span class="triggers">${triggers.map(({ label, icon: node, action }) => heldButton(controls, label, node, action))}</span>
    ${heldButton(controls, 'Jump', ChevronsUp, 'jump')}
  </div>`;
}

function stick({ stick: tilt }: Controls): TemplateResult {
  const follow = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent) => {
    const base = currentTarget as HTMLElement;
    if (!base.hasPointerCapture(pointerId)) return;
    const { left, top, width } = base.getBoundingClientRect();
    tilt.set(clientX - left - width / 2, top + width / 2 - clientY);
    tilt.divideScalar(THROW * width).clampLength(0, 1);
  };
  const grab = (event: PointerEvent) => {
    capture(event);
    follow(event);
  };
  const release = () => tilt.setScalar(0);
  return html`<div class="stick" @pointerdown=${grab} @pointermove=${follow} @lostpointercapture=${release}>
    <i style="translate: ${70 * tilt.x}% ${-70 * tilt.y}%"></i>
  </div>`;
}

function heldButton(controls: Controls, label: string, node: IconNode, action: Action): TemplateResult {
  const press = (event: PointerEvent) => {
    capture(event);
    controls.press(label, action);
  };
  const release = () => controls.release(label);
  // Out of the tab order, since the keyboard has keys of its own for these.
  return html`<button type="button" class=${action} tabindex="-1" @pointerdown=${press} @lostpointercapture=${release}>
    ${icon(node)}${label}
  </button>`;
}

function capture(event: PointerEvent): void {
  (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
  // Or the button would take the focus, and the space bar with it.
  event.preventDefault();
}
