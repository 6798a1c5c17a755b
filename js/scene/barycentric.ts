import type { Hit, Vec3 } from 'sweepcast/slim';

type Triple = [number, number, number];

/** The weights of a triangle's corners at a hit. The corners are in the space that `matrix` takes to the world. */
export function barycentricOf(hit: Hit, corners: readonly Vec3[], matrix: ArrayLike<number>): Triple {
  if (hit.barycentric) return tripleOf(hit.barycentric);
  const point = tripleOf(hit.point);
  // The corners go to the world, because the matrix of a flattened mesh has no inverse.
  const [a, b, c] = corners.map(({ x, y, z }) =>
    point.map((from, row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row] - from),
  );
  const areas = [cross(b, c), cross(c, a), cross(a, b)];
  const normal = point.map((_, axis) => areas[0][axis] + areas[1][axis] + areas[2][axis]);
  const total = dot(normal, normal);
  return areas.map((area) => (total > 0 ? dot(area, normal) / total : 1 / 3)) as Triple;
}

function tripleOf({ x, y, z }: Vec3): Triple {
  return [x, y, z];
}

function cross(a: number[], b: number[]): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

function dot(a: number[], b: number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
