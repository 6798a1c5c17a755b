// Pairs of shapes whose gap is known by how they were placed, each seen from several frames.

import { Quaternion, Vector3 } from 'three';
import { Body, Motion, TYPES, UNBOUNDED } from './hard-shapes.mjs';

const SIZES = [
  ...[1e-3, 0.1, 1, 100, 1e4].map((size) => [size, size]),
  ...[
    [1e3, 1],
    [1, 1e3],
    [1e3, 1e-3],
    [1e-3, 1e3],
    [1e4, 1e-2],
    [1e-2, 1e4],
  ],
];
const FAR = 1e5;
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const anyDirection = (random) => new Vector3(...random.vector(-1, 1)).normalize();
const anyTurn = (random) => new Quaternion(...random.rotation()).normalize();
const anyAxis = (random) => new Vector3(...random.pick(AXES)).multiplyScalar(random.pick([1, -1]));
const quarterTurn = (random) =>
  new Quaternion().setFromAxisAngle(anyAxis(random), random.pick([0, 1, 2]) * (Math.PI / 2));

/** `b` is bounded, and just touches `a`, from the side that `normal` points to. */
export function touchingPair(random) {
  const [sizes, isParallel] = [random.pick(SIZES), random.chance(0.5)];
  const [a, b] = [TYPES, TYPES.filter((type) => !UNBOUNDED.includes(type))].map(
    (types, i) => new Body(random, random.pick(types), sizes[i], random.chance(0.25)),
  );
  const canTurn = a.type !== 'aabb' && b.type !== 'aabb';
  if (a.type !== 'aabb')
    a.rotation = isParallel && !(canTurn && random.chance(0.5)) ? quarterTurn(random) : anyTurn(random);
  if (b.type !== 'aabb') b.rotation = isParallel ? a.rotation.clone().multiply(quarterTurn(random)) : anyTurn(random);
  const ownWay = UNBOUNDED.includes(a.type) ? new Vector3(0, 1, 0) : (isParallel ? anyAxis : anyDirection)(random);
  const normal = ownWay.applyQuaternion(a.rotation);
  b.position = a.farthest(normal).sub(b.farthest(normal.clone().negate()));
  const size = Math.max(...sizes);
  return { a, b, normal, size, leastSize: Math.min(...sizes), frames: framesFor(random, size, canTurn) };
}

/** As placed, mirrored, turned, moved, and all three. `slack` is a few of the manual's tolerances there. */
function framesFor(random, size, canTurn) {
  const [still, here] = [new Quaternion(), new Vector3()];
  const turn = () => (canTurn ? random.pick([anyTurn, anyTurn, quarterTurn])(random) : still);
  const shift = () => anyDirection(random).multiplyScalar(random.pick([size, FAR]));
  const motions = [
    [1, still, here],
    [-1, still, here],
    [1, turn(), here],
    [1, still, shift()],
    [-1, turn(), shift()],
  ];
  return motions.map((parts) => ({ motion: new Motion(...parts), slack: 4e-6 * size + 1e-6 * parts[2].length() }));
}

/** The same two in each other: origin on origin, pressed in by a share of the way there, or a shape on its own copy. */
export function overlapping(random, { a, b }) {
  if (a.isConvex && random.chance(0.2)) return [a, a];
  const share = a.isConvex && b.isConvex && random.chance(0.7) ? random.pick([0.5, 0.99]) : 0;
  return [a, b.with({ position: b.position.clone().multiplyScalar(share) })];
}
