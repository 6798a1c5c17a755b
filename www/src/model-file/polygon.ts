import { Quaternion, ShapeUtils, Vector2, Vector3 } from 'three';

/**
 * A fan of triangles covers a concave face wrongly: some of them fold over. This cuts such a face again, in place.
 * Where that takes fewer triangles, the rest are left with no area, so that later ones keep their numbers.
 */
export function recutIfFolded(fan: Float32Array): void {
  const outline = outlineOf(fan);
  const areas = outline.slice(2).map((corner, index) => areaOf(outline[0], outline[index + 1], corner));
  const normal = areas.reduce((sum, area) => sum.add(area), new Vector3()).normalize();
  if (areas.every((area) => area.dot(normal) >= 0)) return;

  const facingZ = new Quaternion().setFromUnitVectors(normal, new Vector3(0, 0, 1));
  const flat = outline.map((corner) => new Vector2().copy(corner.clone().applyQuaternion(facingZ)));
  const triangles = ShapeUtils.triangulateShape(flat, []).map((corners) => corners.map((index) => outline[index]));
  for (let index = 0; index < areas.length; index++) {
    const [a, b, c] = triangles[index] ?? [outline[0], outline[0], outline[0]];
    fan.set(areaOf(a, b, c).dot(normal) < 0 ? [...a, ...c, ...b] : [...a, ...b, ...c], 9 * index);
  }
}

/** The first triangle's corners, and the last corner of each other. */
function outlineOf(fan: Float32Array): Vector3[] {
  const outline = [0, 3].map((start) => new Vector3().fromArray(fan, start));
  for (let start = 6; start < fan.length; start += 9) outline.push(new Vector3().fromArray(fan, start));
  return outline;
}

/** Twice the area, along the normal. */
function areaOf(a: Vector3, b: Vector3, c: Vector3): Vector3 {
  return b.clone().sub(a).cross(c.clone().sub(a));
}
