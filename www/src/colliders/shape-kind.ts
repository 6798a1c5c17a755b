import type { IconNode } from 'lucide';
import type { Placed, Shape } from 'sweepcast';
import type { BufferGeometry, Matrix4, Vector3 } from 'three';
import type { GeometryData } from './geometry-data.ts';
import type { SkinData } from './skin-data.ts';

export type Triple = [number, number, number];

/** A shape's fields, with vectors as plain arrays. A shape that is made of arrays has them as `geometry`. */
export type ShapeFields = Record<string, number | Triple | GeometryData>;

/** How a surface is drawn, as `finishes.ts` sets out. */
export type FinishName = 'smooth' | 'facets' | 'shell' | 'sheet' | 'face' | 'bulk' | 'dots' | 'wires';

/** Something to draw, built once. */
export interface Model {
  surface: BufferGeometry;
  /** The ends of each line in turn: x, y, z, x, y, z. */
  outline?: number[];
  /** `smooth` by default. */
  finish?: FinishName;
  /** What moves the surface, if it is animated. */
  skin?: SkinData;
  /** It was built for one collider's shape and scale, so it is freed with its view. */
  isTransient?: boolean;
}

export interface Part {
  model: Model;
  matrix: Matrix4;
}

/** Where a collider stands. */
export interface Pose {
  position: Vector3;
  scale: Vector3;
  offset: Vector3;
  /** Whether a scale is zero, where `scale` and `matrix` have a tiny one. */
  isFlattened: boolean;
  /** Takes a point of the shape to the world. */
  matrix: Matrix4;
}

/** All that the playground knows of one type of shape. Each file in `shapes/` exports one. */
export interface ShapeKind<Fields extends ShapeFields = ShapeFields> {
  type: Shape['type'];
  label: string;
  icon: IconNode;
  /** Its place in menus. */
  order: number;
  /** Whether it is made of triangles, and so has sides and may be solid or hollow. */
  hasTriangles?: boolean;
  /** What its picture does not tell, in a line that fits a phone. */
  remark?: string;
  /** A new one's fields. The inspector's rows and the scene file's keys follow from these. */
  initial: Fields;
  /** Rows for the inspector, about its `geometry`. */
  facts?(shape: Fields): [label: string, value: string][];
  /** How to draw it, in world space, before any `rounding`. */
  parts(shape: Fields, pose: Pose): Part[];
  /** For a shape that is larger than its picture: whether a point of it is drawn, and so can be clicked. */
  isDrawnAt?(shape: Fields, pose: Pose, point: Vector3): boolean;
  /** For the same: the part that is drawn, which is what a rectangle selects it by. */
  drawnPart?(shape: Fields, pose: Pose): Placed;
}

/** Infers the fields' type from `initial`. */
export function defineShape<Fields extends ShapeFields>(kind: ShapeKind<Fields>): ShapeKind<Fields> {
  return kind;
}
