// Random arguments for the model test.

import { createGeometry } from 'sweepcast';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { DEPTHS, orthographic, perspective } from '../../support/cameras.mjs';
import { CUBE } from '../../support/meshes.mjs';
import { SOURCES } from './twin-queries.mjs';

export function valuesFrom(random, room) {
  const { between, chance, pick, vector } = random;
  const some = (makers, share) =>
    Object.fromEntries(
      Object.entries(makers)
        .filter(() => chance(share))
        .map(([key, make]) => [key, make()]),
    );

  /** Often on a grid, where shapes touch exactly and hits tie. */
  const point = () => (chance(0.5) ? vector(-room, room).map(Math.round) : vector(-room, room));
  const size = () => (chance(0.5) ? [2, 2, 2] : vector(0, 3));
  const direction = () =>
    chance(0.4)
      ? pick([
          [1, 0, 0],
          [0, -1, 0],
          [0, 0, 2],
        ])
      : vector(-1, 1);
  const rotation = () =>
    chance(0.4)
      ? pick([
          [0, 0, 0, 1],
          [1, 0, 0, 1],
        ])
      : random.rotation();
  const scale = () => pick([[1, 1, 1], [1, 1, 1], [2, 2, -2], [1, 0, 1], [0, 0, 0], vector(-2, 2), vector(0.5, 2)]);
  const bits = () => pick([1, 1, 2, 3, -1, 2 ** 31, 2 ** 32 - 1, 0]);

  const matrix = () => {
    const composed = new Matrix4().compose(
      new Vector3(...point()),
      new Quaternion(...rotation()).normalize(),
      new Vector3(...scale()),
    );
    return composed.multiply(chance(0.4) ? new Matrix4().makeShear(0.5, 0, 0, 0.3, 0, 0) : new Matrix4()).elements;
  };

  const { shape, ownShape, castShape, field, replaceGeometry } = shapesFrom(random, { point, size, direction });

  const transform = () =>
    pick([() => ({}), () => ({ rotation: rotation(), scale: scale() }), () => ({ matrix: matrix() })])();
  const flag = () => chance(0.5);
  const extras = () => ({
    ...some({ offset: () => vector(-1, 1), offsetRotation: rotation, layers: bits, mask: bits, enabled: flag }, 0.12),
    ...some(
      {
        owner: () => pick([0, 1, 2]),
        static: flag,
        sensor: flag,
        swept: flag,
        solid: () => pick([null, false, true]),
        pickLayers: () => pick([0, 1, 2, -1]),
        pickSide: () => pick(['both', 'front', 'back']),
        oneWay: () => pick([null, null, [0, 1, 0]]),
        data: () => pick([undefined, 0, null, between(0, 1)]),
      },
      0.4,
    ),
  });

  const camera = () => {
    const view = new Matrix4()
      .makeRotationFromQuaternion(new Quaternion(...random.rotation()).normalize())
      .setPosition(0, 0, -room).elements;
    return pick([perspective, orthographic])({
      near: 0.5,
      far: between(1, 3) * room,
      depth: pick(Object.keys(DEPTHS)),
      view,
    });
  };

  const reach = () => pick([0, 2, between(0, room)]);
  /** Those of every query at once, as each ignores the others'. */
  const options = (anyId) => {
    const exclude = () => pick([anyId(), [anyId(), anyId()], Uint32Array.of(anyId())]);
    const filter = { mask: bits, exclude, excludeOwner: () => pick([0, 1]), sensors: flag };
    return {
      ...some(
        { ...filter, maxDistance: reach, inside: () => pick(['hit', 'skip']), backfaces: flag, barycentric: flag },
        0.25,
      ),
      ...some({ margin: () => pick([0, 1, -1e-3, between(-1, 1)]), mode: () => pick(['touch', 'contain']) }, 0.6),
      ...some({ up: direction, maxSlope: () => between(0, 2), stepHeight: reach, snapToGround: reach }, 0.4),
      ...some({ skin: () => pick([0, 0.1]), carry: flag }, 0.25),
    };
  };

  /** A batch of rays, and the options that hold a value for each. */
  const rays = () => {
    const rows = Array.from({ length: pick([0, 1, 5]) }, () => [...point(), ...direction()]);
    const lists = {
      maxDistances: () => Float32Array.from(rows, () => pick([reach(), Number.POSITIVE_INFINITY])),
      excludeOwners: () => rows.map(() => pick([0, 1, 2])),
    };
    return [pick([Array, Float32Array, Float64Array]).from(rows.flat()), some(lists, 0.5)];
  };
  const placed = (shape) => ({ ...shape, position: point(), ...transform() });

  return {
    ...{ point, direction, rotation, scale, matrix, transform, placed, extras, camera, options, rays },
    ...{ shape, ownShape, castShape, field, replaceGeometry },
  };
}

function shapesFrom({ between, chance, pick, vector }, { point, size, direction }) {
  const length = () => pick([0, 1, 1, between(0, 2)]);
  const distance = () => pick([0, 1, between(-2, 2)]);
  const numbers = (count) => {
    const round = chance(0.5) ? Math.round : Number;
    return pick([Array, Float32Array]).from({ length: count }, () => round(between(-2, 2)));
  };
  const indices = (vertices) =>
    pick([Array, Uint8Array, Uint16Array, Uint32Array]).from({ length: pick([0, 3, 18, 18]) }, () =>
      Math.floor(between(0, vertices.length / 3)),
    );

  const sphere = () => ({ type: 'sphere', radius: length() });
  const rounding = () => pick([0, 0, 0, 0.25]);
  const box = () => ({ type: 'box', size: size(), rounding: rounding() });
  const convex = () => ({
    type: 'convex',
    points: chance(0.3) ? CUBE.vertices : numbers(3 * pick([1, 2, 3, 8, 8])),
    rounding: rounding(),
  });
  const mesh = () => {
    const vertices = numbers(27);
    return pick([
      { ...CUBE, clockwise: false },
      { type: 'mesh', vertices, indices: null, clockwise: false },
      { type: 'mesh', vertices, indices: indices(vertices), clockwise: chance(0.5) },
    ]);
  };
  const heightfield = () => {
    const [rows, columns] = [pick([2, 3]), pick([2, 4])];
    return {
      type: 'heightfield',
      heights: numbers(rows * columns),
      rows,
      columns,
      size: size(),
      holes: chance(0.5) ? cells((rows - 1) * (columns - 1)) : null,
    };
  };
  const cells = (count) => pick([Array, Uint8Array]).from({ length: count }, () => pick([0, 0, 3]));
  const voxels = () => ({ type: 'voxels', counts: [2, 3, 2], cells: cells(12), cellSize: pick([1, vector(0.2, 2)]) });
  const part = () => ({ ...pick([...castable, mesh])(), position: vector(-1, 1) });
  const compound = () => ({ type: 'compound', parts: Array.from({ length: pick([1, 3]) }, part) });
  const skin = () => {
    const [joints, weights] = [() => pick([0, 1, 2]), () => pick([0, 0.25, 0.5])].map((make) =>
      Array.from({ length: 36 }, make),
    );
    return { type: 'skin', vertices: numbers(27), joints, weights, morphs: [numbers(27)] };
  };
  const castable = [
    ...[sphere, sphere, box, box, box, convex],
    () => ({ type: 'aabb', min: vector(-1, 0), max: size() }),
    () => ({ type: 'segment', start: point(), end: point() }),
    () => ({ type: 'capsule', radius: length(), length: 2 * length() }),
    () => ({ type: 'cylinder', radius: length(), height: 2 * length(), rounding: rounding() }),
    () => ({ type: 'cone', radius: length(), height: 2 * length(), rounding: rounding() }),
    () => ({ type: 'ellipsoid', size: size() }),
  ];
  const others = [
    ...[mesh, mesh, heightfield, heightfield, skin, voxels, voxels, compound],
    () => ({ type: pick(['plane', 'halfspace']), normal: direction(), distance: distance() }),
    () => ({ type: 'ray', origin: vector(-1, 1), direction: direction() }),
  ];
  const ownShape = () => pick([...castable, ...others])();

  const share = () => {
    const source = pick([mesh, convex, heightfield, skin, voxels, compound, ownShape])();
    const geometry = createGeometry(source);
    SOURCES.set(geometry, source);
    return geometry;
  };
  const geometries = [share(), share(), share()];

  /** A change to one field of a shape, without its type. */
  const field = (shape) => {
    const makers = {
      ...{ radius: length, length, height: length, size, distance, normal: direction, direction },
      ...{ start: point, end: point, origin: point, min: () => vector(-1, 0), max: size },
      points: () => convex().points,
      vertices: () => numbers(shape.vertices.length),
      indices: () => indices(shape.vertices),
      rounding,
      cells: () => cells(12),
      parts: () => compound().parts,
      clockwise: () => !shape.clockwise,
      heights: () => numbers(shape.heights.length),
    };
    const key = pick(Object.keys(makers).filter((key) => key in shape));
    return key ? { [key]: makers[key]() } : {};
  };

  return {
    ownShape,
    field,
    shape: () => (chance(0.2) ? { type: 'geometry', geometry: pick(geometries) } : ownShape()),
    castShape: () => pick(castable)(),
    /** Disposes of the oldest shared geometry, which colliders may still be using. */
    replaceGeometry() {
      geometries.shift().dispose();
      geometries.push(share());
    },
  };
}
