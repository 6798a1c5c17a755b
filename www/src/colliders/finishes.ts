import { BackSide, DoubleSide, type MeshStandardMaterialParameters } from 'three';
import type { FinishName } from './shape-kind.ts';

export interface Finish {
  material?: MeshStandardMaterialParameters;
  mostOpacity?: number;
  /** How much of its colour it takes. */
  brightness?: number;
  /** It is large, so its centre says little about what is behind it. */
  isDrawnFirst?: boolean;
}

export const FINISHES: Record<FinishName, Finish> = {
  smooth: {},
  facets: { material: { flatShading: true } },
  /** Triangles with no inside, seen from both sides. */
  shell: { material: { flatShading: true, side: DoubleSide, shadowSide: BackSide } },
  /** See-through, and fading out by its vertex colours. */
  sheet: { material: { vertexColors: true, side: DoubleSide }, mostOpacity: 0.3, isDrawnFirst: true },
  /** A half-space's face and wall. They are dark, so that what stands on them stands out. */
  face: { material: { side: DoubleSide }, mostOpacity: 0.92, brightness: 0.15, isDrawnFirst: true },
  bulk: { material: { vertexColors: true }, mostOpacity: 0.92, brightness: 0.35, isDrawnFirst: true },
  /** The vertices alone, as points or as the ends of lines. */
  dots: {},
  wires: {},
};
