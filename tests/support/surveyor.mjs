// Judges an upright capsule's moves in a level, with three-mesh-bvh's geometry and none of ours.

import { Box3, DoubleSide, Line3, Ray, Vector3 } from 'three';
import { ExtendedTriangle, MeshBVH } from 'three-mesh-bvh';
import { CAPSULE, GAIT } from '../../bench/walkers.mjs';
import { meshOf, trianglesOf } from './meshes.mjs';

/** From the capsule's middle to a wall that it leans on, and to a floor that it stands on. */
const TO_WALL = CAPSULE.radius + GAIT.skin;
const TO_FLOOR = TO_WALL + CAPSULE.length / 2;
const REACH = new Vector3(TO_WALL, TO_FLOOR, TO_WALL).addScalar(GAIT.skin);
const [MILLIMETRE, ROUNDING, FLUSH] = [1e-3, 1e-4, 1e-5];
const DOWN = new Vector3(0, -1, 0);

export class Surveyor {
  /** How many moves each of the rules that apply only in places has judged. */
  judged = { level: 0, open: 0, wall: 0 };
  #tree;
  #triangles;

  constructor(geometry) {
    this.#tree = new MeshBVH(geometry.clone());
    this.#triangles = trianglesOf(meshOf(this.#tree.geometry)).map(({ a, b, c }) => {
      const triangle = new ExtendedTriangle(a, b, c);
      triangle.update();
      return Object.assign(triangle, { box: new Box3().setFromPoints([a, b, c]) });
    });
  }

  /** What is wrong with a move, if anything. */
  fault(from, wish, { position, grounded }) {
    const [to, wished] = [new Vector3().copy(position), from.clone().add(wish)];
    const near = this.#trianglesIn(new Box3().setFromPoints([from, to, wished]).expandByVector(REACH));
    if (near.some((triangle) => isWithin(triangle, to, CAPSULE.radius - MILLIMETRE))) return 'ends inside a triangle';
    if (this.#firstHit(from, to.clone().sub(from), from.distanceTo(to))) return 'passes through a triangle';
    if (wish.y > 0 || !this.#isOnLevelGround(to)) return undefined;
    this.judged.level++;
    if (!grounded) return 'is not grounded';
    const obstacles = near.filter(({ box }) => box.max.y > to.y - TO_FLOOR + FLUSH);
    return this.#isOnLevelGround(from) ? this.#lossOfSpeed(obstacles, to, wished.setY(to.y)) : undefined;
  }

  #lossOfSpeed(obstacles, to, wished) {
    const lost = wished.clone().sub(to);
    if (obstacles.length === 0) {
      this.judged.open++;
      return lost.length() > ROUNDING ? 'slows in the open' : undefined;
    }
    if (!isPressedToAFlatWall(obstacles, to, wished)) return undefined;
    this.judged.wall++;
    return lost.projectOnPlane(obstacles[0].plane.normal).length() > ROUNDING ? 'slows along a wall' : undefined;
  }

  #isOnLevelGround(middle) {
    const floor = this.#firstHit(middle, DOWN, TO_FLOOR + ROUNDING);
    return floor !== null && Math.abs(floor.face.normal.y) > 1 - 1e-9;
  }

  #firstHit(origin, direction, reach) {
    const ray = new Ray(origin, direction.clone().normalize());
    return reach > 0 ? this.#tree.raycastFirst(ray, DoubleSide, 0, reach) : null;
  }

  #trianglesIn(room) {
    const found = [];
    this.#tree.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(room),
      intersectsRange: (start, count) => void found.push(...this.#triangles.slice(start, start + count)),
    });
    return found.filter((triangle) => triangle.box.intersectsBox(room) && room.intersectsTriangle(triangle));
  }
}

/** Whether a triangle comes so near to the axis of a capsule. */
function isWithin(triangle, middle, distance) {
  const { plane } = triangle;
  const fromPlane = Math.abs(plane.distanceToPoint(middle)) - (Math.abs(plane.normal.y) * CAPSULE.length) / 2;
  const end = (side) => middle.clone().addScaledVector(DOWN, (side * CAPSULE.length) / 2);
  return fromPlane < distance && triangle.closestPointToSegment(new Line3(end(-1), end(1))) < distance;
}

/** On the wall's face, and not round its end. */
function isPressedToAFlatWall(triangles, middle, wished) {
  const [{ plane }] = triangles;
  const fromWall = (point) => Math.abs(plane.distanceToPoint(point));
  return (
    Math.abs(plane.normal.y) < 1e-6 &&
    triangles.every(({ points }) => points.every((corner) => fromWall(corner) < FLUSH)) &&
    fromWall(wished) <= TO_WALL &&
    fromWall(middle) > TO_WALL - ROUNDING &&
    triangles.some((triangle) => isWithin(triangle, middle, TO_WALL + ROUNDING))
  );
}
