// What a SceneColliders knows about each mesh that was added to it.

import type { BufferGeometry, Mesh, Object3D } from 'three';
import type { Instances } from './instances.js';
import type { RegisteredMesh, Registry } from './shared/registry.js';
import type { ShapeSource } from './shared/shape-source.js';
import type { ColliderTemplate } from './shared/template.js';
import type { SkinPose } from './skin-pose.js';
import type { Ancestor } from './world-matrices.js';

/** A mesh with the colliders that it has so far, and what its colliders are to be made from. */
export interface MeshInput extends RegisteredMesh<Object3D> {
  readonly mesh: Mesh;
  readonly template: ColliderTemplate;
  /** The geometry that `source` reads. */
  readonly geometry: BufferGeometry;
  readonly source: ShapeSource;
  /** The ids of `colliders`. An id is 0 where there is no collider, or where the caller is known to have removed it. */
  readonly ids: Uint32Array;
}

/** A mesh whose colliders match these instances and this visibility. */
export interface MeshRecord extends MeshInput {
  /** The mesh's parent when the record was made. */
  readonly parent: Ancestor | undefined;
  readonly instances: Instances;
  readonly isHidden: boolean;
  readonly pose: SkinPose | undefined;
}

export type MeshRegistry = Registry<Object3D, MeshRecord>;
