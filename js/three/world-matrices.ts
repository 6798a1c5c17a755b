// Updates the world matrices of chosen objects and of their ancestors, and leaves the rest of the scene alone.

import type { Object3D } from 'three';

/** What the updater remembers about an object. Only the updater writes to it. */
export interface SceneNode {
  readonly object: Object3D;
  /** The node of the parent that the object had when it was last updated. It saves a lookup in every pass. */
  parent: SceneNode | undefined;
  /** The pass in which the object was last updated. */
  pass: number;
  /** Whether the object and all of its ancestors were visible in that pass. */
  isShown: boolean;
}

/** Updates each object at most once in a pass, however many of its descendants are asked for. */
export class WorldMatrixUpdater {
  readonly #nodes = new WeakMap<Object3D, SceneNode>();
  #pass = 1;

  beginPass(): void {
    this.#pass++;
  }

  nodeOf(object: Object3D): SceneNode {
    let node = this.#nodes.get(object);
    if (!node) {
      node = { object, parent: undefined, pass: 0, isShown: true };
      this.#nodes.set(object, node);
    }
    return node;
  }

  update(object: Object3D): void {
    this.updateNode(this.nodeOf(object));
  }

  updateNode(node: SceneNode): void {
    if (node.pass === this.#pass) return;
    const { object } = node;
    if (object.parent === null) node.parent = undefined;
    else if (object.parent !== node.parent?.object) node.parent = this.nodeOf(object.parent);
    const { parent } = node;
    if (parent !== undefined && parent.pass !== this.#pass) this.updateNode(parent);
    updateOwnMatrices(object);
    node.isShown = object.visible && (parent === undefined || parent.isShown);
    node.pass = this.#pass;
  }
}

function updateOwnMatrices(object: Object3D): void {
  if (object.matrixWorldAutoUpdate === false) return;
  const { matrixWorldNeedsUpdate } = object;
  // The update is forced, because writing to `matrix` by hand does not set `matrixWorldNeedsUpdate`.
  object.updateWorldMatrix(false, false, true);
  // The renderer still needs the flag, to update the children that this pass leaves out.
  object.matrixWorldNeedsUpdate = matrixWorldNeedsUpdate;
}
