// Gives every mesh of a loaded glTF scene bones to follow: its skeleton's, or else the nearest node that moves it.

import { Matrix4, type Mesh, type Object3D, type Skeleton, type SkinnedMesh } from 'three';

export interface Bone {
  node: Object3D;
  /** From rest space to the node's own space. */
  fromRest: Matrix4;
}

export interface Rig {
  /** From the mesh's own space to rest space, in which the whole model stands as it does by default. */
  toRest: Matrix4;
  /** What the mesh's joints refer to. A rigid mesh has one. */
  bones: Bone[];
  isSkinned: boolean;
}

export class Rigs {
  readonly #shared = new Map<Skeleton | Object3D, Rig>();

  constructor(readonly movingNodes: Set<Object3D>) {}

  of(mesh: Mesh): Rig {
    const { skeleton } = mesh as Partial<SkinnedMesh>;
    if (skeleton) return this.#rigFor(skeleton, skeleton.bones, skeleton.boneInverses);
    const toNode = new Matrix4();
    let node: Object3D = mesh;
    for (; node.parent && !this.movingNodes.has(node); node = node.parent) toNode.premultiply(node.matrix);
    const { toRest, bones } = this.#rigFor(node, [node], [new Matrix4()]);
    return { toRest: toNode.premultiply(toRest), bones, isSkinned: false };
  }

  #rigFor(owner: Skeleton | Object3D, nodes: Object3D[], inverseBinds: Matrix4[]): Rig {
    const known = this.#shared.get(owner);
    if (known) return known;
    const toRest = nodes[0].matrixWorld.clone().multiply(inverseBinds[0]);
    // A node that starts at a scale of zero has no inverse, so its vertices stay in their own space.
    if (toRest.determinant() === 0) toRest.identity();
    const inverse = toRest.clone().invert();
    const bones = nodes.map((node, index) => ({ node, fromRest: inverseBinds[index].clone().multiply(inverse) }));
    const rig = { toRest, bones, isSkinned: true };
    this.#shared.set(owner, rig);
    return rig;
  }
}
