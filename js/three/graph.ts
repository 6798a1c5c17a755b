// Tells what the objects of a scene graph are.

import type { LOD, Mesh, Object3D } from 'three';

/** `Line2` and `LineSegments2` are flagged as meshes, but their triangles are only a template for the shader. */
export function isTriangleMesh(object: Object3D): object is Mesh {
  const { isMesh, geometry } = object as Partial<Mesh>;
  return isMesh === true && geometry !== undefined && !('isLineSegmentsGeometry' in geometry);
}

export const INCLUDABLE = ['points', 'lines', 'sprites'] as const;
export type Includable = (typeof INCLUDABLE)[number];

/** What an object draws, if that is something other than triangles. */
export function thinKindOf(object: Object3D): Includable | undefined {
  const { isPoints, isLine, isSprite, geometry } = object as Partial<Record<string, unknown> & Mesh>;
  if (isPoints) return 'points';
  if (isSprite) return 'sprites';
  return isLine || (geometry && 'isLineSegmentsGeometry' in geometry) ? 'lines' : undefined;
}

export function isLod(object: Object3D | null): object is LOD {
  return (object as Partial<LOD> | null)?.isLOD === true;
}

/** Which level of its parent an object is, from 0 for the finest. It is −1 unless the parent switches between levels. */
export function levelOf(object: Object3D): number {
  const { parent } = object;
  if (!isLod(parent) || parent.levels.length < 2) return -1;
  for (let level = 0; level < parent.levels.length; level++) if (parent.levels[level].object === object) return level;
  return -1;
}

/** Whether an object is part of a coarser level of a LOD that is under `root`. */
export function isCoarse(object: Object3D, root: Object3D): boolean {
  return object !== root && object.parent !== null && (levelOf(object) > 0 || isCoarse(object.parent, root));
}

export function labelOf(object: Object3D): string {
  const kind = 'isMesh' in object ? 'Mesh' : 'Object';
  if (object.name) return `${kind} ${JSON.stringify(object.name)}`;
  let named = object.parent;
  while (named && !named.name) named = named.parent;
  return `${kind} with id ${object.id}${named ? ` in ${JSON.stringify(named.name)}` : ''}`;
}

/** The object and the prototypes that define one of its methods, from the nearest to the base class. */
export function definitionsOf(object: Object3D, method: string): object[] {
  const owners: object[] = [];
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner))
    if (Object.hasOwn(owner, method)) owners.push(owner);
  return owners;
}
