import { Matrix4, Vector3 } from 'three';
import { morphTargetsOf, posedVertices, type SkinData } from '../colliders/skin-data.ts';
import type { Recording } from './recording.ts';
import type { Verdict } from './server.ts';

/** Where a shot landed. On a body that is a triangle and the weights of its corners, which hold in every pose. */
export class Mark {
  readonly #triangle: SkinData | undefined;

  constructor(
    readonly hit: NonNullable<Verdict['hit']>,
    readonly recording: Recording,
  ) {
    const isOnBody = typeof hit.target === 'number';
    this.#triangle = isOnBody ? triangleOf(recording.skin, hit.triangle as number) : undefined;
  }

  pointAt(tick: number): Vector3 {
    const { target, point, barycentric } = this.hit;
    if (!this.#triangle || !barycentric) return new Vector3().copy(point);
    const corners = posedVertices(this.#triangle, this.recording.poseOf(target as number, tick));
    const local = new Vector3();
    for (const [corner, weight] of [barycentric.x, barycentric.y, barycentric.z].entries()) {
      local.addScaledVector(new Vector3().fromArray(corners, 3 * corner), weight);
    }
    return local.applyMatrix4(this.recording.matrixOf(target as number, tick, new Matrix4()));
  }
}

/** A skin of one triangle, so that posing it costs three vertices. */
function triangleOf(skin: SkinData, triangle: number): SkinData {
  const corners = [...skin.indices.subarray(3 * triangle, 3 * triangle + 3)];
  const rowsOf = (table: Float32Array | Uint16Array, size: number) =>
    corners.flatMap((vertex) => [...table.subarray(size * vertex, size * (vertex + 1))]);
  return {
    ...skin,
    vertices: Float32Array.from(rowsOf(skin.vertices, 3)),
    indices: Uint32Array.of(0, 1, 2),
    joints: Uint16Array.from(rowsOf(skin.joints, 4)),
    weights: Float32Array.from(rowsOf(skin.weights, 4)),
    morphs: Float32Array.from(morphTargetsOf(skin).flatMap((offsets) => rowsOf(offsets, 3))),
  };
}
