// Meshes to test with, and the same triangles as three.js sees them.

import { Matrix4, Quaternion, Triangle, Vector3 } from 'three';

/** From −1 to 1, facing out. Its faces, of two triangles each, are −x, +x, −y, +y, −z and +z. */
export const CUBE = {
  type: 'mesh',
  vertices: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 1 : -1))),
  indices: [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
};

export const meshOf = ({ attributes, index }) => ({
  type: 'mesh',
  vertices: attributes.position.array,
  indices: index?.array,
});

/** In world space, in the mesh's order. */
export function trianglesOf({ vertices, indices }, matrix = new Matrix4()) {
  const corner = (at) => new Vector3().fromArray(vertices, 3 * (indices?.[at] ?? at)).applyMatrix4(matrix);
  const length = indices ? indices.length / 3 : vertices.length / 9;
  return Array.from({ length }, (_, i) => new Triangle(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)));
}

/** One matrix of each kind, by name, all with the same random turn and place. */
export function matricesFrom(random) {
  const turned = new Matrix4()
    .makeRotationFromQuaternion(new Quaternion(...random.rotation()).normalize())
    .setPosition(...random.vector(-3, 3));
  const scaled = (...scale) => turned.clone().scale(new Vector3(...scale));
  const shear = new Matrix4().makeShear(0.6, 0, 0.2, -0.4, 0, 0.3);
  return {
    unmoved: new Matrix4(),
    turned,
    stretched: scaled(3, 0.5, 1.2),
    mirrored: scaled(1.5, -1, 0.7),
    sheared: scaled(1, 2, 1).multiply(shear),
    'sheared and mirrored': scaled(1, 1, -2).multiply(shear),
  };
}
