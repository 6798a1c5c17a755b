// Finds where a character can go in a model, by letting one walk there.

import type { World } from 'sweepcast';
import { type Box3, MathUtils, Vector3 } from 'three';
import { UP } from '../../colliders/models.ts';
import { BODY, COLLIDER, centreOver, feetUnder, GAIT } from '../game/character.ts';
import { APPEAL, type Setting, settingAt } from './setting.ts';

const DOWN = new Vector3(0, -1, 0);
const PROBES_ALONG_A_SIDE = 24;
const MOST_STOREYS = 12;
const STRIDE = 1.2;
const STRIDES = [0, 1, 2, 3].map((turn) => new Vector3(STRIDE, 0, 0).applyAxisAngle(UP, (turn * Math.PI) / 2));
/** Enough for a few minutes' walk, and quick to find. */
const MOST_SPOTS = 3000;

/** An area that can be walked without a jump. */
export interface Floor {
  /** Places for the feet, a stride apart. */
  spots: Vector3[];
  /** The setting that adds most to its appeal. */
  setting: Setting;
}

/** The separate floors within the bounds. The one that is most likely meant to be played on comes first. */
export function floorsOf(world: World, bounds: Box3): Floor[] {
  const settingOf = (feet: Vector3) => settingAt(world, feet, bounds.max.y);
  // The search may stop early, so it begins with the most appealing seeds.
  const seeds = standingRoom(world, bounds)
    .map((feet) => ({ feet, appeal: APPEAL[settingOf(feet)] }))
    .sort((a, b) => b.appeal - a.appeal || a.feet.length() - b.feet.length());
  const visited = new Set<string>();
  const floors: (Floor & { appeal: number })[] = [];
  for (const { feet } of seeds) {
    const spots = floorAround(world, bounds, feet, visited);
    if (spots.length > 0) floors.push({ spots, ...judge(spots.map(settingOf)) });
    if (visited.size >= 3 * MOST_SPOTS) break;
  }
  return floors.sort((a, b) => b.appeal - a.appeal);
}

function judge(settings: Setting[]): { setting: Setting; appeal: number } {
  const totals = new Map<Setting, number>();
  for (const setting of settings) totals.set(setting, (totals.get(setting) ?? 0) + APPEAL[setting]);
  const ranked = [...totals].sort((a, b) => b[1] - a[1]);
  return { setting: ranked[0][0], appeal: ranked.reduce((sum, [, total]) => sum + total, 0) };
}

/** Where rays from above meet a gentle slope with room for the character. */
function standingRoom(world: World, bounds: Box3): Vector3[] {
  const across = (axis: 'x' | 'z', probe: number) =>
    MathUtils.lerp(bounds.min[axis], bounds.max[axis], (probe + 0.5) / PROBES_ALONG_A_SIDE);
  const tops = Array.from({ length: PROBES_ALONG_A_SIDE ** 2 }, (_, probe) => {
    const [column, row] = [probe % PROBES_ALONG_A_SIDE, Math.floor(probe / PROBES_ALONG_A_SIDE)];
    return new Vector3(across('x', column), bounds.max.y + 1, across('z', row));
  });
  const hasRoom = (feet: Vector3) =>
    world.overlap({ ...BODY, position: centreOver(feet).addScaledVector(UP, GAIT.stepHeight / 2) }).length === 0;
  const floors = (backfaces: boolean) => tops.flatMap((top) => floorsUnder(world, top, backfaces));
  const fronts = floors(false);
  if (fronts.length === 0) return floors(true).filter(hasRoom);
  // The backs of triangles are mostly roofs seen from outside, or the insides of solids, but some are a shell's floor.
  const inShells = floors(true).filter((feet) => settingAt(world, feet, bounds.max.y) === 'shell');
  return [...fronts, ...inShells].filter(hasRoom);
}

function floorsUnder(world: World, top: Vector3, backfaces: boolean): Vector3[] {
  const floors: Vector3[] = [];
  const from = top.clone();
  for (let storey = 0; storey < MOST_STOREYS; storey++) {
    const hit = world.raycast(from, DOWN, { backfaces });
    if (!hit) break;
    if (hit.normal.y >= Math.cos(GAIT.maxSlope)) floors.push(new Vector3().copy(hit.point));
    from.y = hit.point.y - 0.05;
  }
  return floors;
}

/** A flood fill from the seed, in which each step is a real `move`. It does not leave the bounds sideways. */
export function floorAround(world: World, bounds: Box3, seed: Vector3, visited = new Set<string>()): Vector3[] {
  const scout = world.add(COLLIDER);
  const spots: Vector3[] = [];
  const visit = (feet: Vector3) => {
    const cell = feet.clone().divideScalar(STRIDE).round().toArray().join();
    if (!visited.has(cell)) spots.push(feet);
    visited.add(cell);
  };
  visit(seed);
  for (const from of spots) {
    if (spots.length >= MOST_SPOTS) break;
    for (const stride of STRIDES) {
      world.teleport(scout, centreOver(from));
      const { grounded, position } = world.move(scout, stride, GAIT);
      if (grounded && bounds.containsPoint(new Vector3().copy(position).setY(bounds.min.y))) visit(feetUnder(position));
    }
  }
  world.remove(scout);
  return spots;
}
