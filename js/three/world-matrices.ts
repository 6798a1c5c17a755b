// Updates the world matrices of chosen objects and of their ancestors, and leaves the rest of the scene alone.

import type { Object3D } from 'three';

/** What the updater remembers about an object that others depend on. Only the updater writes to it. */
export interface Ancestor {
  readonly object: Object3D;
  /** The parent that the object had when it was last updated. */
  parent: Ancestor | undefined;
  /** The pass in which the object was last updated. */
  pass: number;
  /** Whether the object and all of its ancestors were visible in that pass. */
  isShown: boolean;
}

/** Updates an ancestor only once in a pass, however many of its descendants are asked for. */
export class WorldMatrixUpdater {
  readonly #ancestors = new WeakMap<Object3D, Ancestor>();
  #pass = 1;

  beginPass(): void {
    this.#pass++;
  }

  /**
   * Updates an object and its ancestors, and returns its parent. Passing in what the last call for this object returned
   * saves a lookup, unless the object has moved to another parent since.
   */
  update(object: Object3D, lastParent?: Ancestor): Ancestor | undefined {
    const parent = lastParent?.object === object.parent ? lastParent : this.#parentOf(object);
    if (parent !== undefined && parent.pass !== this.#pass) this.#updateAncestor(parent);
    updateOwnMatrices(object);
    return parent;
  }

  /** Updates an object that others share, such as a bone, unless this pass has. `last` is what the last call returned. */
  updateOnce(object: Object3D, last?: Ancestor): Ancestor {
    const node = last?.object === object ? last : this.#nodeOf(object);
    if (node.pass !== this.#pass) this.#updateAncestor(node);
    return node;
  }

  #updateAncestor(ancestor: Ancestor): void {
    ancestor.parent = this.update(ancestor.object, ancestor.parent);
    ancestor.isShown = isShown(ancestor.object, ancestor.parent);
    ancestor.pass = this.#pass;
  }

  #parentOf({ parent }: Object3D): Ancestor | undefined {
    return parent === null ? undefined : this.#nodeOf(parent);
  }

  #nodeOf(object: Object3D): Ancestor {
    let ancestor = this.#ancestors.get(object);
    if (!ancestor) {
      ancestor = { object, parent: undefined, pass: 0, isShown: true };
      this.#ancestors.set(object, ancestor);
    }
    return ancestor;
  }
}

/** Whether an object and all of its ancestors are visible. `parent` is what `update` returned for the object. */
export function isShown(object: Object3D, parent: Ancestor | undefined): boolean {
  return object.visible && (parent === undefined || parent.isShown);
}

function updateOwnMatrices(object: Object3D): void {
  if (object.matrixWorldAutoUpdate === false) return;
  const { matrixWorldNeedsUpdate } = object;
  // The update is forced, because writing to `matrix` by hand does not set `matrixWorldNeedsUpdate`.
  object.updateWorldMatrix(false, false, true);
  // The renderer still needs the flag, to update the children that this pass leaves out.
  object.matrixWorldNeedsUpdate = matrixWorldNeedsUpdate;
}
