import { Matrix4 } from 'three';

export const IDENTITY = new Matrix4().elements;

/** The clip depths of the near and far planes. */
export const DEPTHS = {
  'negative-one-to-one': [-1, 1],
  'zero-to-one': [0, 1],
  'one-to-negative-one': [1, -1],
  'one-to-zero': [1, 0],
};

const viewport = { width: 200, height: 200 };

/** A square 90° view down −z. `far` may be infinite. */
export function perspective({ near = 1, far = 100, depth = 'negative-one-to-one', view = IDENTITY } = {}) {
  const [atNear, atFar] = DEPTHS[depth];
  const slope = (atNear - atFar) / (1 / near - 1 / far);
  const projection = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, slope / far - atFar, -1, 0, 0, slope, 0];
  return { view, projection, viewport, depth };
}

/** Sees ±10, down −z. */
export function orthographic({ near = -100, far = 100, depth = 'negative-one-to-one', view = IDENTITY } = {}) {
  const [atNear, atFar] = DEPTHS[depth];
  const slope = (atFar - atNear) / (far - near);
  const projection = [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -slope, 0, 0, 0, atNear - slope * near, 1];
  return { view, projection, viewport, depth };
}
