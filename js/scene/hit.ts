import type { Hit, Vec3 } from 'sweepcast/slim';
import { invalid, isRecord } from './check.js';

/** A copy of a hit in which every vector has `x`, `y` and `z`. The caller's `out` may have held lists. */
export function plainHit(hit: Hit): Hit {
  const { id, distance, point, normal, triangle, part, bone, barycentric } = isRecord(hit) ? hit : ({} as Hit);
  if (typeof id !== 'number' || !point || !normal) throw invalid('hit must be a hit that a query returned');
  const vectors = { point: named(point), normal: named(normal), barycentric: barycentric && named(barycentric) };
  return { id, distance, triangle, part, bone, ...vectors };
}

function named(vector: Vec3): Vec3 {
  if (vector.x !== undefined) return vector;
  const list = vector as Vec3 & ArrayLike<number>;
  return { x: list[0], y: list[1], z: list[2] };
}
