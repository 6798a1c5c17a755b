// Pictures of shapes, worked out with three.js and plane geometry, to judge the picks that go by the screen.

import { Matrix4, Quaternion, SphereGeometry, TorusGeometry, Vector3 } from 'three';
import { DEPTHS, orthographic, perspective } from './cameras.mjs';
import { xyz } from './checks.mjs';

/** Each kind of camera with each depth convention in turn, looking at the origin from 12 away. */
export function cameraFor(seed, { vector }) {
  const eye = new Vector3(...vector(-1, 1)).setLength(12);
  const view = new Matrix4()
    .lookAt(eye, new Vector3(), new Vector3(0, 1, 0))
    .setPosition(eye)
    .invert().elements;
  const depth = Object.keys(DEPTHS)[seed % 4];
  const camera =
    seed & 4 ? orthographic({ near: 0, depth, view }) : perspective({ far: seed & 8 ? Infinity : 100, depth, view });
  return { ...camera, viewport: { x: 10, y: 20, width: 400, height: 300 } };
}

export function onScreen(point, { view, projection, viewport }) {
  const { x, y } = new Vector3(...xyz(point))
    .applyMatrix4(new Matrix4().fromArray(view))
    .applyMatrix4(new Matrix4().fromArray(projection));
  return [viewport.x + ((x + 1) / 2) * viewport.width, viewport.y + ((1 - y) / 2) * viewport.height];
}

export const rowsOf = (flat, width) =>
  Array.from({ length: flat.length / width }, (_, at) => [...flat.slice(at * width, (at + 1) * width)]);
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
export const sidesOf = (polygon) => polygon.map((corner, at) => [corner, polygon[(at + 1) % polygon.length]]);

export function hullOf(points) {
  const half = (sorted) => {
    const chain = [];
    for (const point of sorted) {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return points.length < 3 ? points : [...half(sorted), ...half(sorted.toReversed())];
}

export function toSegment(point, [a, b]) {
  const along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / apart(a, b) ** 2;
  const share = Math.min(Math.max(along || 0, 0), 1);
  return apart(
    point,
    [0, 1].map((axis) => a[axis] + share * (b[axis] - a[axis])),
  );
}

/** By the even-odd rule. */
export const isInside = (point, polygon) =>
  sidesOf(polygon).filter(([a, b]) => a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0 === b[1] > a[1])
    .length %
    2 ===
  1;

export const gapTo = (point, hull) =>
  isInside(point, hull) ? 0 : Math.min(...sidesOf(hull).map((side) => toSegment(point, side)));

export const cross = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;

const BALL = rowsOf(new SphereGeometry(1, 96, 48).attributes.position.array, 3);
const ring = (radius, y) =>
  Array.from({ length: 200 }, (_, at) => [
    radius * Math.cos((at * Math.PI) / 100),
    y,
    radius * Math.sin((at * Math.PI) / 100),
  ]);
const corners = (low, size) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((at) => low.map((start, axis) => start + ((at >> axis) & 1) * size[axis]));
const TORUS = new TorusGeometry(1, 0.3, 5, 7).toNonIndexed().attributes.position.array;

/** Each gives a shape, and the points of each of its convex pieces. */
export const SHAPES = {
  sphere: () => [{ type: 'sphere', radius: 1 }, [BALL]],
  box: () => [{ type: 'box', size: [2, 1, 0.5] }, [corners([-1, -0.5, -0.25], [2, 1, 0.5])]],
  capsule: () => [
    { type: 'capsule', radius: 0.5, length: 2 },
    [BALL.map(([x, y, z]) => [x / 2, y / 2 + Math.sign(y), z / 2])],
  ],
  cylinder: () => [{ type: 'cylinder', radius: 0.7, height: 2 }, [[...ring(0.7, 1), ...ring(0.7, -1)]]],
  cone: () => [{ type: 'cone', radius: 0.7, height: 2 }, [[[0, 1, 0], ...ring(0.7, -1)]]],
  ellipsoid: () => [{ type: 'ellipsoid', size: [2, 1, 3] }, [BALL.map(([x, y, z]) => [x, y / 2, 1.5 * z])]],
  segment: () => [
    { type: 'segment', start: [-1, 0, 0], end: [1, 1, 0] },
    [
      [
        [-1, 0, 0],
        [1, 1, 0],
      ],
    ],
  ],
  mesh: () => [{ type: 'mesh', vertices: TORUS }, rowsOf(rowsOf(TORUS, 3), 3)],
  voxels: () => [
    { type: 'voxels', counts: [2, 2, 1], cells: [1, 0, 0, 1] },
    [0, 1].map((at) => corners([at, at, 0], [1, 1, 1])),
  ],
  heightfield: () => [
    { type: 'heightfield', rows: 2, columns: 2, heights: [0, 1, 0, 0], size: [2, 1, 2] },
    [
      [
        [-1, 0, -1],
        [-1, 0, 1],
        [1, 1, -1],
      ],
      [
        [1, 0, 1],
        [-1, 0, 1],
        [1, 1, -1],
      ],
    ],
  ],
  compound: () => [
    {
      type: 'compound',
      parts: [
        { type: 'box', size: [1, 1, 1], position: [1, 0, 0] },
        { type: 'sphere', radius: 0.5, position: [-1, 0, 0] },
      ],
    },
    [corners([0.5, -0.5, -0.5], [1, 1, 1]), BALL.map(([x, y, z]) => [x / 2 - 1, y / 2, z / 2])],
  ],
  convex: (points) => [{ type: 'convex', points: points.flat() }, [points]],
  points: (points) => [{ type: 'points', vertices: points.flat() }, rowsOf(points, 1)],
  lines: (points) => [{ type: 'lines', vertices: points.flat() }, rowsOf(points, 2)],
};

/** A collider, its pieces in world space, and their pictures. */
export function randomShape(type, random, camera, { size = random.between(0.2, 2), spread = 3 } = {}) {
  const [shape, local] = SHAPES[type](Array.from({ length: 40 }, () => random.vector(-1, 1)));
  const [position, rotation] = [
    new Vector3(...random.vector(-spread, spread)),
    new Quaternion(...random.rotation()).normalize(),
  ];
  const matrix = new Matrix4().compose(position, rotation, new Vector3().setScalar(size));
  const pieces = local.map((piece) => piece.map((point) => new Vector3(...point).applyMatrix4(matrix)));
  const pictures = pieces.map((piece) => hullOf(piece.map((point) => onScreen(point, camera))));
  return { collider: { ...shape, position, rotation, scale: size }, pieces, pictures };
}
