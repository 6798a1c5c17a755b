// Shapes the land that the sandbox opens with: a floating island with hills, a cave, a tower and trees.

import { Box3, MathUtils, Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { BLOCK, type Block } from './blocks.ts';
import { openCave } from './cave.ts';
import { boxAround, CELLS, HALF } from './grid.ts';
import { BANK_SLOPE, type Land } from './land.ts';

/** The character starts here, and looks along −z. */
export const START = { x: 0.5, z: 17.5 };

const RADIUS = 29;
const HILLS = [
  { x: -5, z: -11, height: 6.5, radius: 10 },
  { x: -19, z: -2, height: 3.5, radius: 6 },
  { x: 12, z: -15, height: 3, radius: 7 },
  { x: 0, z: 19, height: 2.6, radius: 5.5 },
];
const CAVE_MOUTH = new Vector3(-4, 0, 7);
const TOWER = new Vector3(10, 0, -1);
const TREES = [
  [-13, 6],
  [-17, -7],
  [-9, -13],
  [4, -16],
  [17, 7],
  [19, -9],
  [-15, 17],
  [13, 19],
];

const perlin = new ImprovedNoise();

export function shapeIsland(land: Land): void {
  land.blocks.edit(new Box3(CELLS.min, CELLS.max.clone().setY(-1)), rockAt);
  land.terrain.edit(new Vector3(), HALF, (x, z) => (land.isSupported(x, z) ? earthAt(x, z) : 0));
  openCave(land, CAVE_MOUTH, new Vector3(0, 0, -1));
  buildTower(land);
  for (const [x, z] of TREES) plantTree(land, x, z);
}

/** How far a point is inside the island's edge. */
function inland(x: number, z: number): number {
  return RADIUS + 3 * perlin.noise(x / 9, 0.5, z / 9) - Math.hypot(x, z);
}

function rockAt({ x, y, z }: Vector3): Block {
  if (inland(x + 0.5, z + 0.5) < 0) return BLOCK.air;
  if (y === CELLS.min.y) return BLOCK.bedrock;
  return y < -2 && perlin.noise(x / 1.7, y / 1.7, z / 1.7) > 0.38 ? BLOCK.crystal : BLOCK.stone;
}

function earthAt(x: number, z: number): number {
  const hills = HILLS.map((hill) => hill.height * Math.exp(-((Math.hypot(x - hill.x, z - hill.z) / hill.radius) ** 2)));
  const height = hills.reduce((sum, hill) => sum + hill, 1.1 + 0.9 * perlin.noise(x / 5.5, 7.5, z / 5.5));
  return MathUtils.clamp(BANK_SLOPE * (inland(x, z) - 2), 0, height);
}

/** It stands on the rock, and has a door, windows and battlements. */
function buildTower(land: Land): void {
  const sill = Math.floor(land.terrain.sample(TOWER.x, TOWER.z + 3));
  const box = boxAround(TOWER, 2);
  [box.min.y, box.max.y] = [0, sill + 7];
  land.blocks.edit(box, ({ x, y, z }) => {
    const [across, along] = [Math.abs(x - TOWER.x), Math.abs(z - TOWER.z)];
    const isWall = Math.max(across, along) === 2;
    const isDoor = across === 0 && z > TOWER.z && y >= sill && y < sill + 3;
    const isWindow = Math.min(across, along) === 0 && y === sill + 4;
    const isEmbrasure = y === box.max.y && (across + along) % 2 === 1;
    return isWall && !isDoor && !isWindow && !isEmbrasure ? BLOCK.brick : BLOCK.air;
  });
}

/** Its trunk goes down to the rock, so that digging the earth does not leave it in the air. */
function plantTree(land: Land, x: number, z: number): void {
  const crown = new Vector3(x, Math.round(land.terrain.sample(x, z)) + 3, z);
  land.blocks.edit(boxAround(crown, 2), (cell, block) =>
    cell.y >= crown.y && cell.distanceTo(crown) < 2.3 ? BLOCK.leaves : block,
  );
  land.blocks.edit(new Box3(new Vector3(x, 0, z), crown), () => BLOCK.wood);
}
