import type { IconNode } from 'lucide';
import type { Shape } from 'sweepcast';
import type { BufferGeometry, Matrix4, Vector3 } from 'three';

export type Triple = [number, number, number];

/** A shape's fields, with vectors as plain arrays. */
export type ShapeFields = Record<string, number | Triple>;

/** Something to draw, built once at unit size. */
export interface Model {
  surface: BufferGeometry;
  /** The ends of each line in turn: x, y, z, x, y, z. */
  outline?: number[];
  /** A see-through surface that fades out by its vertex colours. */
  isSheet?: boolean;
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
  /** What its picture does not tell, in a line that fits a phone. */
  remark?: string;
  /** A new one's fields. The inspector's rows and the scene file's keys follow from these. */
  initial: Fields;
  /** How to draw it, in world space. The models must be the same every time. */
  parts(shape: Fields, pose: Pose): Part[];
  /** For a shape that is larger than its picture: whether a point of it is drawn, and so can be clicked. */
  isDrawnAt?(shape: Fields, pose: Pose, point: Vector3): boolean;
}

/** Infers the fields' type from `initial`. */
export function defineShape<Fields extends ShapeFields>(kind: ShapeKind<Fields>): ShapeKind<Fields> {
  return kind;
}
