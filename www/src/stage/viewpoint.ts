import type { Triple } from '../colliders/shape-kind.ts';

export const PROJECTIONS = ['perspective', 'orthographic'] as const;

export type Projection = (typeof PROJECTIONS)[number];

/** An orthographic camera shows as much round its target as a perspective one in the same place. */
export interface Viewpoint {
  projection: Projection;
  position: Triple;
  target: Triple;
}
