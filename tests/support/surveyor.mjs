// Judges an upright capsule's moves in a level, with three-mesh-bvh's geometry and none of ours.

import { Box3, DoubleSide, Line3, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { CAPSULE, GAIT } from '../../bench/walkers.mjs';

const HALF_HEIGHT = CAPSULE.length / 2 + CAPSULE.radius;
const STANDING = HALF_HEIGHT + GAIT.skin;
const MILLIMETRE = 1e-3;
const UP = new Vector3(0, 1, 0);

export class Surveyor {
  /** How many moves each of the rules that apply only in places has judged. */
  judged = { level: 0, open: 0, wall: 0 };
  #tree;

  constructor(geometry) {
    this.#tree = new MeshBVH(geometry.clone());
  }

  /** What is wrong with a move, if anything. */
  fault(from, wish, { position, grounded }) {
    const to = new Vector3().copy(position);
    const made = to.clone().sub(from);
    const reach = new Vector3(CAPSULE.radius, HALF_HEIGHT, CAPSULE.radius).addScalar(2 * GAIT.skin);
    const room = new Box3().setFromPoints([from, to, from.clone().add(wish)]).expandByVector(reach);
    const near = this.#trianglesIn(room, to);
    if (near.some(({ distance }) => distance < CAPSULE.radius - MILLIMETRE)) return 'ends inside a triangle';
    if (this.#firstHit(from, made, made.length())) return 'passes through a triangle';
    if (wish.y > 0 || !this.#isOnLevelGround(to)) return undefined;
    this.judged.level++;
    if (!grounded) return 'is not grounded';
    const obstacles = near.filter(({ top }) => top > to.y - STANDING + 1e-5);
    return this.#isOnLevelGround(from) ? this.#lossOfSpeed(obstacles, made.sub(wish).setY(0)) : undefined;
  }

  #lossOfSpeed(obstacles, lost) {
    if (obstacles.length === 0) {
      this.judged.open++;
      return lost.length() > 1e-4 ? 'slows in the open' : undefined;
    }
    const [{ plane }] = obstacles;
    const isInWall = ({ corners }) => corners.every((corner) => Math.abs(plane.distanceToPoint(corner)) < 1e-5);
    const isTouched = obstacles.some(({ distance }) => distance < CAPSULE.radius + GAIT.skin + 1e-4);
    const isFacing = obstacles.every(
      ({ distance, away }) => distance > 0.32 || away > CAPSULE.radius + GAIT.skin - 1e-4,
    );
    if (Math.abs(plane.normal.y) > 1e-6 || !obstacles.every(isInWall) || !isTouched || !isFacing) return undefined;
    if (Math.abs(plane.distanceToPoint(obstacles[0].centre.clone().sub(lost))) > CAPSULE.radius + GAIT.skin)
      return undefined;
    this.judged.wall++;
    return lost.projectOnPlane(plane.normal).length() > 1e-4 ? 'slows along a wall' : undefined;
  }

  #isOnLevelGround(centre) {
    const floor = this.#firstHit(centre, UP.clone().negate(), STANDING + 1e-4);
    return floor !== null && Math.abs(floor.face.normal.y) > 1 - 1e-9;
  }

  #firstHit(origin, direction, reach) {
    return reach > 0
      ? this.#tree.raycastFirst(new Ray(origin, direction.clone().normalize()), DoubleSide, 0, reach)
      : null;
  }

  /** With their distances from the axis of a capsule. */
  #trianglesIn(box, centre) {
    const axis = new Line3(...[-0.5, 0.5].map((end) => centre.clone().addScaledVector(UP, end * CAPSULE.length)));
    const found = [];
    this.#tree.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(box),
      intersectsTriangle: (triangle) => {
        if (!box.intersectsTriangle(triangle)) return;
        triangle.update();
        const corners = triangle.points.map((corner) => corner.clone());
        const top = Math.max(...corners.map(({ y }) => y));
        const plane = triangle.plane.clone();
        found.push({
          corners,
          top,
          plane,
          centre,
          away: Math.abs(plane.distanceToPoint(centre)),
          distance: triangle.closestPointToSegment(axis),
        });
      },
    });
    return found;
  }
}
