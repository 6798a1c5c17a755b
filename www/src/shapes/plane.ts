import { Diamond } from 'lucide';
import { Float32BufferAttribute, MathUtils, Matrix3, RingGeometry, Vector3 } from 'three';
import { aimed, circle, largestScale } from '../colliders/models.ts';
import { defineShape, type Model, type Pose, type Triple } from '../colliders/shape-kind.ts';

/** A plane has no edge. It is drawn as a disc of this radius, times its scale, that fades towards the rim. */
const RADIUS = 1.6;

type Plane = { normal: Triple; distance: number };

function fadingDisc(): Model {
  const surface = new RingGeometry(0, 1, 64, 8).rotateX(-Math.PI / 2);
  const { position } = surface.attributes;
  const colours = Array.from({ length: position.count }, (_, vertex) => {
    const fromCentre = Math.hypot(position.getX(vertex), position.getZ(vertex));
    return [1, 1, 1, 1 - 0.8 * MathUtils.smoothstep(fromCentre, 0.4, 1)];
  });
  surface.setAttribute('color', new Float32BufferAttribute(colours.flat(), 4));
  return { surface, outline: circle(1), isSheet: true };
}

const DISC = fadingDisc();

function disc({ normal, distance }: Plane, { matrix, scale }: Pose) {
  return {
    centre: new Vector3(...normal).setLength(distance).applyMatrix4(matrix),
    facing: new Vector3(...normal).applyNormalMatrix(new Matrix3().getNormalMatrix(matrix)),
    radius: RADIUS * largestScale(scale),
  };
}

export default defineShape<Plane>({
  type: 'plane',
  label: 'Plane',
  icon: Diamond,
  order: 40,
  remark: 'A plane has no edge: it goes on beyond its disc.',
  initial: { normal: [0, 1, 0], distance: 0 },
  parts(plane, pose) {
    const { centre, facing, radius } = disc(plane, pose);
    return [{ model: DISC, matrix: aimed(centre, facing, new Vector3().setScalar(radius)) }];
  },
  isDrawnAt(plane, pose, point) {
    const { centre, radius } = disc(plane, pose);
    return point.distanceTo(centre) <= radius;
  },
});
