// What reading a model file gives.

import type { MeshData } from '../colliders/geometry-data.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import type { SkinData } from '../colliders/skin-data.ts';

export interface Remarks {
  /** The point of the file's coordinates that is now at 0, 0, 0. Absent unless the model was recentred. */
  origin?: Triple;
  /** How many triangles lost their area because the model is too wide for float32. Absent if none did. */
  collapsed?: number;
  /** Why an animation that was asked for is left out, in words that can follow a colon. */
  whyStill?: string;
}

/** What the reader of a format finds. */
export interface Contents extends Remarks {
  /** Nine numbers for each triangle, in the default pose. */
  corners: Float32Array;
  skin?: SkinData;
}

export type StillModel = MeshData & Remarks;
export type Model = (MeshData | SkinData) & Remarks;

export interface ModelOptions<Animated extends boolean = boolean> {
  /** Whether a model that moves is read as a skin. Otherwise every model is one mesh, in its default pose. */
  animated?: Animated;
  /** Words in the name of the clip to play, the best first. The file's first clip plays if none is found. */
  clipWords?: string[];
}

export type ModelFor<Animated extends boolean> = Animated extends true ? Model : StillModel;
