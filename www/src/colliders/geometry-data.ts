// The lists of a shape that has some. They are never changed, so colliders and the history share them.

import type { Shape } from 'sweepcast';
import type { Rotation } from './entry.ts';
import type { ShapeFields, Triple } from './shape-kind.ts';
import type { SkinData } from './skin-data.ts';
import { exposedFaces } from './voxel-faces.ts';

export type HullData = Readonly<{ type: 'convex'; points: Float32Array }>;
export type MeshData = Readonly<{ type: 'mesh'; vertices: Float32Array; indices: Uint32Array }>;
export type HeightData = Readonly<{
  type: 'heightfield';
  heights: Float32Array;
  rows: number;
  columns: number;
  holes?: Uint8Array;
}>;
export type VoxelData = Readonly<{ type: 'voxels'; counts: Triple; cells: Uint8Array }>;
export type CloudData = Readonly<{ type: 'points'; vertices: Float32Array }>;
/** Every two vertices are a segment. */
export type LineData = Readonly<{ type: 'lines'; vertices: Float32Array }>;
export type CompoundData = Readonly<{ type: 'compound'; parts: CompoundPart[] }>;

export interface CompoundPart {
  type: Shape['type'];
  shape: ShapeFields;
  position: Triple;
  rotation: Rotation;
}

export type GeometryData =
  HullData | MeshData | HeightData | VoxelData | CloudData | LineData | CompoundData | SkinData;

/** In one model, and in all of a scene's geometries together. */
export const MOST_TRIANGLES = 1_000_000;
/** The package's own limit. */
export const MOST_COORDINATE = 1e9;
/** Each part of a compound is drawn by itself, which takes as long as this many triangles of a mesh. */
const TRIANGLES_OF_A_PART = 1000;
/** The most that a triangle of a mesh takes. */
const BYTES_OF_A_TRIANGLE = 48;

const counts = new WeakMap<GeometryData, number>();

/** What it counts as against a limit: the triangles that are drawn, or those that would take as much room. */
export function triangleCount(data: GeometryData): number {
  const count = counts.get(data) ?? Math.ceil(Math.max(drawnTriangles(data), bytesOf(data) / BYTES_OF_A_TRIANGLE));
  counts.set(data, count);
  return count;
}

function drawnTriangles(data: GeometryData): number {
  switch (data.type) {
    case 'convex':
      // A hull has fewer than two for each point.
      return (2 * data.points.length) / 3;
    case 'mesh':
    case 'skin':
      return data.indices.length / 3;
    case 'heightfield':
      return 2 * (data.rows - 1) * (data.columns - 1);
    case 'voxels':
      return 2 * exposedFaces(data, () => {});
    case 'points':
    case 'lines':
      return data.vertices.length / 3;
    case 'compound':
      return TRIANGLES_OF_A_PART * data.parts.length;
  }
}

function bytesOf(data: GeometryData): number {
  return Object.values(data).reduce<number>((sum, list) => sum + (ArrayBuffer.isView(list) ? list.byteLength : 0), 0);
}
