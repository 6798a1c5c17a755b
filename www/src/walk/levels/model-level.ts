// Makes a level of someone's model: its scale, a start, and gems, targets and a finish that can all be walked to.

import { World } from 'sweepcast';
import { Box3, Vector3 } from 'three';
import { describe } from '../../colliders/entry.ts';
import type { MeshData } from '../../colliders/geometry-data.ts';
import { UP } from '../../colliders/models.ts';
import { Problem } from '../../scene-file/problem.ts';
import { centreOver } from '../game/character.ts';
import { forwardOf } from '../game/gaze.ts';
import { gem, type Level, type Piece, piece, TARGET_RADIUS, target, zone } from './level.ts';
import { largestFloor } from './survey.ts';

/** A model whose longest side is in this range is taken to be in metres. Any other is scaled to `usual`. */
const SPAN = { least: 12, usual: 40, most: 300 };
/** A cramped model is tried at these multiples of its first scale. */
const ENLARGEMENTS = [1, 2, 4];
/** Farther from the origin, float32 is too coarse for the character's skin. */
const MOST_REACH = 2000;
const LEAST_SPOTS = 12;
const MOST_PRIZES = 15;
const TARGET_HEIGHT = 1.6;
/** There is no gain in more room than this round the start. */
const AMPLE_ROOM = 6;
const YAWS = Array.from({ length: 8 }, (_, turn) => (turn * Math.PI) / 4);

export interface ModelLevel extends Level {
  mesh: MeshData;
  /** The model is scaled and the character is not, so that speeds, the camera and shadows need no scale. */
  scale: number;
}

/** Without a scale, it chooses one. Throws a `Problem` if there is nowhere to walk. */
export function modelLevel(mesh: MeshData, scale?: number): ModelLevel {
  for (const tried of scale ? [scale] : ENLARGEMENTS.map((factor) => factor * likelyScale(mesh))) {
    const level = levelAt(mesh, tried);
    if (level) return { ...level, mesh, scale: tried };
  }
  throw new Problem('it has no floor with room to walk on. Up must be +y');
}

function likelyScale({ vertices }: MeshData): number {
  const span = Math.max(...new Box3().setFromArray(vertices).getSize(new Vector3()));
  return span === 0 || (span >= SPAN.least && span <= SPAN.most) ? 1 : SPAN.usual / span;
}

function levelAt(mesh: MeshData, scale: number): Level | undefined {
  const geometry = centred(mesh, scale);
  const bounds = new Box3().setFromArray(geometry.vertices);
  if (bounds.max.length() > MOST_REACH) throw new Problem('the character would be too small for it');
  const model = piece('ground', 'Model', 'mesh', { geometry }, [0, 0, 0]);
  const world = new World();
  try {
    world.add(describe(model.entry));
    const spots = largestFloor(world, bounds).filter((feet) => isInTheClear(world, feet));
    if (spots.length < LEAST_SPOTS) return undefined;
    const feet = roomiest(world, spots);
    const start = { feet: feet.toArray(), yaw: best(YAWS, (yaw) => outlook(world, feet, yaw)) };
    return { pieces: [model, ...prizes(world, spots, feet)], start, abyss: bounds.min.y - 10 };
  } finally {
    world.dispose();
  }
}

/** Round the origin, float32 is finest. */
function centred(mesh: MeshData, scale: number): MeshData {
  const centre = new Box3().setFromArray(mesh.vertices).getCenter(new Vector3()).toArray();
  return { ...mesh, vertices: mesh.vertices.map((value, index) => (value - centre[index % 3]) * scale) };
}

/** Not against a wall, and not on a brink. */
function isInTheClear(world: World, feet: Vector3): boolean {
  const centre = centreOver(feet);
  const hasFloor = (yaw: number) => world.raycast(forwardOf(yaw).add(centre), [0, -1, 0], { maxDistance: 1.6 });
  return !world.nearest(centre, { maxDistance: 0.5 }) && YAWS.every(hasFloor);
}

/** Of equally roomy spots, the one nearest to the middle of them all. */
function roomiest(world: World, spots: Vector3[]): Vector3 {
  const middle = spots.reduce((sum, spot) => sum.add(spot), new Vector3()).divideScalar(spots.length);
  const room = (feet: Vector3) => Math.min(...YAWS.map((yaw) => clearRun(world, feet, yaw, AMPLE_ROOM)));
  return best(spots, (feet) => room(feet) - 0.05 * feet.distanceTo(middle));
}

/** A long view ahead is good, but room behind for the camera matters more. */
function outlook(world: World, feet: Vector3, yaw: number): number {
  return clearRun(world, feet, yaw, 20) + 5 * clearRun(world, feet, yaw + Math.PI, AMPLE_ROOM);
}

function clearRun(world: World, feet: Vector3, yaw: number, maxDistance: number): number {
  return world.raycast(centreOver(feet), forwardOf(yaw), { maxDistance })?.distance ?? maxDistance;
}

/** The finish is farthest from the start. Of the rest, every third is a target if there is room for one. */
function prizes(world: World, spots: Vector3[], start: Vector3): Piece[] {
  const [finish, ...rest] = spreadOut(spots, start, Math.min(1 + MOST_PRIZES, Math.floor(spots.length / 4)));
  const prize = (feet: Vector3, index: number) => {
    const centre = feet.clone().addScaledVector(UP, TARGET_HEIGHT);
    const isTarget = index % 3 === 1 && !world.nearest(centre, { maxDistance: TARGET_RADIUS });
    return isTarget ? target(centre.toArray()) : gem(feet.toArray());
  };
  return [zone('finish', 'Finish', finish.toArray(), 1), ...rest.map(prize)];
}

/** Each is the spot farthest from the start and from those before it. */
function spreadOut(spots: Vector3[], start: Vector3, count: number): Vector3[] {
  const taken = [start];
  const gap = (spot: Vector3) => Math.min(...taken.map((other) => other.distanceTo(spot)));
  while (taken.length <= count) taken.push(best(spots, gap));
  return taken.slice(1);
}

function best<T>(choices: T[], merit: (choice: T) => number): T {
  const merits = choices.map(merit);
  return choices[merits.indexOf(Math.max(...merits))];
}
