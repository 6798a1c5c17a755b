// All that Walk says in words and numbers.

import { html, type TemplateResult } from 'lit-html';
import { Gem, type IconNode, Star, Target, Timer } from 'lucide';
import { count, counted, decimal, point } from '../ui/format.ts';
import { type Button, button, icon, note, readings } from '../ui/parts.ts';
import { BULLET_SPEED } from './game/bullets.ts';
import { feetUnder } from './game/character.ts';
import type { Game } from './game/game.ts';
import { TICK } from './game/tick.ts';

export function scoreboard(game: Game): TemplateResult {
  const tally = (name: string, node: IconNode, value: string) =>
    html`<span class=${name.toLowerCase()} role="img" title=${name} aria-label="${name}: ${value}">${icon(node)}${value}</span>`;
  return html`<div class="group scoreboard">
    ${tally('Gems', Gem, progress(game, 'gem'))}
    ${tally('Targets', Target, progress(game, 'target'))}
    ${tally('Time', Timer, clock(game.seconds))}
    ${tally('Score', Star, count(game.score))}
  </div>`;
}

/** What lies over the picture: the goal and the crosshair, or the result. */
export function overlay(game: Game, restart: Button): TemplateResult {
  return html`<p class="goal" role="status">${goalOf(game)}</p>
    ${game.isFinished ? result(game, restart) : html`<i class="crosshair"></i>`}`;
}

/** What the package has answered. */
export function answers({ character, zones, lastStrike: strike, falls }: Game): TemplateResult {
  const rows = readings([
    ['Position', point(feetUnder(character.position))],
    ['Standing on', character.ground?.piece.entry.name ?? 'Nothing'],
    ['In zone', [...zones].map((zone) => zone.piece.entry.name).join(', ') || 'None'],
    ['Falls', count(falls)],
    ['Last hit', strike?.prop.piece.entry.name ?? 'Nothing'],
    ['Impact time', strike ? decimal(strike.time) : '–'],
  ]);
  const story =
    'The character is one capsule, and one call of world.move in each step. Gems and zones are sensors. ' +
    `A bullet goes ${count(BULLET_SPEED * TICK)} metres in a step, yet is swept, so it cannot skip a thin target.`;
  return html`${rows}${note(story)}`;
}

function goalOf(game: Game): string {
  const targets = counted(game.left('target').length, 'target');
  if (game.isFinished) return 'Finished!';
  if (game.left('target').length === 0) return 'The finish is open. Head for the green light.';
  if (game.isIn('doorstep') || game.isIn('finish')) return `Locked: ${targets} still to hit.`;
  return `Hit ${targets}, grab gems, and reach the beam of light.`;
}

function result(game: Game, restart: Button): TemplateResult {
  const rows = readings([
    ['Gems', progress(game, 'gem')],
    ['Time', clock(game.seconds)],
  ]);
  return html`<div class="result">
    <strong>${counted(game.score, 'point')}</strong>${rows}${button({ ...restart, label: 'Play again' })}
  </div>`;
}

function progress(game: Game, role: 'gem' | 'target'): string {
  const { length } = game.all(role);
  return `${length - game.left(role).length}/${length}`;
}

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
