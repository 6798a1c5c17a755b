// The arena's words and numbers.

import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { styleMap } from 'lit-html/directives/style-map.js';
import { Crosshair } from 'lucide';
import type { Vector2 } from 'three';
import { shortened } from '../scene-file/problem.ts';
import { count, decimal } from '../ui/format.ts';
import { icon, note, readings, swatch } from '../ui/parts.ts';
import { type Match, MOST_LATENCY, type Shot } from './match.ts';
import type { Server, Verdict } from './server.ts';
import type { Stopwatch } from './stopwatch.ts';

export function shotPanel({ latency, shot, server }: Match, setLatency: (latency: number) => void): TemplateResult {
  const onInput = ({ target }: Event) => setLatency((target as HTMLInputElement).valueAsNumber);
  return html`
    <div class="latency">
      <label for="latency">Latency</label>
      <input id="latency" type="range" max=${MOST_LATENCY} step="10" aria-valuetext="${latency} ms"
        .value=${live(String(latency))} @input=${onInput} />
      <span>${latency} ms</span>
    </div>
    <div class="verdicts" role="status">
      ${verdictCard('As you saw it', 'idle', shot?.seen, server)}
      ${verdictCard('In the present', 'near', shot?.present, server)}
    </div>
    ${note(lessonOf(shot))}`;
}

function verdictCard(title: string, colour: 'idle' | 'near', verdict: Verdict | undefined, server: Server) {
  const target = verdict?.hit?.target;
  const isHit = typeof target === 'number';
  return html`<div class="verdict ${isHit ? 'hit' : ''}" role="group" aria-label=${title}>
    <span>${swatch(colour)}${title}</span>
    <strong>${verdict ? (boneOf(verdict, server) ?? 'Miss') : '–'}</strong>
    <span class="target">${isHit ? `Character ${target + 1}` : (target ?? 'Nothing')}</span>
    <span class="tick">at tick ${verdict ? verdict.tick.toFixed(1) : '–'}</span>
  </div>`;
}

function boneOf({ hit }: Verdict, { skin }: Server): string | undefined {
  return hit?.bone === undefined ? undefined : shortened(skin.boneNames[hit.bone]);
}

function lessonOf(shot: Shot | undefined): string {
  const [seen, present] = [shot?.seen.hit, shot?.present.hit];
  const lag = 'Your picture lags the server, whose present is the purple ghosts.';
  if (!shot) return lag;
  if (shot.seen.tick === shot.present.tick) return 'With no latency, you see the present. Add some, and it runs ahead.';
  if (typeof seen?.target !== 'number') return `${lag} Shoot a solid character.`;
  if (seen.target !== present?.target) return `${lag} Without its history, your hit would be lost.`;
  if (seen.bone !== present.bone) return `${lag} Without its history, it would name the wrong bone.`;
  return `${lag} This time, both agree.`;
}

export function crowdReadings({ count: total, skin }: Server): TemplateResult {
  return readings([
    ['Bones', count(total * skin.boneNames.length)],
    ['Triangles', count((total * skin.indices.length) / 3)],
  ]);
}

export function timeReadings({ times }: Server, draw: Stopwatch): TemplateResult {
  return readings([
    ['Move the capsules', timeOf(times.move)],
    ['Pose the skins', timeOf(times.pose)],
    ['Step, with history', timeOf(times.step)],
    ['Judge a shot', timeOf(times.shot)],
    ['Draw, on the CPU', timeOf(draw)],
  ]);
}

/** What Sweepcast takes, in a line that stays in view when the panels are put away. */
export function timeSummary({ count: total, times }: Server): string {
  return `${count(total)} in the crowd · tick ${timeOf(times.move, times.pose, times.step)} · shot ${timeOf(times.shot)}`;
}

function timeOf(...stopwatches: Stopwatch[]): string {
  const total = stopwatches.reduce((sum, { milliseconds = NaN }) => sum + milliseconds, 0);
  return Number.isNaN(total) ? '–' : `${decimal(total)} ms`;
}

/** The points are in pixels from the centre of the view. */
export function overlay({ shot, server }: Match, summary: string, mark?: Vector2, crosshair?: Vector2): TemplateResult {
  const at = ({ x, y }: Vector2) => styleMap({ left: `calc(50% + ${x}px)`, top: `calc(50% + ${y}px)` });
  const bone = shot && boneOf(shot.seen, server);
  return html`
    ${mark && bone ? html`<span class="bone ${mark.x > 0 ? 'right' : ''}" style=${at(mark)}>${bone}</span>` : nothing}
    ${crosshair ? html`<span class="sight" style=${at(crosshair)}>${icon(Crosshair)}</span>` : nothing}
    <p class="times">${summary}</p>`;
}
