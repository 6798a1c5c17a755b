// Shapes that know their own extremes in float64, on three.js's maths. Each holds its own origin.

import { Quaternion, Vector3 } from 'three';

const vector = (numbers) => new Vector3(...numbers);
const farthestOf = (points) => (way) => points.reduce((best, point) => (point.dot(way) > best.dot(way) ? point : best));
const flatList = (points) => points.flatMap((point) => point.toArray());
const cornersOf = (triangles, points) => triangles.map((indices) => indices.map((index) => points[index]));

/** Each takes half its size along each axis, and a way to choose among the points of a face that tie. */
const MAKERS = {
  sphere: ({ x }) => [{ radius: x }, (way) => way.clone().setLength(x)],
  box: (half, side) => [{ size: half.clone().multiplyScalar(2) }, (way) => corner(half, way, side)],
  aabb: (half, side) => [{ min: half.clone().negate(), max: half }, (way) => corner(half, way, side)],
  segment: ({ y }, side) => [{ start: [0, -y, 0], end: [0, y, 0] }, (way) => new Vector3(0, y * side(way.y), 0)],
  capsule: ({ x, y }, side) => [
    { radius: x, length: 2 * y },
    (way) => new Vector3(0, y * side(way.y), 0).addScaledVector(way.clone().normalize(), x),
  ],
  cylinder: ({ x, y }, side) => [
    { radius: x, height: 2 * y },
    (way) => new Vector3(way.x, 0, way.z).setLength(x).setY(y * side(way.y)),
  ],
  convex(half, _, random) {
    const some = Array.from({ length: random.pick([3, 6, 60]) }, () => vector(random.vector(-1, 1)).multiply(half));
    const points = some.flatMap((point) => [point, point.clone().negate()]);
    return [{ points: flatList(points) }, farthestOf(points)];
  },
  mesh(half, _, random) {
    const rim = [0, 1, 2, 3, 4].map((i) => [Math.cos(1.25 * i), random.between(-1, 1), Math.sin(1.25 * i)]);
    const points = [[0, 0, 0], ...rim].map((point) => vector(point).multiply(half));
    const indices = rim.map((_, i) => [0, i + 1, ((i + 1) % 5) + 1]);
    return [{ vertices: flatList(points), indices: indices.flat() }, farthestOf(points), cornersOf(indices, points)];
  },
  heightfield(half, _, random) {
    const heights = Array.from({ length: 9 }, (_, i) => (i === 4 ? 0 : random.between(-1, 1)));
    const points = heights.map((y, i) => new Vector3((i % 3) - 1, y, Math.floor(i / 3) - 1).multiply(half));
    const indices = [0, 1, 3, 4].flatMap((i) => [
      [i, i + 3, i + 1],
      [i + 1, i + 3, i + 4],
    ]);
    const fields = { heights, rows: 3, columns: 3, size: [2 * half.x, half.y, 2 * half.z] };
    return [fields, farthestOf(points), cornersOf(indices, points)];
  },
  // These have an extreme only towards their own +y.
  plane: (half, side) => [{ normal: [0, 1, 0], distance: 0 }, (way) => corner(half, way, side).setY(0)],
  halfspace: (half, side) => MAKERS.plane(half, side),
  ray: () => [{ origin: [0, 0, 0], direction: [0, -1, 0] }, () => new Vector3()],
};

const corner = (half, way, side) => vector(way.toArray().map(side)).multiply(half);

export const TYPES = Object.keys(MAKERS);
export const UNBOUNDED = ['plane', 'halfspace', 'ray'];
export const SURFACES = ['mesh', 'heightfield'];

export class Body {
  position = new Vector3();
  rotation = new Quaternion();
  mirror = 1;

  /** A flat one has no height. */
  constructor(random, type, size, isFlat) {
    const half = vector(random.vector(0.2, 0.5)).multiplyScalar(size);
    if (isFlat) half.y = 0;
    const side = (along) => Math.sign(along) || random.between(-1, 1);
    const [fields, extreme, corners] = MAKERS[type](half, side, random);
    Object.assign(this, { type, fields, extreme, corners, isFlat });
  }

  get isConvex() {
    return ![...UNBOUNDED, ...SURFACES].includes(this.type);
  }

  /** Each triangle of a surface, as a convex body in the same pose. */
  get triangles() {
    return this.corners.map((points) => this.with({ type: 'convex', fields: { points: flatList(points) } }));
  }

  get collider() {
    const { type, fields, position, rotation, mirror } = this;
    return { type, ...fields, position, rotation: rotation.toArray(), scale: [mirror, 1, 1] };
  }

  farthest(direction) {
    const scale = new Vector3(this.mirror, 1, 1);
    const way = direction.clone().applyQuaternion(this.rotation.clone().conjugate()).multiply(scale);
    const tidied = vector(way.toArray().map((part) => (Math.abs(part) < 1e-12 ? 0 : part)));
    return this.extreme(tidied).clone().multiply(scale).applyQuaternion(this.rotation).add(this.position);
  }

  with(changes) {
    return Object.assign(Object.create(Body.prototype), this, changes);
  }

  shifted(direction, length) {
    return this.with({ position: this.position.clone().addScaledVector(direction, length) });
  }
}

/** Mirrors across x if `mirror` is −1, then turns, then moves. */
export class Motion {
  constructor(mirror, turn, shift) {
    Object.assign(this, { mirror, turn, shift });
  }

  direction({ x, y, z }) {
    return new Vector3(this.mirror * x, y, z).applyQuaternion(this.turn);
  }

  point(point) {
    return this.direction(point).add(this.shift);
  }

  body(body) {
    const { x, y, z, w } = body.rotation;
    const rotation = new Quaternion(x, this.mirror * y, this.mirror * z, w).premultiply(this.turn);
    return body.with({ position: this.point(body.position), rotation, mirror: body.mirror * this.mirror });
  }
}
