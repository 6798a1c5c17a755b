// All that the sandbox says in words and numbers.

import { html, type TemplateResult } from 'lit-html';
import { count, point } from '../ui/format.ts';
import { note, readings } from '../ui/parts.ts';
import { feetUnder } from '../walk/game/character.ts';
import type { Sandbox } from './game/sandbox.ts';
import { BLOCK, type Block } from './land/blocks.ts';

const BLOCK_NAMES: Record<Block, string> = {
  [BLOCK.air]: 'Air',
  [BLOCK.bedrock]: 'Bedrock',
  [BLOCK.stone]: 'Stone',
  [BLOCK.crystal]: 'Crystal',
  [BLOCK.brick]: 'Brick',
  [BLOCK.wood]: 'Wood',
  [BLOCK.leaves]: 'Leaves',
};

/** What the package has answered. */
export function answers({ character, aim, land, undoCount }: Sandbox): TemplateResult {
  const cell = aim?.cell;
  const aimedAt = cell ? BLOCK_NAMES[land.blocks.at(cell.x, cell.y, cell.z)] : 'Terrain';
  const rows = readings([
    ['Position', point(feetUnder(character.position))],
    ['Standing on', character.ground ?? 'Nothing'],
    ['Aimed at', aim ? aimedAt : 'Nothing'],
    ['Aim point', aim ? point(aim.point) : '–'],
    ['Saved states', count(undoCount)],
  ]);
  const story =
    `The terrain is one heightfield, and the blocks are ${land.blocks.chunks.length} chunks of voxels. ` +
    'An edit calls setHeights or setCells, after world.save. Undo calls world.load.';
  return html`${rows}${note(story)}`;
}
