// The land's colours, mixed from the page's palette.

import type { Color } from 'three';
import { palette } from '../../stage/palette.ts';
import { BLOCK, type Block } from '../land/blocks.ts';

const mix = (a: Color, b: Color, share: number, brightness: number) =>
  a.clone().lerp(b, share).multiplyScalar(brightness);

export const EARTH = {
  low: mix(palette.static, palette.selected, 0.2, 0.5),
  high: mix(palette.static, palette['axis-y'], 0.45, 0.7),
  bare: mix(palette.static, palette.touching, 0.25, 0.42),
};

export const BLOCK_COLOURS: Record<Exclude<Block, typeof BLOCK.air>, Color> = {
  [BLOCK.bedrock]: palette.line,
  [BLOCK.stone]: mix(palette.static, palette.idle, 0.1, 0.75),
  // It is brighter than any paint, so that it seems to glow in the shade of a cave.
  [BLOCK.crystal]: mix(palette.near, palette.idle, 0.1, 1.7),
  [BLOCK.brick]: palette.idle.clone().multiplyScalar(0.8),
  [BLOCK.wood]: mix(palette.touching, palette.static, 0.4, 0.3),
  [BLOCK.leaves]: mix(palette.selected, palette.static, 0.45, 0.5),
};
