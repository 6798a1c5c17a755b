// Merges the meshes of a loaded glTF scene into the arrays of one skin at rest.

import { InstancedMesh, Matrix3, Matrix4, type Mesh, Vector3 } from 'three';
import type { SkinData } from '../colliders/skin-data.ts';
import { checkMorphSize, checkVertexCount } from './limits.ts';
import type { Bone, Rig, Rigs } from './rigs.ts';

/** One drawn copy of a mesh, and its place in the merged arrays. */
interface Piece extends Rig {
  mesh: Mesh;
  firstVertex: number;
}

/** A morph target of one mesh, with its weight in each frame. */
export interface MorphTrack {
  mesh: Mesh;
  target: number;
  weights: number[];
}

export class MergedMeshes {
  readonly arrays: Pick<SkinData, 'vertices' | 'indices' | 'joints' | 'weights'>;
  /** The bones that have weight, each with its number in `joints`. */
  readonly bones = new Map<Bone, number>();
  readonly #pieces = new Map<Mesh, Piece[]>();

  constructor(meshes: Mesh[], rigs: Rigs) {
    let total = 0;
    for (const mesh of meshes) {
      const rig = rigs.of(mesh);
      const pieces = instancesOf(mesh).map((instance) => {
        const firstVertex = total;
        total += mesh.geometry.attributes.position.count;
        return { ...rig, toRest: instance.premultiply(rig.toRest), mesh, firstVertex };
      });
      this.#pieces.set(mesh, pieces);
    }
    checkVertexCount(total);
    const pieces = [...this.#pieces.values()].flat();
    this.arrays = {
      vertices: new Float32Array(3 * total),
      indices: Uint32Array.from(pieces.flatMap(indicesOf)),
      joints: new Uint16Array(4 * total),
      weights: new Float32Array(4 * total),
    };
    for (const piece of pieces) this.#writeVertices(piece);
  }

  /**
   * Every target spans the whole model, so there must be few. Those whose weight never changes are added to the
   * vertices, and those whose weights change alike become one.
   */
  mergeMorphs(tracks: MorphTrack[], frames: number): Pick<SkinData, 'morphs' | 'morphWeights'> {
    const { vertices } = this.arrays;
    const alike = new Map<string, MorphTrack[]>();
    for (const track of tracks) {
      const [key, [first]] = [track.weights.join(), track.weights];
      if (track.weights.some((weight) => weight !== first)) alike.set(key, [...(alike.get(key) ?? []), track]);
      else if (first !== 0) this.#addOffsets(track, first, vertices);
    }
    checkMorphSize(alike.size, vertices.length / 3);
    const morphs = new Float32Array(alike.size * vertices.length);
    const morphWeights = new Float32Array(frames * alike.size);
    for (const [index, group] of [...alike.values()].entries()) {
      for (const track of group) this.#addOffsets(track, 1, morphs.subarray(index * vertices.length));
      for (const [frame, weight] of group[0].weights.entries()) morphWeights[frame * alike.size + index] = weight;
    }
    return { morphs, morphWeights };
  }

  #writeVertices({ mesh, toRest, bones, isSkinned, firstVertex }: Piece): void {
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
    const point = new Vector3();
    for (let vertex = 0; vertex < position.count; vertex++) {
      const merged = firstVertex + vertex;
      point.fromBufferAttribute(position, vertex).applyMatrix4(toRest);
      point.toArray(this.arrays.vertices, 3 * merged);
      for (let slot = 0; slot < (isSkinned ? 4 : 1); slot++) {
        const weight = isSkinned ? skinWeight.getComponent(vertex, slot) : 1;
        if (weight === 0) continue;
        const bone = bones[isSkinned ? skinIndex.getComponent(vertex, slot) : 0];
        if (!this.bones.has(bone)) this.bones.set(bone, this.bones.size);
        this.arrays.joints[4 * merged + slot] = this.bones.get(bone) as number;
        this.arrays.weights[4 * merged + slot] = weight;
      }
    }
  }

  #addOffsets({ mesh, target }: MorphTrack, weight: number, out: Float32Array): void {
    const offsets = mesh.geometry.morphAttributes.position?.[target];
    if (!offsets) return;
    const [offset, sum] = [new Vector3(), new Vector3()];
    for (const { toRest, firstVertex } of this.#pieces.get(mesh) ?? []) {
      const linear = new Matrix3().setFromMatrix4(toRest);
      for (let vertex = 0; vertex < offsets.count; vertex++) {
        const at = 3 * (firstVertex + vertex);
        offset.fromBufferAttribute(offsets, vertex).applyMatrix3(linear);
        sum.fromArray(out, at).addScaledVector(offset, weight).toArray(out, at);
      }
    }
  }
}

function instancesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [new Matrix4()];
  return Array.from({ length: mesh.count }, (_, at) => new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * at));
}

function indicesOf({ mesh, toRest, firstVertex }: Piece): number[] {
  const { index, attributes } = mesh.geometry;
  // A mirroring matrix reverses each triangle's winding. Swapping two corners restores it.
  const order = toRest.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  return Array.from({ length: 3 * Math.floor((index ?? attributes.position).count / 3) }, (_, at) => {
    const corner = at - (at % 3) + order[at % 3];
    return firstVertex + (index ? index.getX(corner) : corner);
  });
}
