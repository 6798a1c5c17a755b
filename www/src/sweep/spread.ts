// The package tells which axis it swept, but not why. This repeats the measure of `src/sweep_and_prune/sample.rs`.

import { type Box3, Vector3 } from 'three';

/**
 * For each axis, the interquartile range of the centres, divided by a typical size. The package sweeps the axis with the
 * highest. It measures only a sample of a crowd of more than 48, so this is exact only up to that number.
 */
export function spreadsOf(bounds: Box3[]): number[] {
  const centres = bounds.map((box) => box.getCenter(new Vector3()));
  const sizes = bounds.map((box) => box.getSize(new Vector3()));
  const onEachAxis = (vectors: Vector3[]) => [0, 1, 2].map((axis) => vectors.map((one) => one.getComponent(axis)));
  const typicalSizes = onEachAxis(sizes).map(roughGeometricMean);
  const meanSize = typicalSizes.reduce((sum, size) => sum + size) / 3;
  return onEachAxis(centres).map((places, axis) => interquartileRange(places) / (typicalSizes[axis] + meanSize));
}

function interquartileRange(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  const quarter = Math.floor(sorted.length / 4);
  return sorted[sorted.length - 1 - quarter] - sorted[quarter];
}

/** A float's bits stand in for its logarithm, as they do in the package. The true mean would break near ties differently. */
function roughGeometricMean(values: number[]): number {
  const bits = new Uint32Array(Float32Array.from(values).buffer);
  const mean = bits.reduce((sum, word) => sum + word) / bits.length;
  return new Float32Array(Uint32Array.of(mean).buffer)[0];
}
