// The functions that need no world.

import { withBytes } from './bytes.js';
import * as call from './generated/messages.js';
import { plainCamera, queryOptions } from './keys.js';
import { checkOutVector, toHit, toPoint } from './results.js';
import { placed } from './shapes.js';
import { SharedGeometry } from './shared-geometry.js';
import type { Camera, Geometry, Hit, Placed, RayOptions, Shape, Vec3, Vec3Like, Vec3Out } from './types.js';

/**
 * Builds a shape once, for any number of colliders and worlds to share. It stays in memory while any of them uses it.
 * A transform or an offset in `shape` is ignored, because each collider has its own.
 */
export function createGeometry(shape: Shape): Geometry {
  const fields = placed(shape, 'shape');
  return new SharedGeometry((handle) => call.build(handle, { shape: fields }));
}

/** Opens the bytes of `Geometry.toBytes`, from this release or an earlier one. Any other bytes are refused. */
export function geometryFromBytes(bytes: Uint8Array | ArrayBuffer): Geometry {
  return withBytes(bytes, (blob) => new SharedGeometry((handle) => call.readGeometry(handle, { bytes: blob })));
}

/** Whether a point lies inside a shape or on its surface. */
export function contains(shape: Placed, point: Vec3Like): boolean {
  return call.contains({ shape: placed(shape, 'shape'), point });
}

/**
 * The point of a shape that is nearest to `point`. A point inside a solid is returned as it is, unless `surface` is
 * true.
 */
export function closestPoint(shape: Placed, point: Vec3Like, options?: { surface?: boolean }): Vec3 {
  return toPoint(call.closestPoint({ shape: placed(shape, 'shape'), point, options: queryOptions(options) }));
}

/** Whether two shapes touch, by the same test as a step uses. */
export function intersects(a: Placed, b: Placed): boolean {
  return call.intersects({ a: placed(a, 'a', 'a.'), b: placed(b, 'b', 'b.') });
}

/** Where a ray first hits a shape, or null if it misses. The direction may have any length. */
export function raycast(
  shape: Placed,
  origin: Vec3Like,
  direction: Vec3Like,
  options?: RayOptions,
): Omit<Hit, 'id'> | null {
  const request = { shape: placed(shape, 'shape'), origin, direction, options: queryOptions(options) };
  const found = toHit(call.raycastShape(request));
  if (!found) return null;
  const { id: _, ...hit } = found;
  return hit;
}

/** The ray through a screen point. It starts on the near plane, and its direction has length 1. */
export function screenRay(x: number, y: number, camera: Camera): { origin: Vec3; direction: Vec3 } {
  return call.readScreenRay(call.getScreenRay({ x, y, camera: plainCamera(camera) }));
}

/**
 * Projects a world point onto the screen. The result's z is the value in the depth buffer. It runs from the viewport's
 * `minDepth` to its `maxDepth` between the near and far planes, and is outside that range elsewhere.
 */
export function project<V extends Vec3Out = Vec3>(worldPoint: Vec3Like, camera: Camera, out?: V): NoInfer<V> {
  checkOutVector(out);
  return toPoint(call.project({ worldPoint, camera: plainCamera(camera) }), out);
}

/** The inverse of `project`: the world point at a screen point, whose z is the value in the depth buffer. */
export function unproject<V extends Vec3Out = Vec3>(screenPoint: Vec3Like, camera: Camera, out?: V): NoInfer<V> {
  checkOutVector(out);
  return toPoint(call.unproject({ screenPoint, camera: plainCamera(camera) }), out);
}
