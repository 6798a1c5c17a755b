// A walled yard of finely divided props, which is the hardest place for a character with flat sides.

import { BoxGeometry, IcosahedronGeometry, Vector3 } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

/** An icosahedron with this detail has 20 × 50² = 50,000 triangles. At a radius of 1, their sides are about 2.4 cm. */
const DETAIL = 49;
const [SIDE, WALL_HEIGHT] = [16, 4];

/** @param {Vector3} point On the unit sphere. */
const lumpy = (point) => point.multiplyScalar(1 + 0.05 * Math.sin(5 * point.x) * Math.sin(7 * point.y + 4 * point.z));

/** Nine boulders, sunk to different depths: some are walked over, and some are walked round. */
export function boulderYard() {
  const bare = (/** @type {import('three').BufferGeometry} */ geometry) =>
    mergeVertices(geometry.deleteAttribute('normal').deleteAttribute('uv'), 1e-5);
  const [boulder, point] = [bare(new IcosahedronGeometry(1, DETAIL)), new Vector3()];
  const { position } = boulder.attributes;
  for (let i = 0; i < position.count; i++)
    position.setXYZ(i, ...lumpy(point.fromBufferAttribute(position, i)).toArray());
  const boulders = Array.from({ length: 9 }, (_, i) =>
    boulder.clone().translate(5 * ((i % 3) - 1), 0.15 * i - 0.8, 5 * (Math.floor(i / 3) - 1)),
  );
  // The mirror turns the box inside out, so that its floor faces up.
  const yard = bare(new BoxGeometry(SIDE, WALL_HEIGHT, SIDE)).scale(-1, 1, 1);
  return mergeGeometries([yard.translate(0, WALL_HEIGHT / 2, 0), ...boulders]);
}
