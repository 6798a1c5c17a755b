// The models that several shapes are drawn from, and ways to place them.

import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  EdgesGeometry,
  Matrix4,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import type { Model, Part } from './shape-kind.ts';

export const UP = new Vector3(0, 1, 0);
/** Steps of this angle spread points evenly round a circle, however many there are. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const CIRCLE_STEPS = 64;
/** Segments and rays have no thickness, and are drawn with this radius. */
const ROD_RADIUS = 0.03;

/** The outline of a unit circle round an axis. */
export function circle(axis: 0 | 1 | 2): number[] {
  return Array.from({ length: 2 * CIRCLE_STEPS }, (_, end) => {
    const angle = (2 * Math.PI * Math.ceil(end / 2)) / CIRCLE_STEPS;
    const point = [Math.cos(angle), Math.sin(angle)];
    point.splice(axis, 0, 0);
    return point;
  }).flat();
}

export const CUBE_EDGES = [...new EdgesGeometry(new BoxGeometry()).attributes.position.array];
export const CUBE: Model = { surface: new BoxGeometry(), outline: CUBE_EDGES };

export const BALL: Model = {
  surface: new SphereGeometry(1, 48, 32),
  outline: [...circle(0), ...circle(1), ...circle(2)],
};
const ROD: Model = { surface: new CylinderGeometry(1, 1, 1, 12).translate(0, 0.5, 0) };
const ARROWHEAD: Model = { surface: new ConeGeometry(1, 3, 20) };

export function ball(centre: Vector3, radius: number): Part {
  return { model: BALL, matrix: new Matrix4().compose(centre, new Quaternion(), new Vector3().setScalar(radius)) };
}

/** The bead that marks where a rod ends. */
export function bead(centre: Vector3): Part {
  return ball(centre, 3 * ROD_RADIUS);
}

export function rod(start: Vector3, end: Vector3): Part {
  const span = end.clone().sub(start);
  return { model: ROD, matrix: aimed(start, span, new Vector3(ROD_RADIUS, span.length(), ROD_RADIUS)) };
}

export function arrowhead(at: Vector3, direction: Vector3): Part {
  return { model: ARROWHEAD, matrix: aimed(at, direction, new Vector3().setScalar(3.5 * ROD_RADIUS)) };
}

/** Scales a model, turns its y axis along `direction`, and moves it to `origin`. */
export function aimed(origin: Vector3, direction: Vector3, scale: Vector3): Matrix4 {
  return new Matrix4().compose(origin, new Quaternion().setFromUnitVectors(UP, direction.clone().normalize()), scale);
}

export function largestScale({ x, y, z }: Vector3): number {
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
}

/** A model that is scaled quite flat has no normals left to light it by. */
export function visibleScale(scale: Vector3): Vector3 {
  return new Vector3().fromArray(scale.toArray().map((factor) => factor || 1e-5));
}
