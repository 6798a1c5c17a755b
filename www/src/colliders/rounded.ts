// A shape that has `rounding` is drawn as the hull of points on its surface, which the package finds.

import { closestPoint } from 'sweepcast';
import { Box3, BufferGeometry, Matrix4, Vector3 } from 'three';
import { ConvexHull } from 'three/addons/math/ConvexHull.js';
import { DEFAULTS, describe, type Entry, poseOf, quaternionOf } from './entry.ts';
import { largestScale } from './models.ts';
import type { Model, Part, ShapeFields } from './shape-kind.ts';

const MERIDIANS = 32;
const PARALLELS = 16;
/** From this many times its size away, a shape's closest point is nearly its farthest in that direction. */
const FAR = 40;

/** Rounding does not stretch with the shape, so the model holds for one scale and offset. */
const built = new WeakMap<ShapeFields, { key: string; model: Model }>();

/** `core` draws the shape without its rounding. */
export function roundedPart(entry: Entry, core: (entry: Entry) => Part): Part {
  const key = [entry.scale, entry.offset, entry.offsetRotation].join();
  let known = built.get(entry.shape);
  if (known?.key !== key) {
    const atOrigin = { ...entry, position: DEFAULTS.position, rotation: DEFAULTS.rotation };
    known = { key, model: roundedModel(atOrigin, core(atOrigin)) };
    built.set(entry.shape, known);
  }
  const matrix = new Matrix4().makeRotationFromQuaternion(quaternionOf(entry.rotation)).setPosition(...entry.position);
  return { model: known.model, matrix };
}

function roundedModel(entry: Entry, { model, matrix }: Part): Model {
  const box = new Box3().setFromArray(model.surface.attributes.position.array).applyMatrix4(matrix);
  const centre = box.getCenter(new Vector3());
  const size = box.getSize(new Vector3()).length() + Number(entry.shape.rounding) * largestScale(poseOf(entry).scale);
  const collider = describe(entry);
  const pointAt = (meridian: number, parallel: number) => {
    const [down, round] = [(Math.PI * parallel) / PARALLELS, (2 * Math.PI * meridian) / MERIDIANS];
    const from = new Vector3()
      .setFromSphericalCoords(FAR * size, down, round)
      .add(centre)
      .clampScalar(-1e9, 1e9);
    return from.copy(closestPoint(collider, from));
  };
  const meridians = Array.from({ length: MERIDIANS }, (_, meridian) =>
    Array.from({ length: PARALLELS + 1 }, (_, parallel) => pointAt(meridian, parallel)),
  );
  const equator = [...meridians, meridians[0]].map((points) => points[PARALLELS / 2]);
  const curves = [equator, ...meridians.filter((_, meridian) => meridian % (MERIDIANS / 4) === 0)];
  const outline = curves.flatMap((curve) => curve.slice(1).flatMap((end, index) => [...curve[index], ...end]));
  return { surface: smoothHull(meridians.flat()), outline, isTransient: true };
}

/** three.js weights a vertex's normal by the areas of its triangles, so flat faces stay flat. */
function smoothHull(points: Vector3[]): BufferGeometry {
  const numbers = new Map(points.map((point, index) => [point, index]));
  const corners = new ConvexHull()
    .setFromPoints(points)
    .faces.flatMap(({ edge }) => [edge, edge.next, edge.next.next].map(({ vertex }) => numbers.get(vertex.point) ?? 0));
  const surface = new BufferGeometry().setFromPoints(points).setIndex(corners);
  surface.computeVertexNormals();
  return surface;
}
