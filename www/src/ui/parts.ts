// Templates that several scenes use. lit-html writes every value as text, never as markup.

import { html, nothing, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { createElement, type IconNode, Pause, Play } from 'lucide';
import type { ColourName } from '../stage/palette.ts';
import { keyName } from './format.ts';

export interface Button {
  label: string;
  /** Its name in the list of keys, if its label changes. */
  action?: string;
  icon?: IconNode;
  run(): void;
  /** The keys that do the same, in tinykeys's notation. */
  keys?: readonly string[];
  isPressed?: boolean;
  isDisabled?: boolean;
}

/** The last drops its label in a narrow window, unless it is pressed. */
type Look = 'labelled' | 'icon-only' | 'label-if-pressed';

export function icon(node: IconNode): unknown {
  return guard([node], () => createElement(node, { 'aria-hidden': 'true', class: 'icon' }));
}

export function button(options: Button, look: Look = 'labelled'): TemplateResult {
  const { label, icon: node, run, keys, isPressed, isDisabled } = options;
  // With `aria-disabled`, a button that disables itself keeps the focus.
  return html`<button
    type="button"
    class=${look}
    title=${keys ? `${label} (${keyName(keys[0])})` : label}
    aria-label=${label}
    aria-pressed=${isPressed ?? nothing}
    aria-disabled=${isDisabled || nothing}
    @click=${() => isDisabled || run()}
  >${node ? icon(node) : nothing}<span>${label}</span></button>`;
}

export function buttonGroup(label: string, buttons: Button[], look?: Look): TemplateResult {
  return html`<div class="group" role="group" aria-label=${label}>${buttons.map((one) => button(one, look))}</div>`;
}

export function playButton(playback: { isPlaying: boolean }): Button {
  const { isPlaying } = playback;
  const run = () => {
    playback.isPlaying = !playback.isPlaying;
  };
  return {
    label: isPlaying ? 'Pause' : 'Play',
    action: 'Play or pause',
    icon: isPlaying ? Pause : Play,
    keys: ['Space'],
    run,
  };
}

export function swatch(colour: ColourName): TemplateResult {
  return html`<i class="swatch" style="color: var(--${colour})"></i>`;
}

export type Reading = [label: string, value: string, colour?: ColourName];

export function readings(rows: Reading[]): TemplateResult {
  const row = ([label, value, colour]: Reading) =>
    html`<dt>${colour ? swatch(colour) : nothing}${label}</dt><dd>${value}</dd>`;
  return html`<dl class="readings">${rows.map(row)}</dl>`;
}

export function note(text: string): TemplateResult {
  return html`<p class="note">${text}</p>`;
}
