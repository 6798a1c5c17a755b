// Finding the meshes of a scene graph, and bringing their world matrices up to date.

import type { Mesh, Object3D } from 'three';

/** In the order of `traverse`. */
export function meshesIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if (isSurface(object)) meshes.push(object);
  });
  return meshes;
}

export function isUnder(object: Object3D | null, root: Object3D): boolean {
  return object !== null && (object === root || isUnder(object.parent, root));
}

/** Wide lines are flagged as meshes, but their triangles are only a pattern for the shader. */
function isSurface(object: Object3D): object is Mesh {
  const { isMesh, geometry } = object as Partial<Mesh>;
  return isMesh === true && geometry !== undefined && !('isLineSegmentsGeometry' in geometry);
}

/** One pass over some objects, which visits the ancestors that they share once, and the rest of the scene never. */
export class Refresher {
  readonly #shownAncestors = new Map<Object3D, boolean>();

  /** Updates the object's world matrix, and returns whether it and all its ancestors are visible. */
  refresh(object: Object3D): boolean {
    const isParentShown = object.parent === null || this.#refreshAncestor(object.parent);
    updateOwnMatrices(object);
    return isParentShown && object.visible;
  }

  #refreshAncestor(ancestor: Object3D): boolean {
    let isShown = this.#shownAncestors.get(ancestor);
    if (isShown === undefined) {
      isShown = this.refresh(ancestor);
      this.#shownAncestors.set(ancestor, isShown);
    }
    return isShown;
  }
}

function updateOwnMatrices(object: Object3D): void {
  if (object.matrixWorldAutoUpdate === false) return;
  const { matrixWorldNeedsUpdate } = object;
  // Forced, since a `matrix` that is written by hand raises no flag.
  object.updateWorldMatrix(false, false, true);
  // The renderer still needs the flag, for the children that this pass leaves out.
  object.matrixWorldNeedsUpdate = matrixWorldNeedsUpdate;
}
