// Colliders are float32, which has 7 digits. A survey's coordinates spend them all on where the model is, and leave none
// for its details, so such a model is moved to the origin while it is still float64.

import { Box3, Vector3 } from 'three';
import type { Triple } from '../colliders/shape-kind.ts';

/** In units, or in lengths of a model that is smaller than one unit. Here a float32 has steps of a thousandth. */
const FAR = 10_000;

/** A round point near the model's centre, if the model is far from the origin. Nine numbers make a triangle. */
export function originFor(corners: Float32Array | Float64Array): Triple | undefined {
  const bounds = new Box3().setFromArray(corners);
  const centre = bounds.getCenter(new Vector3()).toArray();
  const distance = Math.max(...centre.map(Math.abs));
  // Rounding may already have shrunk a small model to a point.
  const size = Math.max(...bounds.getSize(new Vector3()), distance * 1e-7);
  if (!(distance > size && distance > FAR * Math.min(size, 1))) return undefined;
  const exponent = Math.floor(Math.log10(size));
  const round = (value: number) => Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
  return centre.map((value) => (Math.abs(value) > size ? round(value) : 0)) as Triple;
}

/** The number of triangles that have two corners at one point. Rounding adds to it in a model that is too wide for any origin. */
export function pinchedCount(corners: Float32Array | Float64Array): number {
  const isSame = (a: number, b: number) => [0, 1, 2].every((axis) => corners[a + axis] === corners[b + axis]);
  let total = 0;
  for (let at = 0; at < corners.length; at += 9) {
    if (isSame(at, at + 3) || isSame(at + 3, at + 6) || isSame(at, at + 6)) total++;
  }
  return total;
}
