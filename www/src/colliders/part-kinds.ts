import box from '../shapes/box.ts';
import capsule from '../shapes/capsule.ts';
import cone from '../shapes/cone.ts';
import cylinder from '../shapes/cylinder.ts';
import ellipsoid from '../shapes/ellipsoid.ts';
import sphere from '../shapes/sphere.ts';
import type { ShapeKind } from './shape-kind.ts';

/** What a compound in the playground may be made of. The catalogue is not ready while it loads the compound's file. */
export const PART_KINDS: ShapeKind[] = [sphere, box, capsule, cylinder, cone, ellipsoid];
