// The arrays of a hull, a mesh or a heightfield. They are never changed, so colliders and the history share them.

export type HullData = Readonly<{ type: 'convex'; points: Float32Array }>;
export type MeshData = Readonly<{ type: 'mesh'; vertices: Float32Array; indices: Uint32Array }>;
export type HeightData = Readonly<{ type: 'heightfield'; heights: Float32Array; rows: number; columns: number }>;
export type GeometryData = HullData | MeshData | HeightData;

/** In one model, and in all of a scene's geometries together. */
export const MOST_TRIANGLES = 1_000_000;
/** The package's own limit. */
export const MOST_COORDINATE = 1e9;

/** What it counts as against a limit. A hull has fewer than two for each point. */
export function triangleCount(data: GeometryData): number {
  switch (data.type) {
    case 'convex':
      return (2 * data.points.length) / 3;
    case 'mesh':
      // Vertices that no triangle uses take room too.
      return Math.max(data.indices.length / 3, Math.ceil(data.vertices.length / 9));
    case 'heightfield':
      return 2 * (data.rows - 1) * (data.columns - 1);
  }
}
