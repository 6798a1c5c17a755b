// Geometry without a world.

import { ask, Question } from '#core';
import { flag, or } from './check.js';
import { descriptor, writePlaced } from './descriptors.js';
import { begin } from './message.js';
import { queryOptions, writeCamera, writeRay, writeScreenPoint } from './queries.js';
import { checked } from './refusal.js';
import { checkOut, readHit, readVec3 } from './results.js';
import { writeShape } from './shapes.js';
import { SharedGeometry } from './shared-geometry.js';
import { reply } from './staging.js';
import type { Camera, Geometry, Hit, Placed, RayOptions, Shape, Vec3, Vec3Like } from './types.js';

/**
 * A shape built once and shared by any number of colliders and worlds. It lives while any of them uses it.
 * Only the shape is taken: each collider has its own transform and offset.
 */
export function createGeometry(shape: Shape): Geometry {
  writeShape(begin(), descriptor(shape, 'shape')).send();
  return new SharedGeometry((shared) => shared.read());
}

/** Whether a point lies in or on a shape. */
export function contains(shape: Placed, point: Vec3Like): boolean {
  writePlaced(begin(), shape, 'shape').vec3(point, 'point').send();
  return checked(ask(Question.Contains)) > 0;
}

/** The point of a shape nearest to `point`. One inside a solid is its own answer, unless `surface` is true. */
export function closestPoint(shape: Placed, point: Vec3Like, options?: { surface?: boolean }): Vec3 {
  const surface = flag(or(queryOptions(options).surface, false), 'surface');
  writePlaced(begin(), shape, 'shape').vec3(point, 'point').put(surface).send();
  checked(ask(Question.ClosestPoint));
  return readVec3(reply(), 0);
}

/** Whether two shapes touch, by the test that a step uses. */
export function intersects(a: Placed, b: Placed): boolean {
  writePlaced(writePlaced(begin(), a, 'a', 'a.'), b, 'b', 'b.').send();
  return checked(ask(Question.Intersects)) > 0;
}

/** Where a ray first meets a shape, or null if it misses. The direction may have any length. */
export function raycast(
  shape: Placed,
  origin: Vec3Like,
  direction: Vec3Like,
  options?: RayOptions,
): Omit<Hit, 'id'> | null {
  writeRay(writePlaced(begin(), shape, 'shape'), origin, direction, options).send();
  if (!checked(ask(Question.Raycast))) return null;
  const { id: _, ...hit } = readHit(reply(), 0);
  return hit;
}

/** The ray through a screen point. It starts on the near plane, and its direction has length 1. */
export function screenRay(x: number, y: number, camera: Camera): { origin: Vec3; direction: Vec3 } {
  writeCamera(writeScreenPoint(begin(), x, y), camera).send();
  checked(ask(Question.ScreenRay));
  return { origin: readVec3(reply(), 0), direction: readVec3(reply(), 3) };
}

/**
 * Where a point of the world is on the screen. The result's z is the depth buffer's value: from the viewport's
 * `minDepth` to its `maxDepth` between the near and far planes, and outside that range elsewhere.
 */
export function project<V extends Vec3 = Vec3>(worldPoint: Vec3Like, camera: Camera, out?: V): NoInfer<V> {
  checkOut(out);
  writeCamera(begin(), camera).vec3(worldPoint, 'worldPoint').send();
  checked(ask(Question.Project));
  return readVec3(reply(), 0, out);
}

/** The point of the world at a screen point, whose z is the depth buffer's value. The inverse of `project`. */
export function unproject<V extends Vec3 = Vec3>(screenPoint: Vec3Like, camera: Camera, out?: V): NoInfer<V> {
  checkOut(out);
  writeCamera(begin(), camera).vec3(screenPoint, 'screenPoint').send();
  checked(ask(Question.Unproject));
  return readVec3(reply(), 0, out);
}
