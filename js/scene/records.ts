// What a SceneColliders knows about each mesh that was added to it.

import type { DrawnMesh } from './engine.js';
import type { Presence } from './presence.js';
import type { RegisteredMesh, Registry } from './registry.js';
import type { SkinPose } from './skin-pose.js';
import type { ColliderTemplate } from './template.js';

/** A mesh with the colliders that it has so far, and what its colliders are to be made from. */
export interface MeshInput<Node> extends RegisteredMesh<Node> {
  readonly template: ColliderTemplate;
  /** The ids of `colliders`. An id is 0 where there is no collider, or where the caller is known to have removed it. */
  readonly ids: Uint32Array;
  readonly presence: Presence | undefined;
}

/** A mesh whose colliders match what it drew. */
export interface MeshRecord<Node> extends MeshInput<Node> {
  readonly drawn: DrawnMesh;
  readonly presence: Presence;
  readonly pose: SkinPose | undefined;
  /** The instances that have no collider yet, because their matrices are projective. */
  readonly unplaced: readonly number[] | undefined;
}

export type MeshRegistry<Node extends object> = Registry<Node, MeshRecord<Node>>;
