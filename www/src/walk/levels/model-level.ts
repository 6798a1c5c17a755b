// Makes a level of someone's model: its scale, a start, and gems, targets and a finish that can all be walked to.

import { World } from 'sweepcast';
import { Box3, Vector3 } from 'three';
import { describe } from '../../colliders/entry.ts';
import { type MeshData, MOST_COORDINATE } from '../../colliders/geometry-data.ts';
import { UP } from '../../colliders/models.ts';
import { Problem } from '../../scene-file/problem.ts';
import { centreOver } from '../game/character.ts';
import { forwardOf } from '../game/gaze.ts';
import { gem, type Level, type Piece, piece, TARGET_RADIUS, target, zone } from './level.ts';
import type { Setting } from './setting.ts';
import { longestSide, type Site, siteOf } from './site.ts';
import { floorAround, floorsOf } from './survey.ts';

/** A model whose longest side is in this range is taken to be in metres. Any other is scaled to `usual`. */
const SPAN = { least: 12, usual: 40, most: 300 };
/** A cramped model is tried at these multiples of its first scale. */
const ENLARGEMENTS = [1, 2, 4];
/** Farther from the origin, float32 is too coarse for the character's skin. */
const MOST_REACH = 2000;
const PLANE_MARGIN = 4;
const LEAST_AREA = new Vector3(24, 0, 24);
const LEAST_SPOTS = 12;
const MOST_FLOORS = 8;
const MOST_PRIZES = 15;
const TARGET_HEIGHT = 1.6;
/** There is no gain in more room than this round the start. */
const AMPLE_ROOM = 6;
const YAWS = Array.from({ length: 8 }, (_, turn) => (turn * Math.PI) / 4);

export interface ModelLevel extends Level {
  mesh: MeshData;
  site: Site;
  /** The model is scaled and the character is not, so that speeds, the camera and shadows need no scale. */
  scale: number;
  /** A start on each of the model's separate floors, the likeliest first. */
  starts: Vector3[];
  /** The index of the last of the `starts` that was chosen. */
  floor: number;
  /** What kind of place the likeliest floor is. */
  setting: Setting;
}

/** Without a scale, it chooses one. Throws a `Problem` if there is nowhere to walk. */
export function modelLevel(mesh: MeshData, scale?: number): ModelLevel {
  const site = siteOf(mesh);
  let onRoof: ModelLevel | undefined;
  for (const tried of scale ? [scale] : ENLARGEMENTS.map((factor) => factor * likelyScale(site))) {
    if (onRoof && isTooLarge(site, tried)) break;
    const level = levelAt(mesh, site, tried);
    // A roof may hide rooms that are too low at this scale, so it is kept only if no enlargement opens one.
    if (level?.setting === 'roof') onRoof ??= level;
    else if (level && (!onRoof || level.setting === 'room')) return level;
  }
  if (onRoof) return onRoof;
  throw new Problem('it has no floor with room to walk on. Up must be +y');
}

/** The same model, with its prizes laid out on the floor round a new start. Throws a `Problem` if that is too small. */
export function startingAt(level: ModelLevel, feet: Vector3, yaw?: number): ModelLevel {
  const [model] = level.pieces;
  return withWorld(model, (world) => {
    const area = areaOf(level.site, level.scale).union(new Box3().setFromCenterAndSize(feet, LEAST_AREA));
    const spots = floorAround(world, area, feet).filter((spot) => isInTheClear(world, spot));
    if (spots.length < LEAST_SPOTS) throw new Problem('this floor has too little room to walk on');
    return { ...level, ...layOut(world, model, spots, feet, yaw) };
  });
}

function likelyScale({ whole, subject }: Site): number {
  const isInMetres = (span: number) => span === 0 || (span >= SPAN.least && span <= SPAN.most);
  return [whole, subject].map(longestSide).some(isInMetres) ? 1 : SPAN.usual / longestSide(subject);
}

function isTooLarge({ whole, subject }: Site, scale: number): boolean {
  const reach = subject.getSize(new Vector3()).length() / 2;
  return reach * scale > MOST_REACH || longestSide(whole) * scale > MOST_COORDINATE;
}

function levelAt(mesh: MeshData, site: Site, scale: number): ModelLevel | undefined {
  if (isTooLarge(site, scale)) throw new Problem('the character would be too small for it');
  const geometry = centred(mesh, site, scale);
  const abyss = new Box3().setFromArray(geometry.vertices).min.y - 10;
  const model = piece('ground', 'Model', 'mesh', { geometry }, [0, 0, 0]);
  return withWorld(model, (world) => {
    const floors = floorsOf(world, areaOf(site, scale))
      .map(({ spots, setting }) => ({ setting, spots: spots.filter((feet) => isInTheClear(world, feet)) }))
      .filter(({ spots }) => spots.length >= LEAST_SPOTS)
      .slice(0, MOST_FLOORS);
    if (floors.length === 0) return undefined;
    const starts = floors.map(({ spots }) => roomiest(world, spots));
    const [{ spots, setting }] = floors;
    return { ...layOut(world, model, spots, starts[0]), abyss, mesh, site, scale, starts, floor: 0, setting };
  });
}

function withWorld<Result>(model: Piece, use: (world: World) => Result): Result {
  const world = new World();
  try {
    world.add(describe(model.entry));
    return use(world);
  } finally {
    world.dispose();
  }
}

function layOut(world: World, model: Piece, spots: Vector3[], feet: Vector3, yaw?: number): Omit<Level, 'abyss'> {
  const start = { feet: feet.toArray(), yaw: yaw ?? best(YAWS, (tried) => outlook(world, feet, tried)) };
  return { pieces: [model, ...prizes(world, spots, feet)], start };
}

/** Round the origin, float32 is finest. */
function centred(mesh: MeshData, { subject }: Site, scale: number): MeshData {
  const centre = subject.getCenter(new Vector3()).toArray();
  return { ...mesh, vertices: mesh.vertices.map((value, index) => (value - centre[index % 3]) * scale) };
}

/** The part of the centred model that is played in. Of a ground plane, that is only a margin round what stands on it. */
function areaOf({ subject, hasGroundPlane }: Site, scale: number): Box3 {
  const size = subject.getSize(new Vector3()).multiplyScalar(scale);
  if (hasGroundPlane) size.add(new Vector3(2 * PLANE_MARGIN, 0, 2 * PLANE_MARGIN)).max(LEAST_AREA);
  return new Box3().setFromCenterAndSize(new Vector3(), size);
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
