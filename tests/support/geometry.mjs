// Spheres and boxes in float64, on three.js's maths and sharing no code with the package.

import { Box3, Matrix4, Quaternion, Ray, Sphere, Vector3 } from 'three';

/** From the descriptor of a sphere, a box or an aabb with no scale or offset. */
export function solidOf({ type, radius = 0, size = [0, 0, 0], min, max, position, rotation = [0, 0, 0, 1] }) {
  const aabb = type === 'aabb' && new Box3(new Vector3(...min), new Vector3(...max));
  const centre = aabb ? aabb.getCenter(new Vector3()) : new Vector3(...position);
  const half = (aabb ? aabb.getSize(new Vector3()) : new Vector3(...size)).multiplyScalar(0.5);
  const toWorld = new Matrix4().compose(centre, new Quaternion(...rotation).normalize(), new Vector3(1, 1, 1));
  const axes = [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(toWorld, column));
  const local = new Box3(half.clone().negate(), half);
  const bounds = local.clone().applyMatrix4(toWorld).expandByScalar(radius);
  return {
    isSphere: type === 'sphere',
    centre,
    radius,
    half: half.toArray(),
    axes,
    local,
    toLocal: toWorld.clone().invert(),
    bounds,
  };
}

/** Positive if two solids are apart, and negative if they overlap by that much. */
function separation(a, b) {
  if (a.isSphere && !b.isSphere) return separation(b, a);
  if (b.isSphere) return a.local.distanceToPoint(b.centre.clone().applyMatrix4(a.toLocal)) - a.radius - b.radius;
  const crosses = a.axes.flatMap((u) => b.axes.map((v) => u.clone().cross(v))).filter((axis) => axis.length() > 1e-9);
  const reach = ({ axes, half }, axis) => axes.reduce((sum, own, i) => sum + Math.abs(own.dot(axis)) * half[i], 0);
  const apart = b.centre.clone().sub(a.centre);
  return Math.max(
    ...[...a.axes, ...b.axes, ...crosses].map(
      (axis) => (Math.abs(apart.dot(axis)) - reach(a, axis) - reach(b, axis)) / axis.length(),
    ),
  );
}

/** How far along a ray a solid begins, or Infinity. One that the ray starts in is skipped. */
export function entryDistance(solid, ray) {
  const local = new Ray().copy(ray).applyMatrix4(solid.toLocal);
  const shape = solid.isSphere ? new Sphere(new Vector3(), solid.radius) : solid.local;
  if (shape.containsPoint(local.origin)) return Number.POSITIVE_INFINITY;
  const point = local[solid.isSphere ? 'intersectSphere' : 'intersectBox'](shape, new Vector3());
  return point ? point.distanceTo(local.origin) : Number.POSITIVE_INFINITY;
}

/**
 * Tries every pair, and returns those on which a step's `pairs` are wrong by more than the tolerance.
 * The solid at index i has the id i + 1. Those from `moving` on are static.
 */
export function wrongPairs(pairs, solids, tolerance, moving = solids.length) {
  const reported = new Set();
  for (let i = 0; i < pairs.length; i += 2) reported.add((pairs[i] - 1) * solids.length + pairs[i + 1] - 1);
  const sides = Float64Array.from(
    solids.flatMap(({ bounds }) => [...bounds.min.clone().subScalar(tolerance), ...bounds.max]),
  );
  const wrong = [];
  for (let a = 0; a < moving; a++) {
    const [left, bottom, back, right, top, front] = sides.subarray(6 * a);
    for (let b = a + 1, at = 6 * b; b < solids.length; b++, at += 6) {
      if (
        sides[at] > right ||
        sides[at + 3] < left ||
        sides[at + 1] > top ||
        sides[at + 4] < bottom ||
        sides[at + 2] > front ||
        sides[at + 5] < back
      )
        continue;
      const gap = separation(solids[a], solids[b]);
      if (reported.delete(a * solids.length + b) ? gap > tolerance : gap <= 0) wrong.push({ a, b, gap });
    }
  }
  return [...wrong, ...[...reported].map((key) => ({ a: Math.floor(key / solids.length), b: key % solids.length }))];
}
