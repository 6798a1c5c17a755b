// Random arguments for the model test.

import { Matrix4, Quaternion, Vector3 } from 'three';
import { DEPTHS, orthographic, perspective } from './cameras.mjs';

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

  const sphere = () => ({ type: 'sphere', radius: pick([0, 1, 1, between(0, 2)]) });
  const box = () => ({ type: 'box', size: size() });
  const shape = () =>
    pick([
      ...[sphere, sphere, sphere, box, box, box, box],
      () => ({ type: 'aabb', min: vector(-1, 0), max: size() }),
      () => ({ type: 'plane', normal: direction(), distance: pick([0, 1, between(-2, 2)]) }),
      () => ({ type: 'segment', start: point(), end: point() }),
      () => ({ type: 'ray', origin: vector(-1, 1), direction: direction() }),
    ])();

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

  const rayOptions = (anyId) => {
    const exclude = () => pick([anyId(), [anyId(), anyId()], Uint32Array.of(anyId())]);
    const makers = { mask: bits, exclude, excludeOwner: () => pick([0, 1]), sensors: flag };
    return some(
      { ...makers, maxDistance: () => pick([0, 2, between(0, room)]), inside: () => pick(['hit', 'skip']) },
      0.25,
    );
  };

  return { point, direction, rotation, scale, matrix, shape, transform, extras, camera, rayOptions };
}
