// Updates a node's world matrix, and reads its status.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { ENABLED, FINEST, type Followed, IN_SCENE, PICKABLE, VISIBLE } from '../scene/engine.js';

/** Remembers what has been done in the current pass over the scene. */
export class Pass {
  #number = 0;
  readonly #prepared = new WeakMap<Skeleton, number>();
  readonly #indices = new WeakMap<Scene, { pass: number; ofMesh: Map<Node, number> }>();

  begin(): void {
    this.#number++;
  }

  /** Babylon.js itself computes a skeleton's matrices only once in a frame, however its bones have moved since. */
  prepare(skeleton: Skeleton): void {
    if (this.#prepared.get(skeleton) === this.#number) return;
    this.#prepared.set(skeleton, this.#number);
    skeleton.prepare(true);
  }

  /** Where a mesh is in its scene's list, or −1. */
  indexOf(mesh: Node): number {
    const scene = mesh.getScene();
    let indices = this.#indices.get(scene);
    if (indices?.pass !== this.#number) {
      indices = { pass: this.#number, ofMesh: new Map(scene.meshes.map((other, index) => [other, index])) };
      this.#indices.set(scene, indices);
    }
    return indices.ofMesh.get(mesh) ?? -1;
  }
}

export function isAbstractMesh(node: object): node is AbstractMesh {
  return 'getTotalIndices' in node;
}

export class Placement implements Followed {
  readonly node: Node;
  protected readonly pass: Pass;
  /** Where the mesh was in its scene's list, which saves a search while it stays there. */
  #index = 0;

  constructor(pass: Pass, node: Node) {
    this.pass = pass;
    this.node = node;
  }

  get matrix(): ArrayLike<number> {
    return this.node.getWorldMatrix().asArray();
  }

  update(): number {
    const { node } = this;
    for (let above = node.parent; above; above = above.parent) {
      if ('getSkeleton' in above) this.pass.prepare((above as Bone).getSkeleton());
    }
    // Unless it is forced, Babylon.js keeps a matrix for the rest of the frame in which it was computed.
    node.computeWorldMatrix(!node.isSynchronized());
    const status = (node.isEnabled() ? ENABLED : 0) | (node.isVisible === false ? 0 : VISIBLE);
    if (!isAbstractMesh(node)) return status | IN_SCENE | FINEST;
    if (node.getScene().meshes[this.#index] !== node) this.#index = this.pass.indexOf(node);
    const isPickable = node.isPickable && node.isVisible;
    return status | (this.#index < 0 ? 0 : IN_SCENE) | (node.isBlocked ? 0 : FINEST) | (isPickable ? PICKABLE : 0);
  }
}
